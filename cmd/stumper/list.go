package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

func listCommand() *cli.Command {
	return &cli.Command{
		Name: "list", Category: curateGroup, Usage: "print the table of a corpus", ArgsUsage: "CORPUS",
		Description: "Example: stumper list puzzles --sort points",
		Flags: append([]cli.Flag{
			&cli.StringFlag{
				Name: "sort", Value: "slot",
				Usage: "sort by `FIELD`: slot, id, style, size, or from the greatest, level, hardness, points or steps",
			},
			switchFlag("json", "print the lines of the index"),
		}, kindFlags(0)...),
		Action: orRound(runList, listRound),
	}
}

func runList(c *cli.Context) error {
	home, k, err := openToShow(c)
	if err != nil {
		return err
	}
	order, err := entryOrder(c.String("sort"))
	if err != nil {
		return err
	}
	hasNoPoints := func(e corpus.Entry) bool { return e.ExpectedPoints == nil }
	if strings.HasSuffix(c.String("sort"), "points") && slices.ContainsFunc(home.Entries, hasNoPoints) {
		return fmt.Errorf("the kind %s has no points to sort by", home.Manifest.Kind)
	}
	slices.SortStableFunc(home.Entries, order)
	defer warnOfOldLevels(c, home, k)
	if !c.Bool("json") {
		fmt.Fprint(c.App.Writer, entryTable(home.Entries))
		return nil
	}
	for _, e := range home.Entries {
		if err := json.NewEncoder(c.App.Writer).Encode(e); err != nil {
			return err
		}
	}
	return nil
}

func entryOrder(field string) (func(a, b corpus.Entry) int, error) {
	type entry = corpus.Entry
	orders := map[string]func(a, b entry) int{
		"slot":  func(a, b entry) int { return a.Slot - b.Slot },
		"id":    func(a, b entry) int { return cmp.Compare(a.ID, b.ID) },
		"style": func(a, b entry) int { return cmp.Compare(a.Style, b.Style) },
		"size":  func(a, b entry) int { return a.SolutionSize - b.SolutionSize },
		"level": func(a, b entry) int {
			return slices.Index(kind.Levels(), b.Level) - slices.Index(kind.Levels(), a.Level)
		},
		"hardness": func(a, b entry) int { return cmp.Compare(b.Hardness, a.Hardness) },
		"points":   func(a, b entry) int { return cmp.Compare(*b.ExpectedPoints, *a.ExpectedPoints) },
		"steps":    func(a, b entry) int { return cmp.Compare(b.Solver.Steps, a.Solver.Steps) },
	}
	// The names in the table and in the index work too.
	aliases := map[string]string{"bytes": "size", "solution_size": "size", "expected_points": "points", "solver": "steps"}
	if order := orders[cmp.Or(aliases[field], field)]; order != nil {
		return order, nil
	}
	return nil, fmt.Errorf("there is no field %q to sort by: choose from %s",
		field, strings.Join(slices.Sorted(maps.Keys(orders)), ", "))
}

func axesText(axes kind.Numbers) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(axes)) {
		words = append(words, name+"="+strconv.FormatFloat(axes[name], 'f', -1, 64))
	}
	return strings.Join(words, " ")
}

func entryTable(entries []corpus.Entry) string {
	rows := [][]string{{"slot", "id", "style", "level", "bytes", "hardness", "points", "solver"}}
	scored := slices.ContainsFunc(entries, func(e corpus.Entry) bool { return e.ExpectedPoints != nil })
	for _, e := range entries {
		rows = append(rows, []string{
			strconv.Itoa(e.Slot), string(e.ID), string(e.Style), string(e.Level), strconv.Itoa(e.SolutionSize),
			fmt.Sprintf("%.2f", e.Hardness), fmt.Sprintf("%.0f", *cmp.Or(e.ExpectedPoints, new(0.0))), e.Solver.String(),
		})
	}
	for i := 0; i < len(rows) && !scored; i++ {
		rows[i] = slices.Delete(rows[i], 6, 7)
	}
	hasHardness := slices.ContainsFunc(entries, func(e corpus.Entry) bool { return e.Hardness != 0 })
	for i := 0; i < len(rows) && !hasHardness; i++ {
		rows[i] = slices.Delete(rows[i], 5, 6)
	}
	if slices.ContainsFunc(entries, func(e corpus.Entry) bool { return e.Axes != nil && e.Hardness == 0 }) {
		rows[0] = append(rows[0], "parameters")
		for i, e := range entries {
			rows[i+1] = append(rows[i+1], axesText(e.Axes))
		}
	}
	if slices.ContainsFunc(entries, func(e corpus.Entry) bool { return e.Symmetry != "" && e.Symmetry != kind.NoSymmetry }) {
		rows[0] = slices.Insert(rows[0], 3, "symmetry")
		for i, e := range entries {
			rows[i+1] = slices.Insert(rows[i+1], 3, string(e.Symmetry))
		}
	}
	if slices.ContainsFunc(entries, func(e corpus.Entry) bool { return e.Title != "" }) {
		rows[0] = append(rows[0], "title")
		for i, e := range entries {
			rows[i+1] = append(rows[i+1], e.Title)
		}
	}
	return text.Table(rows)
}
