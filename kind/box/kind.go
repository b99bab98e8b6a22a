// Package box is the puzzle of packing polyominoes into a rectangle.
package box

import (
	"cmp"
	"context"
	"strconv"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

const (
	boardOption  kind.OptionName = "board"
	mirrorOption kind.OptionName = "mirror"
)

// The sides of a box that is designed. A smaller one has too few items to be a puzzle,
// and a larger one can have more than a problem may.
const leastSide, mostSide = 3, 60

const rules = `BOX PACKING

Pack as many items as possible into a box, and then cover as many cells as possible.

A PROBLEM starts with the width and height of the box. Each other line is one item,
as the x y pairs of its cells. Items are numbered from 0. A # starts a comment.
A line that starts with the word "blocked" lists cells that are no part of the box.

A SOLUTION has a line for each item that it places: ITEM ORIENTATION X Y. Turn the
item anticlockwise by ORIENTATION quarter turns, from 0 to 3. Slide it until it
touches both axes, and shift it by X Y. Items may not overlap or leave the box.
A solution is EXACT when it places every item.

`

var example = kind.Example{
	Problem: "3 3\n0 0 1 0 0 1\n0 0 1 0 2 0\n0 0 1 0 1 1\n",
	Answer:  "0 0 0 0\n1 1 2 0\n2 1 0 1\n",
	Note: "Item 0 lies in the corner as it is. Item 1 is turned upright and shifted 2 to the right. " +
		"Item 2 is turned once and shifted 1 up.",
}

// box is the kind under some options.
type box struct {
	adapter.Methods[*problem]
	boards       []cells.Board
	orientations int
}

// Describe implements kind.Rules.
func (k box) Describe() kind.Description {
	flips := "Items may not be flipped.\n"
	if k.orientations == 8 {
		flips = "Items may be flipped: orientations 4 to 7 negate x first.\n"
	}
	return kind.Description{
		Name: "box", Rules: rules + flips,
		Values: kind.Values{boardOption: cells.List(k.boards), mirrorOption: strconv.FormatBool(k.orientations == 8)},
		Options: []kind.Option{
			{Name: boardOption, Use: kind.Designing, Usage: "the size `WxH`, or a list of sizes (default: 10x10)"},
			{Name: mirrorOption, Use: kind.Judging, Switch: true, Usage: "allow flipped items"},
		},
		FileFormat: kind.FileFormat{Extension: ".txt", FileLimit: 2 << 20},
		Ranking: kind.Ranking{
			Quality: "coverage", Rank: "items", Measures: []string{"items", "cells"}, Order: []string{"items", "cells"},
		},
		Wording: kind.Wording{
			Task:    "Pack as many of the numbered items as you can into the box. An exact answer packs them all.",
			Example: example, Hardness: "an estimate of the size of the solver's search, from 0 to 1",
		},
		AttackPlan: kind.AttackPlan{SolverSince: "1.2.0"},
		SearchPlan: kind.SearchPlan{
			Styles: []kind.Style{chunky, ragged}, Settings: k.settings,
			Rejections: map[kind.Rejection]kind.Explanation{
				tooFew:      {Sentence: "It had too few items", Value: "It had %s", Limit: "It needs %s"},
				firstFitted: {Sentence: "Putting each item in the first place that fits already packed them all"},
			},
			Advice: map[kind.Rejection]string{tooFew: "choose a larger --board", firstFitted: "choose a larger --board"},
			Harder: "choose a larger --board",
		},
	}
}

// New returns the kind under the given options, which may be nil. They are the flags of
// docs/box.md, without their dashes.
func New(values kind.Values) (kind.Kind, error) {
	if err := (box{}).Describe().Accept(values); err != nil {
		return nil, err
	}
	k := box{orientations: 4}
	if values.On(mirrorOption) {
		k.orientations = 8
	}
	var err error
	if k.boards, err = cells.ParseBoards(cmp.Or(values[boardOption], "10x10"), leastSide, mostSide); err != nil {
		return nil, err
	}
	return k, nil
}

// Read implements kind.Rules.
func (k box) Read(content string) (kind.Problem, error) {
	p, err := read(content, k.orientations)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// LadderFor implements kind.Designer.
func (k box) LadderFor(b kind.Brief) kind.Ladder { return (&problem{Board: k.board(b)}).Ladder() }

func (k box) board(b kind.Brief) cells.Board { return k.boards[max(b.Setting, 0)%len(k.boards)] }

func (k box) settings() (settings []string) {
	for _, board := range k.boards {
		settings = append(settings, "--board "+board.String())
	}
	return settings
}

// Ladder is lower for a small box, where no set of items holds the solver for long.
func (p *problem) Ladder() kind.Ladder {
	area := budget.Steps(p.Area())
	hard := min(2*area*area, 250*budget.Millisecond)
	brutal := min(max(area*area*area/12, 2*hard), 5*budget.Second)
	// The first terms are for setting up, which is most of the effort on the smallest boxes.
	return kind.Ladder{Easy: 60 + hard/20, Hard: 120 + hard, Brutal: 240 + brutal}
}

// Baselines implements kind.Baselined.
func (box) Baselines() map[string]func(kind.Problem) string {
	firstFit := func(p *problem) string { return write(p.firstFit(budget.New(context.Background(), 0))) }
	return map[string]func(kind.Problem) string{"first-fit": adapter.Baseline(firstFit)}
}
