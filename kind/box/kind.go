// Package box is the puzzle of packing polyominoes into a rectangle.
package box

import (
	"cmp"
	"context"
	"strconv"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
)

const (
	boardOption  kind.OptionName = "board"
	mirrorOption kind.OptionName = "mirror"
)

const rules = `BOX PACKING

Pack as many items as possible into a box, and then cover as many cells as possible.

A PROBLEM starts with the width and height of the box. Each other line is one item,
as the x y pairs of its cells. Items are numbered from 0. A # starts a comment.

A SOLUTION has a line for each item that it places: ITEM ORIENTATION X Y. Turn the
item anticlockwise by ORIENTATION quarter turns, from 0 to 3. Slide it until it
touches both axes, and shift it by X Y. Items may not overlap or leave the box.
A solution is EXACT when it places every item.

`

// Kind is box packing. Its zero value has no options yet: call With.
type Kind struct {
	boards       []cells.Board
	orientations int
}

// Describe implements kind.Kind.
func (k Kind) Describe() kind.Description {
	flips := "Items may not be flipped.\n\nTo judge an answer:  stumper check --kind box PROBLEM SOLUTION\n"
	if k.orientations == 8 {
		flips = "Items may be flipped: orientations 4 to 7 negate x first.\n\nTo judge an answer:  stumper check --kind box --mirror PROBLEM SOLUTION\n"
	}
	return kind.Description{
		Name: "box", Extension: ".txt", FileLimit: 2 << 20, Styles: []kind.Style{chunky, ragged},
		Quality: "coverage", Measures: []string{"items", "cells"}, Rules: rules + flips,
		Values: kind.Values{boardOption: cells.List(k.boards), mirrorOption: strconv.FormatBool(k.orientations == 8)},
		Options: []kind.Option{
			{Name: boardOption, Use: kind.Designing, Usage: "the size `WxH`, or a list of sizes (default: 10x10)"},
			{Name: mirrorOption, Use: kind.Judging, Switch: true, Usage: "allow flipped items"},
		},
		Advice: map[kind.Rejection]string{tooFew: "choose a larger --board", firstFitted: "choose a larger --board"},
		Harder: "choose a larger --board",
	}
}

// With implements kind.Kind.
func (Kind) With(values kind.Values) (kind.Kind, error) {
	k := Kind{orientations: 4}
	if values.On(mirrorOption) {
		k.orientations = 8
	}
	var err error
	k.boards, err = cells.ParseBoards(cmp.Or(values[boardOption], "10x10"), 3, 60)
	return k, err
}

// Read implements kind.Kind.
func (k Kind) Read(content string) (kind.Problem, error) {
	p, err := read(content, k.orientations)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Ladder implements kind.Kind.
func (k Kind) Ladder(b kind.Brief) kind.Ladder { return (&problem{Board: k.board(b)}).Ladder() }

// board deals the boards out to the slots in turn.
func (k Kind) board(b kind.Brief) cells.Board { return k.boards[b.Niche%len(k.boards)] }

// Ladder is lower for a small box, where no set of items holds the solver for long.
func (p *problem) Ladder() kind.Ladder {
	area := budget.Steps(p.Area())
	hard := min(2*area*area, 250*budget.Millisecond)
	return kind.Ladder{Easy: 60 + hard/20, Hard: 120 + hard, Brutal: 240 + min(max(area*area*area/12, 2*hard), 5*budget.Second)}
}

// Baselines implements kind.Baselined.
func (Kind) Baselines() map[string]func(kind.Problem) string {
	return map[string]func(kind.Problem) string{"first-fit": func(p kind.Problem) string {
		return write(p.(*problem).firstFit(budget.New(context.Background(), 0)))
	}}
}
