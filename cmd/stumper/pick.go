package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

func pickCommand() *cli.Command {
	return &cli.Command{
		Name: "pick", Category: curateGroup, Usage: "copy chosen or hand-made puzzles into a new corpus",
		ArgsUsage: "SOURCE... --out DIR",
		Description: "Every puzzle is checked and scored again. A puzzle with the same shape as an earlier one is left " +
			"out.\n" +
			"A problem from outside a corpus needs its solution among the sources, or beside it as NAME.answer.\n\n" +
			"Example: stumper pick puzzles more crane.txt --top 10 --out round1",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the corpus to `DIR`"},
			&cli.StringSliceFlag{Name: "ids", Usage: "pick only the puzzles or rejected candidates `ID,...`; the start of an " +
				"id will do"},
			&cli.StringSliceFlag{Name: "drop", Usage: "leave out these `ID,...`"},
			&cli.StringSliceFlag{
				Name: "title", KeepSpace: true, Usage: "name a puzzle, as `ID=TEXT`",
				DefaultText: "the name of a hand-made puzzle's file",
			},
			&cli.IntFlag{
				Name: "top", Usage: "keep the `N` hardest: by level, then by expected points or score", DefaultText: "all",
			},
			&cli.IntFlag{Name: "jobs", Usage: "run the solver on `N` cores", DefaultText: "all"},
			switchFlag("regrade", "run this version's solver on every puzzle, and give the puzzle its level afresh"),
		}, kindFlags(kind.Judging|kind.Scoring)...),
		Action: runPick,
	}
}

func runPick(c *cli.Context) error {
	args, argsErr := operands(c, 1, -1)
	out, outErr := outOf(c)
	jobs, jobsErr := coresOf(c)
	titles, titlesErr := titlesOf(c)
	switch err := errors.Join(argsErr, outErr, jobsErr, titlesErr); {
	case err != nil:
		return err
	case c.IsSet("top") && c.Int("top") < 1:
		return errors.New("--top must be at least 1")
	case c.IsSet("ids") && len(commaList(c, "ids")) == 0:
		return errors.New("--ids names no puzzle")
	}
	for _, source := range args {
		if home, _ := corpus.Around(source); home != nil { // Pick tells of one that cannot be read
			k, _ := kind.Lookup(home.Manifest.Kind, nil)
			warnOfOtherDigest(c, home.Dir, home.KindDigest(), k.Describe())
		}
	}
	bar := newProgress(c.App.ErrWriter, "graded")
	picked, err := generate.Pick(c.Context, generate.Selection{
		Sources: args, Kind: kindName(c), Options: kindOptions(c),
		IDs: commaList(c, "ids"), Drop: commaList(c, "drop"), Titles: titles, Top: c.Int("top"),
		Regrade: c.Bool("regrade"), Jobs: jobs, Progress: bar.update,
	}, out)
	bar.end()
	for _, refusal := range picked.Refused {
		fmt.Fprintln(c.App.ErrWriter, "refused:", refusal)
	}
	if errors.Is(err, generate.ErrUnsound) {
		return negative{err}
	} else if err != nil {
		return err
	}
	entries := picked.Corpus.Entries
	fmt.Fprintf(c.App.Writer, "%s\n%s in %s. Next: stumper publish %s%s --out DIR\n", entryTable(entries),
		text.Count(len(entries), "puzzle"), out, text.ShellWord(out), ownKindFlag(c))
	if k, err := all.Judging(picked.Corpus.KindAndOptions()); err == nil {
		warnOfOldLevels(c, picked.Corpus, k)
	}
	wanted := cmp.Or(c.Int("top"), len(commaList(c, "ids")))
	if len(entries) < wanted && (c.IsSet("top") || picked.Refused != nil) {
		return negative{fmt.Errorf("picked %d of the %d asked for", len(entries), wanted)}
	}
	return nil
}

func titlesOf(c *cli.Context) (map[string]string, error) {
	titles := map[string]string{}
	for _, typed := range c.StringSlice("title") {
		id, title, hasTitle := strings.Cut(typed, "=")
		if !hasTitle || id == "" {
			return nil, fmt.Errorf("--title must be ID=TEXT, not %q", typed)
		}
		titles[strings.TrimSpace(id)] = title
	}
	return titles, nil
}
