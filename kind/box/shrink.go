package box

import (
	"iter"
	"slices"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

func (c boxCase) Smaller() iter.Seq[kind.Case] {
	return adapter.InTurn(c.cropLines, c.dropItems, c.mergeItems, c.dropCells, c.listPlainly)
}

// cropLines takes out columns and rows, with the cells in them.
func (c boxCase) cropLines(yield func(kind.Case) bool) bool {
	for _, isRows := range []bool{false, true} {
		turned := c.transposedIf(isRows)
		for start, end := range adapter.Ranges(turned.Width) {
			if end-start < turned.Width && !yield(turned.withColumns(start, end).transposedIf(isRows)) {
				return false
			}
		}
	}
	return true
}

func (c boxCase) dropItems(yield func(kind.Case) bool) bool {
	items := c.items()
	for start, end := range adapter.Ranges(len(items)) {
		dropped := map[int]int{}
		for _, item := range items[start:end] {
			dropped[item.owner] = 0
		}
		if !yield(c.relabelled(dropped)) {
			return false
		}
	}
	return true
}

func (c boxCase) mergeItems(yield func(kind.Case) bool) bool {
	isTried := map[[2]int]bool{}
	for i, owner := range c.owner {
		for _, n := range c.Cell(i).Neighbours() {
			if !c.Has(n) || owner <= 0 {
				continue
			}
			// Walls and other items are given to this one.
			pair := [2]int{owner, c.owner[c.Index(n)]}
			if pair[1] != 0 && pair[1] != owner && !isTried[pair] && !yield(c.relabelled(map[int]int{pair[1]: owner})) {
				return false
			}
			isTried[pair] = true
		}
	}
	return true
}

func (c boxCase) dropCells(yield func(kind.Case) bool) bool {
	if !yield(c.relabelled(map[int]int{wall: 0})) {
		return false
	}
	for i, owner := range c.owner {
		if owner == 0 {
			continue
		}
		smaller := c.clone()
		smaller.owner[i] = 0
		if !yield(smaller) {
			return false
		}
	}
	return true
}

func (c boxCase) listPlainly(yield func(kind.Case) bool) bool {
	for i, l := range c.listings {
		for _, plainer := range []listing{{}, {orientation: l.orientation}, {offset: l.offset}} {
			if plainer == l {
				continue
			}
			smaller := c.clone()
			smaller.listings[i] = plainer
			if !yield(smaller) {
				return false
			}
		}
	}
	return true
}

func (c boxCase) relabelled(owners map[int]int) boxCase {
	c = c.clone()
	for i, owner := range c.owner {
		if to, isChanged := owners[owner]; isChanged {
			c.owner[i] = to
		}
	}
	return c
}

// withColumns replaces the columns from start up to end with copies of others.
func (c boxCase) withColumns(start, end int, copies ...int) boxCase {
	var owner []int
	for row := range slices.Chunk(c.owner, c.Width) {
		owner = append(owner, row[:start]...)
		for _, x := range copies {
			owner = append(owner, row[x])
		}
		owner = append(owner, row[end:]...)
	}
	c.Width, c.owner = len(owner)/c.Height, owner
	return c
}

func (c boxCase) transposedIf(isWanted bool) boxCase {
	if !isWanted {
		return c
	}
	out := c.clone()
	out.Width, out.Height = c.Height, c.Width
	for i, owner := range c.owner {
		out.owner[out.Index(cells.Cell{X: c.Cell(i).Y, Y: c.Cell(i).X})] = owner
	}
	return out
}
