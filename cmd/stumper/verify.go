package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name: "verify", Category: curateGroup, Usage: "check that a corpus is undamaged, and that its keys are right",
		ArgsUsage: "CORPUS",
		Description: "It names each file that is missing, changed or wrong, and then exits with 1.\n\n" +
			"Example: stumper verify puzzles --attack",
		Flags: append([]cli.Flag{
			switchFlag("attack", "also run the solver on each puzzle, and exit with 1 if any is easier than its level says"),
			&cli.Uint64Flag{
				Name: "seed", Usage: "with --attack, make fresh runs from the seed `N`",
				DefaultText: "the same runs as generate makes",
			},
			&cli.StringFlag{Name: "against", Usage: "with --attack, run your solver `COMMAND`", DefaultText: "the bundled one"},
			&cli.IntFlag{Name: "jobs", Usage: "run the solver on `N` cores", DefaultText: "all"},
		}, kindFlags(0)...),
		Action: orRound(runVerify, verifyRound),
	}
}

func runVerify(c *cli.Context) error {
	if !c.Bool("attack") && (c.IsSet("seed") || c.IsSet("jobs") || c.IsSet("against")) {
		return errors.New("--seed, --jobs and --against need --attack")
	}
	jobs, err := coresOf(c)
	if err != nil {
		return err
	}
	home, k, err := openCorpus(c)
	if err != nil {
		return asVerdict(err)
	}
	if err := faultsIn(home.Dir, home.Verify(k)); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "%s is whole: %s, every key exact\n", home.Dir, text.Count(len(home.Entries), "puzzle"))
	if !c.Bool("attack") {
		return nil
	}
	return attackCorpus(c, home, k, jobs)
}

// asVerdict makes damage to a corpus an answer of "no".
func asVerdict(err error) error {
	if errors.Is(err, corpus.ErrDamaged) {
		return negative{err}
	}
	return err
}

func faultsIn(dir string, faults []corpus.Fault) error {
	if faults == nil {
		return nil
	}
	var lines []error
	for _, fault := range faults {
		lines = append(lines, errors.New(fault.String()))
	}
	return negative{fmt.Errorf("%s in %s:\n%w", text.Count(len(faults), "fault"), dir, errors.Join(lines...))}
}

func attackCorpus(c *cli.Context, home *corpus.Corpus, k kind.Handle, jobs int) error {
	bar := newProgress(c.App.ErrWriter, "attacked")
	challenge := generate.Challenge{Seed: c.Uint64("seed"), Against: c.String("against"), Jobs: jobs, Progress: bar.update}
	falls, err := generate.Attack(c.Context, home, k, challenge)
	bar.end()
	if err != nil {
		return err
	}
	if len(falls) == 0 {
		fmt.Fprintln(c.App.Writer, "Every puzzle holds its level.")
		return nil
	}
	rows := [][]string{{"slot", "id", "level", "solved in"}}
	for _, fall := range falls {
		steps := corpus.StepsText(fall.Steps)
		rows = append(rows, []string{strconv.Itoa(fall.Slot), string(fall.ID), string(fall.Level), steps})
	}
	fmt.Fprint(c.App.Writer, "\n", text.Table(rows))
	fell := fmt.Sprintf("%d of %s fell", len(falls), text.Count(len(home.Entries), "puzzle"))
	if c.IsSet("against") || c.Uint64("seed") != 0 && home.LevelWarning(k) == "" {
		return negative{fmt.Errorf("%s to fresh runs: pick --drop leaves them out", fell)}
	}
	return negative{fmt.Errorf("%s. %s", fell, regradeAdvice(home))}
}

func regradeAdvice(home *corpus.Corpus) string {
	return "To grade afresh: stumper pick " + text.ShellWord(home.Dir) + " --regrade --out DIR"
}

// warnOfOldLevels tells the user if a corpus's levels come from an older solver.
func warnOfOldLevels(c *cli.Context, home *corpus.Corpus, k kind.Handle) {
	if warning := home.LevelWarning(k); warning != "" {
		fmt.Fprintln(c.App.ErrWriter, warning, regradeAdvice(home))
	}
}
