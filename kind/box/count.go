package box

import (
	"context"
	"math/bits"
	"slices"

	"github.com/stumper/stumper/internal/budget"
)

// Count returns the complete packings found within some steps, and whether that is all of them.
// Packings that differ only by swapping identical items count once.
//
// It enumerates them by exact cover, with one item held to one place of each symmetric family, so the time
// grows with their number.
func (p *problem) Count(ctx context.Context, steps budget.Steps) (int64, bool) {
	return newPacker(p, budget.New(ctx, steps)).count()
}

func (k *packer) count() (n int64, complete bool) {
	openings, hasPivot := k.pivotMoves()
	if !hasPivot {
		return k.countRest(k.itemCells())
	}
	for _, o := range openings {
		k.toggle(o.move, -1)
		rest, complete := k.countRest(k.itemCells() - len(k.forms[o.form].offsets))
		k.toggle(o.move, 1)
		n += o.weight * rest
		if !complete {
			return n, false
		}
	}
	return n, true
}

// countRest counts the ways to pack the items in stock, which have so many cells.
func (k *packer) countRest(cellsLeft int) (n int64, complete bool) {
	isAwkward := func(f form) bool { return f.unsure || len(f.mask) > 1 }
	fitsRegisters := k.words == 1 && k.end <= 128 && !slices.ContainsFunc(k.forms, isAwkward)
	if fitsRegisters && k.itemCells() == k.room() && cellsLeft > 0 {
		return k.countSmall()
	}
	tally := func([]move, int) bool {
		n++
		return true
	}
	s := search{packer: k, target: cellsLeft, found: tally}
	complete = s.run()
	return n, complete
}

// nodesPerCharge keeps the meter out of the counter's loop, and still stops it within 0.1 ms.
const nodesPerCharge = 4096

// counter counts perfect packings when the board fits two words, and the forms one.
// It keeps the board in registers, shifted so that the first empty cell is bit 0.
type counter struct {
	*packer
	masks, mates [64]uint64
	left         [64]*int
	lookup       [][256]uint64
	shifts       []uint
	found        int64
	nodes        uint
	stopped      bool
}

func (k *packer) countSmall() (int64, bool) {
	c := counter{packer: k}
	for i, f := range k.forms {
		g := &k.groups[f.group]
		c.masks[i] = f.mask[0]
		c.mates[i] = (1<<(g.last-g.first) - 1) << g.first
		c.left[i] = &g.left
	}
	for _, t := range k.tables {
		c.lookup = append(c.lookup, [256]uint64(t.sets))
		c.shifts = append(c.shifts, uint(t.offset))
	}
	first := k.firstEmpty(0)
	low, high := ^k.window(first), ^k.window(first+64)
	c.fill(low, high, k.stocked[0], c.allowed(low, k.stocked[0]))
	return c.found, !c.stopped
}

func (c *counter) allowed(empty, stocked uint64) uint64 {
	for i, shift := range c.shifts {
		stocked &= c.lookup[i][uint8(^empty>>(shift&63))]
	}
	return stocked
}

// fill takes the empty cells as set bits, and tries the forms of the set at bit 0.
func (c *counter) fill(low, high, stocked, set uint64) {
	c.nodes++
	if c.nodes%nodesPerCharge == 0 && !c.meter.Spend(nodesPerCharge*nodeWork) {
		c.stopped = true
	}
	for ; set != 0 && !c.stopped; set &= set - 1 {
		i := bits.TrailingZeros64(set) & 63
		lo, hi, rest := low^c.masks[i], high, stocked
		if lo == 0 {
			lo, hi = hi, 0
			if lo == 0 {
				c.found++
				continue
			}
		}
		skip := bits.TrailingZeros64(lo) & 63
		lo, hi = lo>>skip|hi<<1<<(63-skip), hi>>skip
		if *c.left[i] == 1 {
			rest &^= c.mates[i]
		}
		if next := c.allowed(lo, rest); next != 0 {
			*c.left[i]--
			c.fill(lo, hi, rest, next)
			*c.left[i]++
		}
	}
}
