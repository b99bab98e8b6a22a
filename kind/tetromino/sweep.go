package tetromino

import (
	"math"
	"math/bits"
	"slices"

	"github.com/stumper/stumper/internal/budget"
)

// A sweep covers each connected part of the region from its far end towards a root.
// When the cell at the front cannot be covered, a piece is put on it anyway and the
// pieces in its way are lifted. The cells that this bares behind the front are covered
// in the same way, and each grows heavier whenever it is bare, so the hole wanders
// off until it runs into the front. Every cell has a path to the root through cells
// that are still ahead, so the front can take up any remainder, and the work is
// linear in the area.

// sweeper is the state of one sweep.
type sweeper struct {
	*tiler
	// maxRepairMoves is how many moves a hole may wander before it is left.
	maxRepairMoves int
	front          int32
	holes          []int
	log            []pieceID // a lifted piece is negated
	// tried counts how often this repair has put each piece, by its slot. Without
	// it, a hole can swap between two dead ends for ever.
	tried [1 << triedBits]int32
	// price steers the choice of shapes towards the caps.
	price [shapeCount + 1]int32
}

const triedBits = 12

func (g pieceID) slot() uint32 { return uint32(g) * 0x9e3779b1 >> (32 - triedBits) }

// order ranks the cells of each part that has a bare cell, by falling distance from one of those.
func (t *tiler) order() []int32 {
	var roots []int32
	for at := range t.states {
		t.states[at].rank, t.states[at].weight = 0, 0
		if t.isUncovered(at) {
			roots = append(roots, int32(at))
		}
	}
	if t.placed > 0 {
		t.rng.Shuffle(len(roots), func(i, j int) { roots[i], roots[j] = roots[j], roots[i] })
	} else if t.rng.IntN(2) == 0 {
		slices.Reverse(roots)
	}
	order := make([]int32, 0, t.size)
	for _, root := range roots {
		if t.states[root].rank != 0 {
			continue
		}
		t.states[root].rank, order = -1, append(order, root)
		for next := len(order) - 1; next < len(order); next++ {
			at := int(order[next])
			for _, n := range [4]int{at + 1, at - 1, at + t.stride, at - t.stride} {
				if s := &t.states[n]; s.inside && s.rank == 0 {
					s.rank, order = t.states[at].rank-1, append(order, int32(n))
				}
			}
		}
	}
	slices.Reverse(order)
	t.meter.Add(budget.Work(orderSiteWork*len(t.states) + orderCellWork*len(order)))
	return order
}

func (t *tiler) sweep(patience int) {
	s := sweeper{tiler: t, maxRepairMoves: patience}
	for i, at := range t.order() {
		if i%16 == 0 {
			s.setPrices()
		}
		// Cells at one distance share a rank, so those already passed are marked by a lower one.
		s.front = t.states[at].rank
		t.states[at].rank = passed
		if t.isUncovered(int(at)) && !s.repair(int(at)) {
			return
		}
	}
}

const passed = math.MinInt32 / 2

// setPrices makes a shape dear as its use runs ahead of its share of the stock.
func (s *sweeper) setPrices() {
	progress := float64(4*s.placed) / float64(s.size)
	for shape, most := range s.caps {
		if most != unlimited {
			ahead := float64(s.used[shape]) - progress*float64(most)
			s.price[shape] = int32(min(max(ahead*priceSlope, -maxPrice), maxPrice))
		}
	}
}

// The costs of a move.
const (
	// A shape's price is priceSlope for each piece that it is ahead of its share.
	priceSlope = 2
	maxPrice   = 24
	// Baring a cell behind the front costs bareBehind, and more for its weight.
	bareBehind = 64
	perWeight  = 16
	liftCost   = 40
	againCost  = 64
	// reachCost is for each step ahead of the front of a cell that it covers.
	reachCost = 3
	noise     = 8
)

// repair covers a cell at the front. If the hole is not gone in time, it takes its
// moves back. It returns false if the meter is over.
func (s *sweeper) repair(at int) bool {
	for _, g := range s.log {
		s.tried[g.slot()] = 0
	}
	s.holes, s.log = append(s.holes[:0], at), s.log[:0]
	for moves := 0; len(s.holes) > 0; moves++ {
		hole := s.holes[s.rng.IntN(len(s.holes))]
		g := s.cheapest(hole)
		if g == 0 || moves >= s.maxRepairMoves || !s.meter.Spend(repairWork) {
			s.undo()
			s.states[at].rank = s.front // it is given up, and no longer counts as behind
			return !s.meter.Over()
		}
		for _, c := range s.cellsOf(g) {
			if other := s.states[c].owner; other != 0 {
				s.lift(other)
				s.log = append(s.log, -other)
				for _, bared := range s.cellsOf(other) {
					if s.states[bared].rank == passed {
						s.holes = append(s.holes, bared)
					}
				}
			}
		}
		s.put(g)
		s.tried[g.slot()]++
		s.log = append(s.log, g)
		s.holes = slices.DeleteFunc(s.holes, func(c int) bool { return s.states[c].owner != 0 })
		for _, c := range s.holes {
			s.states[c].weight = min(s.states[c].weight+1, 10000)
		}
	}
	return true
}

func (s *sweeper) undo() {
	for _, g := range slices.Backward(s.log) {
		if g < 0 {
			s.put(-g)
		} else {
			s.lift(g)
		}
	}
	for _, g := range s.log {
		for _, c := range s.cellsOf(max(g, -g)) {
			s.states[c].weight = 0
		}
	}
}

// cheapest returns the best piece to put on a bare cell, or zero if none fits.
func (s *sweeper) cheapest(at int) pieceID {
	var best pieceID
	least, dice := int32(math.MaxInt32), s.rng.Uint64()
	for shape := 1; shape <= shapeCount; shape++ {
		for _, offset := range s.offsets[shape] {
			if !s.fits(at-offset, shape) {
				continue
			}
			g := pieceIDOf(at-offset, shape)
			dice = bits.RotateLeft64(dice, 3) * 0x9e3779b97f4a7c15
			cost := s.cost(g) + s.price[shape] + int32(dice>>40%noise) + againCost*s.tried[g.slot()]
			if cost < least {
				best, least = g, cost
			}
		}
	}
	return best
}

// worth is what it is worth that a cell is covered.
func (s *sweeper) worth(at int) int32 {
	c := &s.states[at]
	if c.rank == passed {
		return bareBehind + perWeight*int32(c.weight)
	}
	return -reachCost * min(c.rank-s.front, 4)
}

func (s *sweeper) cost(g pieceID) (cost int32) {
	var lifted [4]pieceID
	for i, at := range s.cellsOf(g) {
		cost -= s.worth(at)
		if other := s.states[at].owner; other != 0 && other != lifted[0] && other != lifted[1] && other != lifted[2] {
			lifted[i], cost = other, cost+liftCost
			for _, bared := range s.cellsOf(other) {
				cost += s.worth(bared)
			}
		}
	}
	return cost
}
