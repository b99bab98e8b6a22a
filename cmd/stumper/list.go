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
				Usage: "sort by `FIELD`: slot, id, style or size going up; level, hardness, points or steps going down",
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
	type entry = corpus.Entry
	some := func(has func(entry) bool) bool { return slices.ContainsFunc(entries, has) }
	hasHardness := some(func(e entry) bool { return e.Hardness != 0 })
	rows := make([][]string, 1+len(entries))
	column := func(heading string, isShown bool, cell func(entry) string) {
		if !isShown {
			return
		}
		rows[0] = append(rows[0], heading)
		for i, e := range entries {
			rows[i+1] = append(rows[i+1], cell(e))
		}
	}
	column("slot", true, func(e entry) string { return strconv.Itoa(e.Slot) })
	column("id", true, func(e entry) string { return string(e.ID) })
	column("style", some(func(e entry) bool { return e.Style != kind.PlainStyle }),
		func(e entry) string { return string(e.Style) })
	column("symmetry", some(func(e entry) bool { return e.Symmetry != "" && e.Symmetry != kind.NoSymmetry }),
		func(e entry) string { return string(e.Symmetry) })
	column("level", true, func(e entry) string { return string(e.Level) })
	column("bytes", true, func(e entry) string { return strconv.Itoa(e.SolutionSize) })
	column("hardness", hasHardness, func(e entry) string { return fmt.Sprintf("%.2f", e.Hardness) })
	column("points", some(func(e entry) bool { return e.ExpectedPoints != nil }),
		func(e entry) string { return fmt.Sprintf("%.0f", *cmp.Or(e.ExpectedPoints, new(0.0))) })
	column("solver", true, func(e entry) string { return e.Solver.String() })
	column("parameters", !hasHardness && some(func(e entry) bool { return e.Axes != nil }),
		func(e entry) string { return axesText(e.Axes) })
	column("title", some(func(e entry) bool { return e.Title != "" }), func(e entry) string { return e.Title })
	return text.Table(rows)
}
