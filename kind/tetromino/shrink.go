package tetromino

import (
	"iter"
	"slices"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

func (c tilingCase) Smaller() iter.Seq[kind.Case] {
	return adapter.InTurn(c.cropLines, c.dropCaps, c.dropPieces)
}

// cropLines takes out columns and rows, with the pieces that reach into them.
func (c tilingCase) cropLines(yield func(kind.Case) bool) bool {
	if !yield(c.cropped()) {
		return false
	}
	for _, turns := range []int{0, 1} {
		turned := c.oriented(turns)
		for start, end := range adapter.Ranges(turned.Width) {
			if end-start < turned.Width && !yield(turned.withoutColumns(start, end).oriented((4-turns)%4)) {
				return false
			}
		}
	}
	return true
}

func (c tilingCase) withoutColumns(start, end int) tilingCase {
	isCut := func(cell cells.Cell) bool { return start <= cell.X && cell.X < end }
	c.pieces = slices.DeleteFunc(slices.Clone(c.pieces), func(p piece) bool {
		return slices.ContainsFunc(p.cells(), isCut)
	})
	for i, p := range c.pieces {
		if p.first.X >= end {
			c.pieces[i].first.X -= end - start
		}
	}
	c.Width -= end - start
	return c
}

// cropped has the least board that holds the pieces.
func (c tilingCase) cropped() tilingCase {
	var covered cells.Shape
	for _, p := range c.pieces {
		covered = append(covered, p.cells()...)
	}
	if covered == nil {
		return c
	}
	back := covered.Corner().Oriented(2)
	c.Board, c.pieces = covered.Plus(back).Extent(), slices.Clone(c.pieces)
	for i, p := range c.pieces {
		c.pieces[i].first = p.first.Plus(back)
	}
	return c
}

func (c tilingCase) dropCaps(yield func(kind.Case) bool) bool {
	for start, end := range adapter.Ranges(shapeCount) {
		for _, spare := range []int{unlimited, 0} {
			smaller := c
			for shape := start + 1; shape <= end; shape++ {
				if c.spare[shape] != unlimited {
					smaller.spare[shape] = spare
				}
			}
			if smaller.spare != c.spare && !yield(smaller) {
				return false
			}
		}
	}
	return true
}

func (c tilingCase) dropPieces(yield func(kind.Case) bool) bool {
	for start, end := range adapter.Ranges(len(c.pieces)) {
		smaller := c
		smaller.pieces = slices.Concat(c.pieces[:start], c.pieces[end:])
		if !yield(smaller.cropped()) || !yield(smaller) {
			return false
		}
	}
	return true
}
