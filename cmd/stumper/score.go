package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

func scoreCommand() *cli.Command {
	return &cli.Command{
		Name: "score", Category: designGroup, Usage: "say how hard problems are, and why", ArgsUsage: "PATH...",
		Description: "A path is a problem, a folder of them, or a corpus. Without a key, its size is estimated.\n\n" +
			"Example: stumper score problem.txt --solution key.txt",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "solution", Usage: "take the size of the key from `FILE`"},
			&cli.IntFlag{Name: "solution-size", Usage: "the key has `BYTES`", DefaultText: "estimated"},
			switchFlag("json", "print a line of JSON for each problem"),
		}, kindFlags(kind.Scoring|kind.Judging)...),
		Action: runScore,
	}
}

func runScore(c *cli.Context) error {
	args, err := operands(c, 1, -1)
	if err != nil {
		return err
	}
	var problems []member
	for _, path := range args {
		in, err := openInput(c, path)
		if err != nil {
			return err
		}
		members, err := in.members()
		if err != nil {
			return err
		}
		problems = append(problems, members...)
	}
	switch size := c.Int("solution-size"); {
	case c.IsSet("solution") && c.IsSet("solution-size"):
		return errors.New("give --solution or --solution-size, not both")
	case c.IsSet("solution") && len(problems) != 1:
		return errors.New("--solution goes with one problem")
	case c.String("solution") == "-" && args[0] == "-":
		return errTwoStdins
	case c.IsSet("solution-size") && (size < 1 || size > fold.SizeLimit):
		return fmt.Errorf("--solution-size must be from 1 to %d", fold.SizeLimit)
	}
	// One bad file should not hide the scores of the rest.
	var failures []error
	for _, m := range problems {
		failures = append(failures, scoreOne(c, m))
	}
	return errors.Join(failures...)
}

func scoreOne(c *cli.Context, m member) error {
	scorer, canScore := m.handle.Rules().(kind.Scorer)
	if !canScore {
		return fmt.Errorf("the kind %s has no estimate of hardness: stumper solve --verbose times its solver", m.handle)
	}
	p, err := m.problem()
	if err != nil {
		return err
	}
	size := c.Int("solution-size")
	switch {
	case c.IsSet("solution"):
		solution := m.beside(c.String("solution"))
		key, verdict, err := solution.validAnswer(c.Context, p)
		if err != nil {
			return err
		}
		size = kind.KeySize(key)
		if !verdict.Exact {
			return negative{solution.blame(errors.New("it is not an exact solution of the problem: " + verdict.Summary))}
		}
	case size == 0:
		size = m.keySize()
	}
	s := scorer.Score(p, size)
	if s.Forecast == nil && c.IsSet("solution-size") {
		return fmt.Errorf("--solution-size makes no sense for the kind %s", m.handle)
	}
	if c.Bool("json") {
		return json.NewEncoder(c.App.Writer).Encode(struct {
			Problem string `json:"problem"`
			kind.Score
		}{m.path, s})
	}
	fmt.Fprintf(c.App.Writer, "%s: %s", text.Printable(m.name()), explain(s))
	return nil
}

func explain(s kind.Score) string {
	var parts []string
	if s.Forecast == nil {
		for _, name := range slices.Sorted(maps.Keys(s.Features)) {
			parts = append(parts, fmt.Sprintf("%s %.4g", name, s.Features[name]))
		}
		return fmt.Sprintf("hardness %.2f\n  %s\n", s.Hardness, strings.Join(parts, ", "))
	}
	for _, d := range s.Drivers {
		parts = append(parts, fmt.Sprintf("%s %.4g (%+.2f)", d.Feature, s.Features[d.Feature], d.Effect))
	}
	estimated := ""
	if s.SizeEstimated {
		estimated = "an estimated "
	}
	return fmt.Sprintf("hardness %.2f, harder than %.0f%% of the contest's problems\n"+
		"  about %.1f solvers (%.1f to %.1f, four times in five), and %.0f points for a key of %s%d bytes\n  driven by %s\n",
		s.Hardness, s.Percentile, s.ExpectedSolvers, s.SolversLow, s.SolversHigh, s.ExpectedPoints, estimated, s.SolutionSize,
		strings.Join(parts, ", "))
}
