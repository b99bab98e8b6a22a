package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
	"github.com/stumper/stumper/stump"
)

const solverHelp = "A command runs as in bench: through the shell, with the problem on standard input or as {problem}."

func stumpCommand() *cli.Command {
	return &cli.Command{
		Name: "stump", Category: solveGroup,
		Usage: "find small problems on which your solver is wrong or slow",
		Description: solverHelp + " It exits with 1 if it finds no case.\n\n" +
			"Example: stumper stump --kind box --against 'mine=python3 pack.py' --count 3",
		Flags: append(shrinkFlags("stumped"),
			&cli.IntFlag{Name: "count", Value: 1, Usage: "stop at `N` cases that fail differently"},
			&cli.IntFlag{
				Name: "max-size", DefaultText: "by the kind",
				Usage: "try problems of at most `BYTES`, without white space; for origami, that is the key's size",
			},
		),
		Action: runStump,
	}
}

func shrinkCommand() *cli.Command {
	return &cli.Command{
		Name: "shrink", Category: solveGroup, ArgsUsage: "PROBLEM [KEY]",
		Usage: "make a problem that your solver fails on as small as possible",
		Description: solverHelp + " Without a KEY, Stumper takes the one in the problem's corpus, or solves it.\n\n" +
			"Example: stumper shrink puzzles/problems/2c36de3e2a33.txt --against ./solve",
		Flags:  shrinkFlags("shrunk"),
		Action: runShrink,
	}
}

func shrinkFlags(out string) []cli.Flag {
	return append([]cli.Flag{
		&cli.StringFlag{Name: "against", Usage: "test the solver `NAME=COMMAND`, a command alone, or a built-in solver"},
		&cli.StringFlag{Name: "for", Usage: "keep only cases that `SOLVER`, such as stumper, solves in a quarter of the " +
			"timeout"},
		&cli.StringFlag{Name: "timeout", Value: stump.DefaultTimeout.String(), Usage: "allow `TIME` for each run"},
		&cli.StringFlag{Name: "budget", Value: "60s", Usage: "search and shrink for about `TIME` in all"},
		&cli.StringFlag{Name: "memory", Usage: "count more resident memory than `SIZE`, such as 2GiB, as a failure"},
		&cli.StringFlag{Name: "seed", Usage: "a whole number `N` that decides the draws", DefaultText: "a fresh one"},
		&cli.StringFlag{Name: "out", Value: out, Usage: "write the cases and the report to a new `DIR`"},
		switchFlag("json", "print the cases as JSON"),
	}, kindFlags(kind.Judging)...)
}

func stumpOptions(c *cli.Context, k kind.Kind) (stump.Options, error) {
	timeout, timeoutErr := timeoutOf(c)
	budget, budgetErr := durationOf(c, "budget")
	memory, memoryErr := memoryOf(c)
	out, outErr := outOf(c)
	return stump.Options{
		Kind: k, Against: c.String("against"), For: c.String("for"), Count: c.Int("count"), MaxSize: c.Int("max-size"),
		Timeout: timeout, Budget: budget, Memory: memory, Seed: c.String("seed"), Out: out,
		Progress: stumpProgress(c.App.ErrWriter),
	}, cmp.Or(timeoutErr, budgetErr, memoryErr, outErr)
}

func runStump(c *cli.Context) error {
	_, argsErr := operands(c, 0, 0)
	rules := kindOptions(c)
	delete(rules, "max-size") // here it is this command's own, for every kind
	k, kindErr := all.Named(kind.Name(c.String("kind")), rules)
	o, err := stumpOptions(c, k)
	if err := cmp.Or(argsErr, kindErr, err); err != nil {
		return err
	}
	if o.Count < 1 || c.IsSet("max-size") && o.MaxSize < 1 {
		return errors.New("--count and --max-size must be at least 1")
	}
	catchInterrupt(c)
	report, err := stump.Run(c.Context, o)
	return printStumped(c, report, err)
}

