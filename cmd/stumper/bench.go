package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// maxRepeat bounds the answers that one run holds until its median is known.
const maxRepeat = 100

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
				Usage: "run `SOLVER`: NAME=COMMAND, a command alone, or the built-in stumper, first-fit (box) or greedy " +
					"(tetromino)",
				DefaultText: bench.Bundled,
			},
			&cli.StringSliceFlag{
				Name: "answers", KeepSpace: true,
				Usage: "mark the files that were handed in as `NAME=DIR`, named like the problems",
			},
			&cli.StringFlag{Name: "answers-dir", Usage: "mark a class: `DIR` has a folder of answers for each entrant"},
			&cli.StringFlag{
				Name: "programs-dir",
				Usage: "mark a class: `DIR` has a folder or a zip for each entrant, with a program in Python, C, C++, Go " +
					"or Java, a Makefile, or a script named run",
			},
			&cli.StringSliceFlag{Name: "program", KeepSpace: true, Usage: "build and run one such folder or zip, as `NAME=DIR`"},
			switchFlag("challenges", "run the class on each other's problems: the files challenge* in their folders within "+
				"DIR"),
			switchFlag("allow-unconfined", "run other people's programs even where this system cannot confine them"),
			&cli.StringFlag{
				Name: "timeout", Usage: "allow a solver `TIME` for each problem",
				DefaultText: "10s, or a problem package's own limit",
			},
			&cli.StringFlag{
				Name: "grace", DefaultText: "killed at the timeout, unwarned",
				Usage: "send a command SIGTERM at the timeout, and take its answer for `TIME` more",
			},
			&cli.StringFlag{Name: "memory", Usage: "allow a solver's processes `SIZE` of memory together, such as 2GiB"},
			&cli.IntFlag{Name: "repeat", Value: 1, Usage: "make each run `N` times, and take the median"},
			&cli.StringSliceFlag{Name: "only", KeepSpace: true, Usage: "run only the problems `NAME,...`"},
			&cli.StringFlag{Name: "only-failed", Usage: "run only the problems that were not solved in the earlier results " +
				"in `DIR`"},
			&cli.StringFlag{Name: "baseline", Usage: "compare with the earlier results in `DIR`, and exit with 1 if a solver " +
				"has got worse"},
			switchFlag("strict", "exit with 1 unless every answer is exact"),
			switchFlag("json", "print the summary as JSON"),
			&cli.IntFlag{Name: "jobs", Usage: "make `N` runs at a time", DefaultText: "1, or all cores with --programs-dir"},
			&cli.StringFlag{Name: "out", Usage: "keep results, answers and a report in `DIR`, and resume from there"},
			switchFlag("fresh", "discard the results in --out, and start over"),
			shardFlag("problems"),
		}, kindFlags(kind.Judging)...),
		Action: runBench,
	}
}

func benchOptions(c *cli.Context) (bench.Options, error) {
	args, argsErr := operands(c, 1, 1)
	timeout, timeoutErr := timeoutOf(c)
	grace, graceErr := durationOf(c, "grace")
	memory, memoryErr := memoryOf(c)
	fallback := 1
	if c.IsSet("programs-dir") {
		fallback = runtime.GOMAXPROCS(0)
	}
	jobs, jobsErr := jobsOf(c, fallback)
	shard, shardErr := shardOf(c)
	if err := errors.Join(argsErr, timeoutErr, graceErr, memoryErr, jobsErr, shardErr); err != nil {
		return bench.Options{}, err
	}
	if c.Int("repeat") < 1 || c.Int("repeat") > maxRepeat {
		return bench.Options{}, fmt.Errorf("--repeat must be from 1 to %d", maxRepeat)
	}
	// An unset variable in a script must not turn a gate off.
	for _, flag := range []string{"baseline", "only-failed", "answers-dir", "programs-dir"} {
		if c.IsSet(flag) && c.String(flag) == "" {
			return bench.Options{}, fmt.Errorf("--%s needs a folder", flag)
		}
	}
	in, err := openInput(c, args[0])
	if err != nil {
		return bench.Options{}, err
	}
	solvers, err := solversOf(c, in.handle)
	return bench.Options{
		Dir: in.path, Kind: in.handle, Solvers: solvers, AnswersDir: c.String("answers-dir"),
		Only: c.StringSlice("only"), OnlyFailed: c.String("only-failed"), Baseline: c.String("baseline"),
		Timeout: timeout, Grace: grace, Memory: memory, Repeat: c.Int("repeat"), Jobs: jobs, Shard: shard,
		ProgramsDir: c.String("programs-dir"), Challenges: c.Bool("challenges"), AllowUnconfined: c.Bool("allow-unconfined"),
		Out: c.String("out"), Fresh: c.Bool("fresh"),
	}, err
}

