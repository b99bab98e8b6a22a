package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/stump"
)

const solverHelp = "Your solver runs through the shell. It reads the problem on standard input, or from the file " +
	"{problem}."

func stumpCommand() *cli.Command {
	return &cli.Command{
		Name: "stump", Category: solveGroup,
		Usage: "find small problems on which your solver is wrong or slow",
		Description: solverHelp +
			"\n" +
			"stump exits with 0 if it finds a case, and with 1 if it finds none. --strict turns that round, for a " +
			"build.\n\n" +
			"Example: stumper stump --kind box --against 'mine=python3 pack.py' --count 3",
		Flags: append(shrinkFlags("stumped"),
			&cli.IntFlag{Name: "count", Value: 1, Usage: "stop at `N` cases that fail differently"},
			switchFlag("strict", "for a build: exit with 1 if any case fails, and with 0 only if a whole search finds none"),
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
		Description: solverHelp + "\n" +
			"KEY is a right answer. Without it, Stumper takes the key from the problem's corpus, or solves the " +
			"problem.\n\n" +
			"Example: stumper shrink puzzles/problems/2c36de3e2a33.txt --against ./solve",
		Flags: append(shrinkFlags("shrunk"),
			&cli.IntFlag{Name: "count", Value: 4, Usage: "keep at most `N` cases: yours, and other faults met on the way"},
		),
		Action: runShrink,
	}
}

func shrinkFlags(out string) []cli.Flag {
	return append([]cli.Flag{
		&cli.StringSliceFlag{
			Name: "against", KeepSpace: true, Usage: "test the solver `NAME=COMMAND`, a command alone, or a built-in solver",
		},
		&cli.StringSliceFlag{
			Name:  "ignore",
			Usage: "do not report `WORDS,...`: verdicts such as partial or timeout, or problems with traits such as hole",
		},
		&cli.StringFlag{Name: "where",
			Usage: "try only problems for which `COMMAND` exits with 0, given one on standard input"},
		&cli.IntFlag{Name: "jobs", Value: 1, Usage: "run the solver on `N` problems at a time"},
		&cli.StringFlag{Name: "for", Usage: "keep only cases that `SOLVER`, such as stumper, solves in a quarter of the " +
			"timeout"},
		&cli.StringFlag{
			Name: "timeout", Usage: "allow the solver `TIME` for each problem",
			DefaultText: stump.DefaultTimeout.String() + ", or a problem package's own limit",
		},
		&cli.StringFlag{Name: "budget", Value: "60s", Usage: "search and shrink for about `TIME` in all"},
		&cli.StringFlag{Name: "memory", Usage: "count it as a failure if the solver takes more memory than `SIZE`, such " +
			"as 2GiB"},
		&cli.StringFlag{Name: "seed", Usage: "a whole number `N` that decides which problems are tried",
			DefaultText: "a fresh one"},
		&cli.StringFlag{Name: "out", Value: out, Usage: "keep the cases in `DIR`, with any earlier ones"},
		switchFlag("json", "print the cases as JSON"),
	}, kindFlags(kind.Judging)...)
}

func stumpOptions(c *cli.Context, k kind.Handle) (o stump.Options, err error) {
	o = stump.Options{
		Kind: k.Rules(), For: c.String("for"), Ignore: c.StringSlice("ignore"), Where: c.String("where"),
		Count:   c.Int("count"),
		MaxSize: c.Int("max-size"), Jobs: c.Int("jobs"), Seed: c.String("seed"), Progress: stumpProgress(c.App.ErrWriter),
	}
	switch against := c.StringSlice("against"); {
	case len(against) > 1:
		return o, errors.New("--against names one solver here: run the command once for each")
	case o.Count < 1 || o.Jobs < 1 || c.IsSet("max-size") && o.MaxSize < 1:
		return o, errors.New("--count, --jobs and --max-size must be at least 1")
	case c.IsSet("where") && strings.TrimSpace(o.Where) == "":
		return o, errors.New("--where needs a command")
	case len(against) == 1:
		o.Against = against[0]
	}
	var timeoutErr, budgetErr, memoryErr, outErr error
	o.Timeout, timeoutErr = timeoutOf(c)
	o.Budget, budgetErr = durationOf(c, "budget")
	o.Memory, memoryErr = memoryOf(c)
	o.Out, outErr = outOf(c)
	return o, errors.Join(timeoutErr, budgetErr, memoryErr, outErr)
}

func runStump(c *cli.Context) error {
	if _, err := operands(c, 0, 0); err != nil {
		return err
	}
	rules := kindOptions(c)
	delete(rules, "max-size") // here it is this command's own, for every kind
	k, err := kind.Lookup(kindName(c), rules)
	if err != nil {
		return err
	}
	o, err := stumpOptions(c, k)
	if err != nil {
		return err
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
	o, err := stumpOptions(c, in.handle)
	if err != nil {
		return err
	}
	given, err := givenOf(in, args[1:])
	if err != nil {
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
	if beside := corpus.KeyBeside(in.path); beside != "" && in.handle.Describe().IsExternal() {
		keyPaths = append(keyPaths, beside)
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
			doing = fmt.Sprintf("shrinking a failure of size %d, by %s", p.Shrinking, p.Pass)
		}
		fmt.Fprintf(w, "%s, %s, %s kept: %s\n", time.Since(start).Round(time.Second), text.Count(p.Runs, "run"),
			text.Count(p.Found, "case"), doing)
	}
}

func printStumped(c *cli.Context, r stump.Report, err error) error {
	for _, warning := range r.Warnings {
		fmt.Fprintln(c.App.ErrWriter, "warning:", text.Printable(warning))
	}
	if !c.Bool("json") && len(r.Failures) > 0 {
		printFailures(c.App.Writer, r, c.String("out"))
	}
	if err == nil && c.Bool("json") {
		err = json.NewEncoder(c.App.Writer).Encode(r)
	}
	none := "no failure was found in " + text.Count(r.Runs, "run")
	if r.EarlierCases > 0 {
		none += ", with " + text.Count(r.EarlierCases, "earlier case")
	}
	switch {
	case err != nil:
		return err
	case len(r.Failures) > 0 && c.Bool("strict"):
		return negative{fmt.Errorf("the solver fails on %s", text.Count(len(r.Failures), "case"))}
	case len(r.Failures) > 0:
		return nil
	case c.Err() != nil:
		return c.Err()
	case c.Bool("strict"):
		fmt.Fprintf(c.App.ErrWriter, "The solver passed: %s.\n", none)
		return nil
	}
	return negative{fmt.Errorf("%s. The slowest exact answer took %s. To search harder, raise --budget or "+
		"--max-size, or lower --timeout", none, r.Slowest.Round(time.Millisecond))}
}

func printFailures(w io.Writer, r stump.Report, out string) {
	const mostLines = 20
	added := 0
	for _, f := range r.Failures {
		fmt.Fprintf(w, "%s, of size %d: %s\n", f.ID, f.Size, text.Printable(f.Reason))
		for _, remark := range f.Remarks() {
			fmt.Fprintln(w, remark)
		}
		if strings.Count(f.Problem, "\n") <= mostLines {
			for line := range strings.Lines(f.Problem) {
				fmt.Fprintln(w, "   ", text.Clip(text.Printable(strings.TrimRight(line, "\r\n")), 200))
			}
		}
		fmt.Fprintf(w, "To see it again: %s\n\n", f.Repeat)
		if !f.Earlier {
			added++
		}
	}
	if added == 0 {
		fmt.Fprintf(w, "No case was added to %s. To look for more while these fail, raise --count.\n", out)
		return
	}
	fmt.Fprintf(w, "%s in %s. The answers are drawn beside the keys in %s\n", text.Count(added, "case"), out,
		filepath.Join(out, outputs.CorpusReport))
}
