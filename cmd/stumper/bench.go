package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

func benchCommand() *cli.Command {
	return &cli.Command{
		Name: "bench", Category: solveGroup,
		Usage: "run solvers over a corpus or a folder of problems, and judge every answer", ArgsUsage: "DIR",
		Description: "A command runs through the shell, " +
			"with the problem on standard input and the answer on standard output.\n" +
			"In it, {problem} and {solution} stand for files instead, and {timeout} for the seconds allowed.\n\n" +
			"Example: stumper bench puzzles --solver stumper --solver 'mine=./solve {problem}' --out results",
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{
				Name: "solver", KeepSpace: true,
				Usage:       "run `NAME=COMMAND`, or a built-in solver by its name: stumper, first-fit (box) or greedy (tetromino)",
				DefaultText: bench.Bundled,
			},
			&cli.StringSliceFlag{
				Name: "answers", KeepSpace: true,
				Usage: "mark the files that were handed in as `NAME=DIR`, named like the problems",
			},
			&cli.StringFlag{Name: "timeout", Value: "10s", Usage: "allow `TIME` for each run"},
			&cli.StringFlag{
				Name: "grace", DefaultText: "killed at the timeout, unwarned",
				Usage: "send a command SIGTERM at the timeout, and take its answer for `TIME` more",
			},
			&cli.IntFlag{Name: "jobs", Value: 1, Usage: "make `N` runs at a time"},
			&cli.StringFlag{Name: "out", Usage: "keep results, answers and a report in `DIR`, and resume from there"},
			switchFlag("fresh", "discard the results in --out, and start over"),
			shardFlag("problems"),
		}, kindFlags(kind.Judging)...),
		Action: runBench,
	}
}

func runBench(c *cli.Context) error {
	args, argsErr := operands(c, 1, 1)
	timeout, timeoutErr := timeoutOf(c)
	grace, graceErr := durationOf(c, "grace")
	jobs, jobsErr := jobsOf(c, 1)
	shard, shardErr := shardOf(c)
	solvers, solversErr := solversOf(c)
	if err := cmp.Or(argsErr, timeoutErr, graceErr, jobsErr, shardErr, solversErr); err != nil {
		return err
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return err
	}
	catchInterrupt(c)
	bar, begun := newProgress(c.App.ErrWriter, "runs"), false
	report, err := bench.Run(c.Context, bench.Options{
		Dir: in.path, Kind: in.handle, Solvers: solvers, Timeout: timeout, Jobs: jobs, Shard: shard, Out: c.String("out"),
		Grace: grace, Fresh: c.Bool("fresh"),
		Progress: func(done, total int) {
			if !begun && done > 0 {
				fmt.Fprintf(c.App.ErrWriter, "reused %s of %d; --fresh starts over\n", text.Count(done, "result"), total)
			}
			begun = true
			bar.update(done, total)
		},
	})
	bar.end()
	if report == nil {
		return err
	}
	printErr := printBench(c, report)
	if c.Err() != nil && c.IsSet("out") {
		return negative{errors.New("interrupted: run the same command again to carry on")}
	}
	return cmp.Or(err, printErr)
}

func printBench(c *cli.Context, report *bench.Report) error {
	if err := report.WriteText(c.App.Writer); err != nil {
		return err
	}
	if out := c.String("out"); out != "" {
		fmt.Fprintf(c.App.Writer, "Plots and pictures of the misses: %s\n", filepath.Join(out, "report.html"))
	} else {
		fmt.Fprintln(c.App.Writer, "With --out DIR, the answers are kept, a report is drawn, and the run can resume.")
	}
	return nil
}

func solversOf(c *cli.Context) ([]bench.Solver, error) {
	var solvers []bench.Solver
	for _, typed := range c.StringSlice("solver") {
		name, command, hasCommand := strings.Cut(typed, "=")
		if hasCommand && strings.TrimSpace(command) == "" {
			return nil, fmt.Errorf("--solver %q has no command after the =", typed)
		}
		solvers = append(solvers, bench.Solver{Name: name, Command: command})
	}
	for _, typed := range c.StringSlice("answers") {
		name, dir, _ := strings.Cut(typed, "=")
		if dir == "" {
			return nil, fmt.Errorf("--answers must be NAME=DIR, not %q", typed)
		}
		solvers = append(solvers, bench.Solver{Name: name, Answers: dir})
	}
	return solvers, nil
}