func runBench(c *cli.Context) error {
	o, err := benchOptions(c)
	if err != nil {
		return err
	}
	catchInterrupt(c)
	bar, begun := newProgress(c.App.ErrWriter, "runs"), false
	o.Warn = func(warning string) { fmt.Fprintln(c.App.ErrWriter, "warning:", warning) }
	building := newProgress(c.App.ErrWriter, "programs built")
	o.Building = building.update
	o.Progress = func(done, total int) {
		if !begun && done > 0 {
			fmt.Fprintf(c.App.ErrWriter, "reused %s of %d; --fresh starts over\n", text.Count(done, "result"), total)
		}
		begun = true
		bar.update(done, total)
	}
	report, err := bench.Run(c.Context, o)
	bar.end()
	if errors.Is(err, bench.ErrNothingMissed) && o.Baseline == "" {
		fmt.Fprintf(c.App.ErrWriter, "There is nothing to run: %v.\n", err)
		report, err = &bench.Report{}, nil
		if !c.Bool("json") {
			return nil
		}
	}
	if report == nil {
		return err
	}
	switch err := errors.Join(err, printBench(c, report)); {
	case c.Err() != nil && c.IsSet("out"):
		return negative{errors.New("interrupted: run the same command again to carry on")}
	case err == nil && report.Regressed():
		return negative{fmt.Errorf("there is a regression against %s", o.Baseline)}
	case err == nil && c.Bool("strict") && report.Misses() > 0:
		return negative{fmt.Errorf("%s gave no exact answer", text.Count(report.Misses(), "run"))}
	default:
		return err
	}
}

func printBench(c *cli.Context, report *bench.Report) error {
	if c.Bool("json") {
		return report.WriteJSON(c.App.Writer)
	}
	if err := report.WriteText(c.App.Writer); err != nil {
		return err
	}
	if out := c.String("out"); out != "" {
		fmt.Fprintf(c.App.Writer, "Every run, with pictures and plots: %s\nA page for each solver alone: %s\n",
			filepath.Join(out, "report.html"), filepath.Join(out, "feedback"))
	} else {
		fmt.Fprintln(c.App.Writer, "With --out DIR, the answers are kept, a report is drawn, and the run can resume.")
	}
	return nil
}

func memoryOf(c *cli.Context) (int64, error) {
	// Less is a number that lacks its unit.
	const least, most = humanize.MiByte, humanize.PiByte
	if !c.IsSet("memory") {
		return 0, nil
	}
	typed := c.String("memory")
	size, err := humanize.ParseBytes(typed)
	if hasComma := strings.Contains(typed, ","); err != nil || hasComma || size < least || size > most {
		return 0, fmt.Errorf("--memory must be at least 1MiB, with its unit, such as 512MiB or 1.5GiB, not %q", typed)
	}
	return int64(size), nil
}

func solversOf(c *cli.Context, k kind.Handle) ([]bench.Solver, error) {
	var solvers []bench.Solver
	for _, typed := range c.StringSlice("solver") {
		s, err := judge.ParseSolver(k, typed)
		if err != nil {
			return nil, err
		}
		solver := bench.Solver{Name: s.Name}
		if s.Command != "" {
			solver.Source = bench.Command(s.Command)
		}
		solvers = append(solvers, solver)
	}
	for _, typed := range c.StringSlice("answers") {
		name, dir, _ := strings.Cut(typed, "=")
		if dir == "" {
			return nil, fmt.Errorf("--answers must be NAME=DIR, not %q", typed)
		}
		solvers = append(solvers, bench.Solver{Name: name, Source: bench.Answers(dir)})
	}
	for _, typed := range c.StringSlice("program") {
		name, dir, _ := strings.Cut(typed, "=")
		if dir == "" {
			return nil, fmt.Errorf("--program must be NAME=DIR, not %q", typed)
		}
		solvers = append(solvers, bench.Solver{Name: name, Source: bench.Program(dir)})
	}
	return solvers, nil
}
