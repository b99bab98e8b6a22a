package fill

import (
	"math/bits"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

// Reach says how far apart two points of the paper must be to land on two given vertices.
// Their coordinates differ by some long and some short number of half cells.
//
// Folding along a lattice loses ground at every reflex corner that it turns, so this asks
// for more than the length of the shortest path does.
type Reach struct {
	// Least has, for each pair of the vertices and each half of short, the least long.
	Least []uint8
	// Width is the length of a pair's row. Its last entry is zero, and serves for all beyond.
	Width int
}

// sweep finds where the paper around one pinned point can land. By symmetry an eighth of
// the plane is enough, and as news only travels outwards, one pass over it is too.
type sweep struct {
	propagator
	// goals marks the vertices of interest, by colour, and index has their numbers by slot.
	goals [3][]uint64
	index [3][]int32
	// below and above have the corners under and over a row of cells.
	below, above [][]uint64
	centre       []uint64
	// pending has the goals not yet reached along the row, by colour.
	pending [3][]uint64
	// rows has an entry for each half of short and each goal.
	rows  []uint8
	count int
}

// Reach measures between the given vertices. The result is of no use if the meter runs over.
//
// It pins each vertex in turn, and propagates outwards over the paper once. The bounds are never above
// what a real folding needs. The cost is the vertices times the cells of an eighth of the paper.
func (b *Board) Reach(vertices []int32, meter *budget.Meter) Reach {
	// No two points of the paper differ by more than its diagonal, and an entry is a byte.
	const mostCells = 125
	cells := min(int(1.5*b.Across())+2, mostCells)
	s := &sweep{propagator: newPropagator(b, meter), centre: make([]uint64, b.words), count: len(vertices)}
	for range cells + 1 {
		s.below = append(s.below, make([]uint64, b.words))
		s.above = append(s.above, make([]uint64, b.words))
	}
	for c := range s.goals {
		s.goals[c], s.pending[c] = make([]uint64, b.words), make([]uint64, b.words)
		s.index[c] = make([]int32, b.words*wordBits)
	}
	for i, v := range vertices {
		at, c := b.slots[v][0], b.Places[v].Colour()
		s.goals[c][at.word()] |= at.bit()
		s.index[c][at] = int32(i)
	}
	n, width := len(vertices), 1
	tables := make([][]uint8, n)
	for i, v := range vertices {
		if !meter.Over() {
			tables[i] = s.rowsOf(v)
		}
		width = max(width, len(tables[i])/n+1)
	}
	r := Reach{Least: make([]uint8, n*n*width), Width: width}
	for i, table := range tables {
		for k, least := range table {
			half, j := k/n, k%n
			there, back := &r.Least[(i*n+j)*width+half], &r.Least[(j*n+i)*width+half]
			*there, *back = max(*there, least), max(*back, least)
		}
		meter.Add(budget.Work(entryWork * len(table)))
	}
	return r
}

// rowsOf returns the rows of one vertex. Around a centre the eighths are of two sorts, as one
// diagonal leads through even corners and the other through odd ones, so it takes the lesser bounds.
func (s *sweep) rowsOf(v int32) []uint8 {
	if colour := s.board.Places[v].Colour(); colour != lattice.Centre {
		return s.from(v, colour)
	}
	rows, others := s.from(v, lattice.Even), s.from(v, lattice.Odd)
	rows = rows[:min(len(rows), len(others))]
	for i := range rows {
		rows[i] = min(rows[i], others[i])
	}
	return rows
}

// from sweeps an eighth whose first corner has the given colour, up to the first row in which all goals are in reach.
func (s *sweep) from(v int32, first lattice.Colour) []uint8 {
	s.rows = nil
	colour := s.board.Places[v].Colour()
	// start is where the pinned point lies in the first cell, in both coordinates.
	start := 0
	if colour == lattice.Centre {
		start = 1
	}
	colourAt := func(x, y int) lattice.Colour { return first ^ lattice.Colour((x+y)%2) }
	end := len(s.below) - 1
	for x := range s.below {
		copy(s.below[x], s.board.all[colourAt(x, 0)])
	}
	if colour != lattice.Centre {
		s.board.only(s.below[0], v)
	}
	// A row needs two cells, to have a corner of each colour.
	for y := 0; y+1 < end; y++ {
		for x := y; x <= end; x++ {
			copy(s.above[x], s.board.all[colourAt(x, y+1)])
		}
		// Across the diagonal lies a mirror image.
		copy(s.above[y], s.below[y+1])
		for c := range s.pending {
			copy(s.pending[c], s.goals[c])
		}
		s.rows = append(s.rows, make([]uint8, s.count)...)
		// The row has the corners and the centres whose short is 2y or 2y+1.
		corners := s.below
		if start == 1 {
			corners = s.above
		}
		for x := y; x < end; x++ {
			copy(s.centre, s.board.all[lattice.Centre])
			if x == 0 && start == 1 {
				s.board.only(s.centre, v)
			}
			s.propagateCell(x, colourAt(x, y))
			s.arrive(s.centre, lattice.Centre, 2*x+1-start, x == y)
			s.arrive(corners[x+start], colourAt(x+start, y+start), 2*x+start, x <= y+1)
			if s.allArrived() {
				end = min(end, x+2)
			}
		}
		s.markUnreached(2*end + 2)
		s.below, s.above = s.above, s.below
	}
	return s.rows
}

// propagateCell narrows the vertices of a cell in the row, whose lower left corner has the given colour.
func (s *sweep) propagateCell(x int, colour lattice.Colour) {
	domains := [5][]uint64{s.below[x], s.above[x+1], s.below[x+1], s.above[x], s.centre}
	if colour == lattice.Odd {
		domains = [5][]uint64{s.below[x+1], s.above[x], s.below[x], s.above[x+1], s.centre}
	}
	s.findSupport(domains[0], domains[1], domains[2], domains[3], domains[4])
	for k, domain := range domains {
		if s.loses(k, domain) {
			s.narrow(k, domain)
		}
	}
}

// arrive records the goals that a domain is the first in its row to have. If nothing of
// its colour comes before it, any long will do.
func (s *sweep) arrive(domain []uint64, c lattice.Colour, long int, first bool) {
	if first {
		long = 0
	}
	for w, places := range domain {
		for fresh := places & s.pending[c][w]; fresh != 0; fresh &= fresh - 1 {
			s.rows[len(s.rows)-s.count+int(s.index[c][w*wordBits+bits.TrailingZeros64(fresh)])] = uint8(long)
		}
		s.pending[c][w] &^= places
	}
}

func (s *sweep) allArrived() bool {
	for _, pending := range s.pending {
		for _, word := range pending {
			if word != 0 {
				return false
			}
		}
	}
	return true
}

// markUnreached records a long for the goals that the row has not reached.
func (s *sweep) markUnreached(long int) {
	for c := range lattice.Colour(3) {
		s.arrive(s.goals[c], c, long, false)
	}
}
