package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

func solveCommand() *cli.Command {
	return &cli.Command{
		Name: "solve", Category: solveGroup, Usage: "print a solution of a problem", ArgsUsage: "PROBLEM",
		Description: "Without an exact solution in time, or on Ctrl-C, it prints the best so far and exits with 1.\n\n" +
			"Example: stumper solve problem.txt --timeout 1m --jobs 2 --out answer.txt",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "timeout", Value: "10s", Usage: "search for at most `TIME`"},
			&cli.Int64Flag{
				Name: "steps",
				Usage: "stop after `N` steps, of about a microsecond; with one job, " +
					"a seed then gives the same run every time",
				DefaultText: "no limit",
			},
			&cli.IntFlag{Name: "jobs", Value: 1, Usage: "use `N` cores"},
			&cli.Uint64Flag{Name: "seed", Usage: "the whole number `N` that decides the solver's choices"},
			&cli.StringFlag{Name: "out", Usage: "write the solution to `FILE`", DefaultText: "standard output"},
			&cli.StringFlag{
				Name: "strategy", DefaultText: "all",
				Usage: "origami: run only the strategy `NAME`, such as spread or refold",
			},
			switchFlag("verbose", "say which strategy won, after how many steps"),
			switchFlag("count-packings", "box: print the number of complete packings instead"),
		}, kindFlags(kind.Judging)...),
		Action: runSolve,
	}
}

func runSolve(c *cli.Context) error {
	start := time.Now()
	args, argsErr := operands(c, 1, 1)
	timeout, timeoutErr := timeoutOf(c)
	jobs, jobsErr := jobsOf(c, 1)
	if err := errors.Join(argsErr, timeoutErr, jobsErr, checkOut(c)); err != nil {
		return err
	}
	if c.IsSet("steps") && c.Int64("steps") < 1 {
		return errors.New("--steps must be at least 1")
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return err
	}
	p, err := in.problem()
	if err != nil {
		return err
	}
	only, err := strategyOf(c, in.handle.Describe())
	if err != nil {
		return err
	}
	catchInterrupt(c)
	ctx := c.Context
	if c.IsSet("timeout") || !c.IsSet("steps") {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, start.Add(timeout))
		defer cancel()
	}
	if c.Bool("count-packings") {
		return count(ctx, c, in, p)
	}
	effort := kind.Effort{Seed: c.Uint64("seed"), Steps: kind.Steps(c.Int64("steps")), Jobs: jobs, Only: only}
	solver, canSolve := in.handle.Rules().(kind.Solver)
	if !canSolve {
		return fmt.Errorf("the kind %s has no solver: add solve to its puzzle.yaml", in.handle)
	}
	attempt := solver.Solve(ctx, p, effort)
	if attempt.Err != nil {
		return attempt.Err
	}
	if c.Bool("verbose") {
		outcome := "no strategy won"
		if attempt.Verdict.Exact {
			outcome = "the strategy " + string(attempt.Strategy) + " won"
		}
		fmt.Fprintf(c.App.ErrWriter, "%s after %d steps and %s: %s\n", outcome, attempt.Steps,
			time.Since(start).Round(10*time.Microsecond), attempt.Verdict.Summary)
	}
	if attempt.Verdict.Valid {
		if err := emit(c, attempt.Answer); err != nil || attempt.Verdict.Exact {
			return err
		}
		return negative{fmt.Errorf("%s; the best answer has %s",
			cmp.Or(attempt.Note, "no exact solution was found"), attempt.Verdict.Summary)}
	}
	return negative{errors.New(cmp.Or(attempt.Note, "no solution was found in time"))}
}

func strategyOf(c *cli.Context, d kind.Description) (kind.Strategy, error) {
	name := kind.Strategy(c.String("strategy"))
	switch {
	case !c.IsSet("strategy") || slices.Contains(d.Strategies, name):
		return name, nil
	case len(d.Strategies) == 0:
		return "", fmt.Errorf("--strategy makes no sense for the kind %s", d.Name)
	}
	return "", fmt.Errorf("there is no strategy %q: choose %s", name, text.Alternatives(d.Strategies))
}

// counter is a problem whose exact solutions can be counted.
type counter interface {
	// Count returns the number found within some steps, and whether that is all of them.
	Count(context.Context, kind.Steps) (int64, bool)
}

func count(ctx context.Context, c *cli.Context, in input, p kind.Problem) error {
	counter, ok := p.(counter)
	if !ok {
		return fmt.Errorf("--count-packings makes no sense for the kind %s", in.handle)
	}
	n, complete := counter.Count(ctx, kind.Steps(c.Int64("steps")))
	if !complete {
		return negative{fmt.Errorf("the count was cut short at %d packings: raise --timeout", n)}
	}
	return emit(c, fmt.Sprintln(n))
}

// emit writes a result to --out, or to standard output. It falls back on that if
// the file cannot be written, as the result may have taken long to find.
func emit(c *cli.Context, result string) (err error) {
	if out := c.String("out"); out != "" && out != "-" {
		if err = files.Write(out, []byte(result)); err == nil {
			return nil
		}
	}
	fmt.Fprint(c.App.Writer, result)
	return err
}
