package box

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

// placement is a line of a solution.
type placement struct {
	item, orientation int
	shift             cells.Cell
}

func write(placements []placement) string {
	var buf []byte
	for _, at := range slices.SortedFunc(slices.Values(placements), func(a, b placement) int { return a.item - b.item }) {
		buf = fmt.Appendf(buf, "%d %d %d %d\n", at.item, at.orientation, at.shift.X, at.shift.Y)
	}
	return string(buf)
}

func (p *problem) covered(at placement) cells.Shape {
	return p.items[at.item].Oriented(at.orientation).Plus(at.shift)
}

// placements reads an answer, and holds it to the rules.
func (p *problem) placements(answer string) ([]placement, error) {
	var all []placement
	owner, placed := make([]int, p.Area()), make([]bool, len(p.items))
	for _, c := range p.blocked {
		owner[p.Index(c)] = wall
	}
	for line := range text.Lines(answer) {
		if _, err := line.Ints(2, ""); err == nil && all == nil {
			return nil, fmt.Errorf("line %d: this is a problem, not a solution: it starts with a width and a height",
				line.Number)
		}
		n, err := line.Ints(4, "ITEM ORIENTATION X Y")
		if err != nil {
			return nil, err
		}
		at := placement{n[0], n[1], cells.Cell{X: n[2], Y: n[3]}}
		if err := p.place(at, owner, placed); err != nil {
			return nil, fmt.Errorf("line %d: %w", line.Number, err)
		}
		all = append(all, at)
	}
	return all, nil
}

// wall owns a blocked cell.
const wall = -1

// place marks an item's cells in owner with its number plus one.
func (p *problem) place(at placement, owner []int, placed []bool) error {
	switch {
	case at.item < 0 || at.item >= len(p.items):
		return fmt.Errorf("there is no item %d: they are numbered 0 to %d", at.item, len(p.items)-1)
	case placed[at.item]:
		return fmt.Errorf("item %d is placed twice", at.item)
	case at.orientation >= p.orientations && at.orientation < 8:
		return fmt.Errorf("orientation %d flips item %d, which needs --mirror", at.orientation, at.item)
	case at.orientation < 0 || at.orientation >= p.orientations:
		return fmt.Errorf("item %d has orientation %d, which is not from 0 to %d", at.item, at.orientation, p.orientations-1)
	}
	placed[at.item] = true
	for _, c := range p.covered(at) {
		if !p.Has(c) {
			return fmt.Errorf("item %d sticks out of the box at %d %d", at.item, c.X, c.Y)
		}
		if other := owner[p.Index(c)]; other == wall {
			return fmt.Errorf("item %d lies on the blocked cell %d %d", at.item, c.X, c.Y)
		} else if other != 0 {
			return fmt.Errorf("item %d overlaps item %d at %d %d", at.item, other-1, c.X, c.Y)
		}
		owner[p.Index(c)] = at.item + 1
	}
	return nil
}

func (p *problem) Check(ctx context.Context, answer string) (kind.Verdict, error) {
	// A box is small enough to be judged within milliseconds.
	if err := ctx.Err(); err != nil {
		return kind.Verdict{}, err
	}
	all, err := p.placements(answer)
	if err != nil {
		return kind.Invalid(err), nil
	}
	covered, most := 0, min(p.room(), p.itemCells())
	for _, at := range all {
		covered += len(p.items[at.item])
	}
	return kind.Verdict{
		Valid: true, Exact: len(all) == len(p.items), Rank: len(all), Quality: float64(covered) / float64(most),
		Summary:  fmt.Sprintf("%d of %d items, on %d of %d cells", len(all), len(p.items), covered, p.room()),
		Measures: kind.Measures{"items": kind.Measure(len(all)), "cells": kind.Measure(covered)},
	}, nil
}

func (p *problem) Audit(key string) error {
	if err := adapter.Verdict(p, key).Flaw(); err != nil {
		return err
	}
	all, _ := p.placements(key)
	if !newPacker(p, nil).allows(all) {
		return errors.New("the packer's tables refuse a placement of the key")
	}
	return nil
}
