package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/ants/tournament"
	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

func mergeCommand() *cli.Command {
	return &cli.Command{
		Name: "merge", Category: otherGroup, Usage: "join the shards of a corpus, a benchmark or a tournament",
		ArgsUsage:   "DIR... --out DIR",
		Description: "Example: stumper merge shards/* --out puzzles",
		Flags: append([]cli.Flag{&cli.StringFlag{Name: "out", Usage: "write the whole to `DIR`"}},
			kindFlags(kind.Scoring)...),
		Action: runMerge,
	}
}

func runMerge(c *cli.Context) error {
	dirs, argsErr := operands(c, 1, -1)
	out, outErr := outOf(c)
	if err := errors.Join(argsErr, outErr); err != nil {
		return err
	}
	if tournament.Holds(dirs[0]) {
		report, err := tournament.Merge(dirs, out)
		if err != nil {
			return err
		}
		return printTournament(c, report)
	}
	if bench.Holds(dirs[0]) {
		report, err := bench.Merge(dirs, out, func(name kind.Name, rules kind.Values) (kind.Handle, error) {
			if c.IsSet("kind") && kindName(c) != name {
				return kind.Handle{}, fmt.Errorf("%s is a benchmark of the kind %s, not %s", dirs[0], name, kindName(c))
			}
			return all.Judging(name, rules)
		})
		if err != nil {
			return err
		}
		return printBench(c, report)
	}
	if _, err := openInput(c, dirs[0]); err != nil { // holds --kind to the shards' own
		return err
	}
	report, err := generate.Merge(c.Context, dirs, out, kindOptions(c))
	if err != nil {
		return err
	}
	return reportGenerated(c.Context, c, report)
}
