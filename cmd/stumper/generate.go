package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

func generateCommand() *cli.Command {
	var styles []string
	for _, k := range all.Kinds() {
		styles = append(styles, string(k.Describe().Name)+": "+strings.Trim(fmt.Sprint(k.Describe().Styles), "[]"))
	}
	return &cli.Command{
		Name: "generate", Category: designGroup,
		Usage: "design puzzles into a corpus: a folder of problems, keys and pictures",
		Description: "A key is the answer that a problem was made from. If a run is interrupted, the same command goes on " +
			"with it.\n" +
			"A larger --count adds puzzles to the corpus.\n\n" +
			"Example: stumper generate --level hard --max-size 3000 --count 10 --out round1",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Value: "puzzles", Usage: "write the corpus to `DIR`"},
			&cli.IntFlag{Name: "count", Value: 20, Usage: "make `N` puzzles"},
			&cli.StringFlag{
				Name: "seed", Usage: "a whole number `N` that decides the puzzles",
				DefaultText: "the corpus's own, or one that cannot be guessed",
			},
			&cli.StringFlag{Name: "seed-file", Usage: "read the seed from `FILE`, as other users can see a command line"},
			&cli.StringFlag{
				Name: "level", DefaultText: "rising for origami, and hard for other kinds or with --max-size",
				Usage: "the `LEVEL`: easy, medium, hard or brutal; rising for origami that take the solver longer and longer; " +
					"mixed for easy, medium and hard in turn; or any for random problems that are not graded",
			},
			&cli.StringFlag{
				Name: "effort", Usage: "instead of --level, the `TIME` that the solver should need for each puzzle, or a rising " +
					"range such as 1ms..1s",
			},
			&cli.StringFlag{
				Name: "style", Usage: "the `STYLE`, or any (" + strings.Join(styles, "; ") + ")",
				DefaultText: "the kind's first",
			},
			switchFlag("solvable", "keep only hard and brutal puzzles that the solver does solve when it gets more time"),
			&cli.StringSliceFlag{
				Name: "against", KeepSpace: true, Usage: "keep only hard and brutal puzzles that your solver `COMMAND` cannot " +
					"solve in time either",
			},
			&cli.IntFlag{Name: "keep-rejected", Usage: "keep `N` rejected candidates for each reason"},
			&cli.StringFlag{Name: "timeout", Usage: "stop the whole command after `TIME`, such as 90s or 8h"},
			switchFlag("verbose", "also print why candidates were rejected"),
			coresFlag(),
			shardFlag("puzzles"),
		}, kindFlags(kind.Designing|kind.Judging)...),
		Action: runGenerate,
	}
}

func runGenerate(c *cli.Context) error {
	_, argsErr := operands(c, 0, 0)
	out, outErr := outOf(c)
	timeout, timeoutErr := timeoutOf(c)
	jobs, jobsErr := coresOf(c)
	shard, shardErr := shardOf(c)
	seed, seedErr := seedOf(c)
	if err := errors.Join(argsErr, outErr, timeoutErr, jobsErr, shardErr, seedErr); err != nil {
		return err
	}
	if c.Int("count") < 1 {
		return errors.New("--count must be at least 1")
	}
	tuneCollector(c, jobs)
	catchInterrupt(c)
	ctx := c.Context
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	name := kindName(c)
	if existing, err := corpus.Open(out); err == nil && cmp.Or(name, existing.Manifest.Kind) == existing.Manifest.Kind {
		k, err := all.Judging(existing.KindAndOptions())
		if err != nil {
			return fmt.Errorf("%s: %w", out, err)
		}
		name = existing.Manifest.Kind
		warnOfOtherDigest(c, out, existing.KindDigest(), k.Describe())
	}
	bar := newProgress(c.App.ErrWriter, "puzzles")
	report, err := generate.Run(ctx, generate.Options{
		Dir: out, Kind: name, Count: c.Int("count"), Seed: seed, Shard: shard, Jobs: jobs,
		Progress: bar.update, WorkDone: bar.weigh,
		Settings: corpus.Settings{
			Level: kind.Level(c.String("level")), Style: kind.Style(c.String("style")),
			Solvable: c.Bool("solvable"), KeepRejected: c.Int("keep-rejected"), Options: kindOptions(c),
			Against: c.StringSlice("against"), Effort: c.String("effort"),
		},
	})
	bar.end()
	if err != nil {
		return err
	}
	return reportGenerated(ctx, c, report)
}

