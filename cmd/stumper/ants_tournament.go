package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/ants/tournament"
	"github.com/stumper/stumper/internal/text"
)

func antsTournamentCommand() *cli.Command {
	return &cli.Command{
		Name: "tournament", Usage: "play every pair of brains on every world, in both colours",
		ArgsUsage:   "BRAIN... --worlds DIR",
		Description: "Example: stumper ants tournament *.ant mine.scm --worlds worlds --out results",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "worlds", Usage: "play on the .world files in `DIR`"},
			&cli.StringFlag{Name: "out", Usage: "keep the results and a report in `DIR`, and resume from it"},
			matchSeedFlag(), roundsFlag(), coresFlag(),
			shardFlag("matches"), switchFlag("json", "print the ranking and the matches as JSON"),
		},
		Action: runTournament,
	}
}

func runTournament(c *cli.Context) error {
	brains, argsErr := operands(c, 2, -1)
	rounds, roundsErr := roundsOf(c, 1)
	jobs, jobsErr := coresOf(c)
	shard, shardErr := shardOf(c)
	if err := errors.Join(argsErr, roundsErr, jobsErr, shardErr); err != nil {
		return err
	}
	if c.String("worlds") == "" {
		return errors.New("--worlds is needed. stumper ants world --count 10 --out DIR makes some")
	}
	catchInterrupt(c)
	bar := newProgress(c.App.ErrWriter, "matches")
	report, err := tournament.Run(c.Context, tournament.Options{
		Brains: brains, Worlds: c.String("worlds"), Seed: matchSeedOf(c), Rounds: rounds, Jobs: jobs, Shard: shard,
		Out: c.String("out"), Progress: bar.update,
	})
	bar.end()
	if report != nil {
		err = errors.Join(err, printTournament(c, report))
	}
	return asAssertion(err)
}

func printTournament(c *cli.Context, report *tournament.Report) error {
	if report.Reused > 0 {
		fmt.Fprintf(c.App.ErrWriter, "reused %s\n", text.Count(report.Reused, "result"))
	}
	if c.Bool("json") {
		return json.NewEncoder(c.App.Writer).Encode(report)
	}
	fmt.Fprint(c.App.Writer, report)
	if report.Page != "" {
		fmt.Fprintln(c.App.Writer, "\nEvery match:", report.Page)
	}
	return nil
}
