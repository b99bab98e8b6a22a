// Package tetromino is the puzzle of tiling a region of a grid with tetrominoes.
package tetromino

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

const (
	boardOption   kind.OptionName = "board"
	densityOption kind.OptionName = "density"
)

// leastSide lets every shape onto a board that is designed.
const leastSide = 4

const rules = `TETROMINO TILING

Cover a region of a grid with tetrominoes.

A PROBLEM is rows of 0 and 1, top row first. A 1 is a cell to cover. After a blank
line, lines of SHAPE COUNT may cap how often a shape is used. Other shapes are unlimited.

A SOLUTION has a line for each piece: SHAPE ROW COLUMN, where the row and column,
counted from 0, are those of the piece's first cell in reading order. Pieces may not
overlap, leave the grid, or pass a cap.

ACCURACY is 1 - (cells missed + cells covered outside the region) / cells in the
region. A solution is EXACT when that is 1.

The SHAPES, which may not be turned or flipped, with a slash between rows:

`

var example = kind.Example{
	Problem: "1100\n1110\n0111\n\n1 1\n",
	Answer:  "1 0 0\n13 1 2\n",
	Note: "The last line of the problem allows shape 1 only once. In the answer, shape 1 starts at row 0, column 0. " +
		"Shape 13 has its top cell at row 1, column 2.",
}

// tiling is the kind under some options.
type tiling struct {
	adapter.Methods[*problem]
	boards    []cells.Board
	densities []float64
}

// Describe implements kind.Rules.
func (k tiling) Describe() kind.Description {
	sheet := []byte(rules)
	for shape := 1; shape <= shapeCount; shape++ {
		sheet = fmt.Appendf(sheet, "%4d  %s\n", shape, pictures[shape])
	}
	return kind.Description{
		Name: "tetromino", Rules: string(sheet),
		Values: kind.Values{boardOption: cells.List(k.boards), densityOption: cells.List(k.densities)},
		Options: []kind.Option{
			{Name: boardOption, Use: kind.Designing, Usage: "the size `WxH`, or a list of sizes (default: 30x30)"},
			{
				Name: densityOption, Use: kind.Designing,
				Usage: "the `SHARE` of cells to cover, or a list of shares (default: 0.8)",
			},
		},
		FileFormat: kind.FileFormat{Extension: ".txt", FileLimit: 32 << 20},
		Ranking:    kind.Ranking{Quality: "accuracy", Measures: []string{"accuracy"}, Order: []string{"accuracy"}},
		Wording: kind.Wording{
			Task: "Cover the coloured cells of the grid, and no others, with the numbered shapes. " +
				"Shapes may not be turned or flipped, or used beyond their stock.",
			Example: example, Hardness: "the share of the region that a greedy pass leaves uncovered",
		},
		SearchPlan: kind.SearchPlan{
			Styles: []kind.Style{stock, banned, free}, Settings: k.settings,
			Rejections: map[kind.Rejection]kind.Explanation{
				tooSparse:   {Sentence: "Its pieces could not be laid as densely as --density asks"},
				greedyTiles: {Sentence: "One greedy pass already tiled it"},
			},
			Advice: map[kind.Rejection]string{
				tooSparse: "lower --density", greedyTiles: "raise --density, or choose a larger --board",
			},
			Harder: "use --style stock with a higher --density or a larger --board",
		},
	}
}

// New returns the kind under the given options, which may be nil. They are the flags of
// docs/tetromino.md, without their dashes.
func New(values kind.Values) (kind.Kind, error) {
	if err := (tiling{}).Describe().Accept(values); err != nil {
		return nil, err
	}
	boards, err := cells.ParseBoards(cmp.Or(values[boardOption], "30x30"), leastSide, maxSide)
	if err != nil {
		return nil, err
	}
	k := tiling{boards: boards}
	for part := range strings.SplitSeq(cmp.Or(values[densityOption], "0.8"), ",") {
		density, parseErr := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if parseErr != nil || !(0.05 <= density && density <= 1) {
			return nil, setting.Errorf("{density} must be from 0.05 to 1, or a list like 0.6,0.8, not %q", part)
		}
		k.densities = append(k.densities, density)
	}
	return k, nil
}

// Read implements kind.Rules.
func (tiling) Read(content string) (kind.Problem, error) {
	p, err := read(content)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// LadderFor implements kind.Designer.
func (k tiling) LadderFor(b kind.Brief) kind.Ladder {
	board, density := k.setting(b)
	return (&problem{Board: board, size: int(density * float64(board.Area()))}).Ladder()
}

// Ladder grows with the region, as the effort of even the easiest does. Its thresholds
// are closer for a sparse region, which falls into small parts that no stock makes hard.
func (p *problem) Ladder() kind.Ladder {
	density := min(float64(p.size)/float64(p.Area())/0.8, 1)
	easy := 20 + float64(p.Area())/10 + 2*density*float64(p.size)
	rung := max(12*math.Pow(density, 6), 1.3)
	return kind.Ladder{
		Easy: budget.Steps(easy), Hard: budget.Steps(rung * easy), Brutal: budget.Steps(1.4 * rung * rung * easy),
	}
}

// Score takes as the hardness the share of the region that the greedy pass misses.
func (p *problem) Score(int) kind.Score {
	missed := float64(p.size-4*len(p.greedy())) / float64(p.size)
	capped, forbidden := p.countCaps()
	return kind.Score{Hardness: stats.Round(missed, 6), Features: kind.Numbers{
		"cells": float64(p.size), "density": stats.Round(float64(p.size)/float64(p.Area()), 4),
		"capped_shapes": float64(capped), "banned_shapes": float64(forbidden), "greedy_accuracy": stats.Round(1-missed, 6),
	}}
}

// Baselines implements kind.Baselined.
func (tiling) Baselines() map[string]func(kind.Problem) string {
	greedy := func(p *problem) string { return write(p.greedy()) }
	return map[string]func(kind.Problem) string{"greedy": adapter.Baseline(greedy)}
}