// tuneCollector has it run seldom, as a search keeps little and makes much garbage. The default round's few long runs
// keep more, but never much, so there it runs sooner when memory would pass a limit.
func tuneCollector(c *cli.Context, jobs int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(250)
	isDefault := !slices.ContainsFunc([]string{"kind", "level", "effort", "max-size", "solvable", "against"}, c.IsSet)
	if isDefault || kind.Level(c.String("level")) == kind.Rising {
		const shared, perJob = 90 << 20, 60 << 20
		debug.SetMemoryLimit(shared + perJob*int64(jobs))
	}
}

func reportGenerated(ctx context.Context, c *cli.Context, r generate.Report) error {
	w := c.App.Writer
	dir := r.Corpus.Dir
	have := len(r.Corpus.Entries)
	if r.Added == 0 && have >= r.Wanted {
		fmt.Fprintf(w,
			"%s is already complete, with %s. Use --out for a new corpus, or a larger --count to extend this one.\n", dir,
			text.Count(have, "puzzle"))
		return nil
	}
	if have > 0 {
		fmt.Fprintln(w, entryTable(r.Corpus.Entries))
	}
	if len(r.Drops) > 0 && c.Bool("verbose") {
		rows := [][]string{{"rejected", "aimed at", "because"}}
		for _, d := range r.Drops {
			rows = append(rows, []string{strconv.Itoa(d.Count), text.Alternatives(d.Aims), d.Explanation})
		}
		fmt.Fprintln(w, text.Table(rows))
	}
	if have > 0 {
		fmt.Fprint(w, summaryOf(r.Corpus, ownKindFlag(c)))
	}
	for _, note := range r.Notes {
		fmt.Fprintln(c.App.ErrWriter, note)
	}
	shortfall := fmt.Sprintf("kept %d of %s", have, text.Count(r.Wanted, "puzzle"))
	switch {
	case have >= r.Wanted:
		return nil
	case r.Aim != "":
		return negative{fmt.Errorf("%s, and could not find one that is %s: %s, with another --out",
			shortfall, r.Aim, r.Advice)}
	case r.Advice != "":
		return negative{fmt.Errorf("%s, and could not find one: %s, with another --out", shortfall, r.Advice)}
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return negative{fmt.Errorf("%s before the --timeout: raise it, or run the same command again to carry on", shortfall)}
	}
	return negative{fmt.Errorf("interrupted, and %s: run the same command again to carry on", shortfall)}
}

// summaryOf says what a corpus holds, and what to do with it next.
func summaryOf(home *corpus.Corpus, kindFlag string) string {
	var solved []int64
	for _, e := range home.Entries {
		if e.Solver.Solved {
			solved = append(solved, e.Solver.Steps)
		}
	}
	summary := fmt.Sprintf("%s in %s. Every key has been checked.\n", text.Count(len(home.Entries), "puzzle"), home.Dir)
	if len(solved) > 0 {
		which := fmt.Sprintf("%d of them", len(solved))
		if len(home.Entries) == 1 {
			which = "it"
		} else if len(solved) == len(home.Entries) {
			which = "each"
		}
		times := slices.Compact([]string{corpus.StepsText(slices.Min(solved)), corpus.StepsText(slices.Max(solved))})
		summary += fmt.Sprintf("The solver solved %s without the key, in about %s.\n", which, strings.Join(times, " to "))
	}
	dir := text.ShellWord(home.Dir)
	return summary + text.Table([][]string{
		{"  Open the sheet:", filepath.Join(home.Dir, "sheet.png")},
		{"  Look at each:", "stumper browse " + dir},
		{"  Publish them:", "stumper publish " + dir + kindFlag + " --out site"},
	})
}
