package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/score"
)

func fitCommand() *cli.Command {
	return &cli.Command{
		Name: "fit", Category: otherGroup, Usage: "fit an origami hardness model to a contest's results",
		ArgsUsage: "TABLE PROBLEMS --out FILE",
		Description: "The table has the columns id, setter, solution_size and exact_solvers, and perhaps age_hours.\n" +
			"PROBLEMS is a folder with ID.txt for each row. score and generate take the model as --model FILE.\n\n" +
			"Example: stumper fit results.tsv problems --out model.json",
		Flags:  []cli.Flag{&cli.StringFlag{Name: "out", Usage: "write the model to `FILE`"}},
		Action: runFit,
	}
}

func runFit(c *cli.Context) error {
	args, argsErr := operands(c, 2, 2)
	out, outErr := outOf(c)
	if err := errors.Join(argsErr, outErr); err != nil {
		return err
	}
	problems, _ := files.List(args[1], ".txt") // reading the samples says what is missing
	if err := checkOut(c, problems...); err != nil {
		return err
	}
	samples, err := score.ReadSamples(args[0], args[1])
	if err != nil {
		return err
	}
	model, v, err := score.Fit(samples)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	if err := files.Save(out, model.Write); err != nil {
		return err
	}
	rows := [][]string{{"problems", "median solvers", "predicted", "setter"}}
	for _, s := range v.BySetter {
		rows = append(rows, []string{
			strconv.Itoa(s.Problems), fmt.Sprintf("%.1f", s.Real), fmt.Sprintf("%.1f", s.Predicted), s.Setter,
		})
	}
	fmt.Fprintf(c.App.Writer, "%s\nFitted to %d problems by %d setters, and written to %s.\n"+
		"Cross-validation in five folds that leave out whole setters: Spearman %.3f, or %.3f without the solution's size.\n",
		text.Table(rows), v.Samples, v.Setters, out, v.Spearman, v.SpearmanWithoutSize)
	return nil
}