func runShrink(c *cli.Context) error {
	args, err := operands(c, 1, 2)
	if err != nil {
		return err
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return err
	}
	o, optionsErr := stumpOptions(c, in.kind)
	given, err := givenOf(in, args[1:])
	if err := cmp.Or(optionsErr, err); err != nil {
		return err
	}
	catchInterrupt(c)
	report, err := stump.Shrink(c.Context, o, given)
	if errors.Is(err, stump.ErrNoFailure) {
		return negative{err}
	}
	return printStumped(c, report, err)
}

// givenOf reads a problem, and its key if that is named or in its corpus.
func givenOf(in input, keyPaths []string) (g stump.Given, err error) {
	if g.Problem, err = in.text(); err != nil {
		return g, err
	}
	if _, err := in.handle.Read(g.Problem); err != nil {
		return g, in.blame(err)
	}
	if entry, isListed := in.entry(); isListed {
		g.HasGuessableSeed = in.home.HasGuessableSeed(entry)
		keyPaths = append(keyPaths, in.home.Paths(in.handle, entry).Solution)
	}
	if len(keyPaths) > 0 {
		g.KeyFile = keyPaths[0]
		g.Key, err = in.beside(g.KeyFile).text()
	}
	return g, err
}

// stumpProgress prints a line for each case, and one every few seconds.
func stumpProgress(w io.Writer) func(stump.Progress) {
	const interval = 5 * time.Second
	start, last, before := time.Now(), time.Now(), stump.Progress{}
	return func(p stump.Progress) {
		isNews := p.Shrinking > 0 && before.Shrinking == 0
		if before = p; !isNews && time.Since(last) < interval {
			return
		}
		last = time.Now()
		doing := "the slowest exact answer took " + p.Slowest.Round(time.Millisecond).String()
		if p.Shrinking > 0 {
			doing = fmt.Sprintf("shrinking a failure of size %d", p.Shrinking)
		}
		fmt.Fprintf(w, "%s, %s, %s kept: %s\n", time.Since(start).Round(time.Second), text.Count(p.Runs, "run"),
			text.Count(p.Found, "case"), doing)
	}
}

func printStumped(c *cli.Context, r stump.Report, err error) error {
	for _, warning := range r.Warnings {
		fmt.Fprintln(c.App.ErrWriter, "warning:", warning)
	}
	if err != nil {
		return err
	}
	if c.Bool("json") {
		err = json.NewEncoder(c.App.Writer).Encode(r)
	} else if len(r.Failures) > 0 {
		printFailures(c.App.Writer, r, c.String("out"))
	}
	switch {
	case err != nil || len(r.Failures) > 0:
		return err
	case c.Err() != nil:
		return c.Err()
	}
	return negative{fmt.Errorf("no failure was kept in %s, and the slowest exact answer took %s: "+
		"raise --budget or --max-size, or lower --timeout", text.Count(r.Runs, "run"), r.Slowest.Round(time.Millisecond))}
}

func printFailures(w io.Writer, r stump.Report, out string) {
	const mostLines = 20
	for _, f := range r.Failures {
		fmt.Fprintf(w, "%s, of size %d: %s\n", f.ID, f.Size, text.Printable(f.Reason))
		if len(f.Traits) > 0 {
			var traits []string
			for _, trait := range f.Traits {
				traits = append(traits, string(trait))
			}
			fmt.Fprintf(w, "It has %s.\n", strings.Join(traits, ", "))
		}
		if strings.Count(f.Problem, "\n") <= mostLines {
			for line := range strings.Lines(f.Problem) {
				fmt.Fprintln(w, "   ", text.Clip(text.Printable(strings.TrimRight(line, "\r\n")), 200))
			}
		}
		fmt.Fprintf(w, "To see it again: %s\n\n", f.Repeat)
	}
	fmt.Fprintf(w, "%s in %s. The answers are drawn beside the keys in %s\n", text.Count(len(r.Failures), "case"), out,
		filepath.Join(out, outputs.CorpusReport))
}
