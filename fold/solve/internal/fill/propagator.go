package fill

import (
	"math/bits"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

// propagator works out what one cell of the paper allows its vertices.
type propagator struct {
	board *Board
	meter *budget.Meter
	// support has the result for the two even corners, the two odd ones, and the centre.
	support [5][]uint64
}

func newPropagator(b *Board, meter *budget.Meter) propagator {
	s := propagator{board: b, meter: meter}
	for k := range s.support {
		s.support[k] = make([]uint64, b.words)
	}
	return s
}

// findSupport finds the places that some landing of the whole cell gives its vertices, from
// the domains of the even corners p and q, the odd corners r and s, and the centre. It
// returns false if there is no landing.
//
// Once the centre has landed in a cell of the surface, each corner can go only to the one
// of its colour at the bottom (0) or at the top (1). Each pair of an even and an odd
// corner must then have a face. All cells of a word are worked out at once.
//
// It keeps exactly the places that have a landing, in time linear in the words of a bitmap.
func (v *propagator) findSupport(p, q, r, s, centre []uint64) bool {
	words, stride := len(centre), v.board.stride%wordBits
	p, q, r, s = p[:words], q[:words], r[:words], s[:words]
	forP, forQ, forR, forS := v.support[0][:words], v.support[1][:words], v.support[2][:words], v.support[3][:words]
	forCentre, faces := v.support[4][:words], v.board.faces[:words]
	// The tops of one word's cells are the bottoms of the next's.
	var topP, topQ, topOdd, alive uint64
	work := supportWork + wordWork*words
	for w, cells := range centre {
		if cells == 0 {
			forP[w], forQ[w], forR[w], forS[w], forCentre[w] = both(topP), both(topQ), both(topOdd), both(topOdd), 0
			topP, topQ, topOdd = 0, 0, 0
			continue
		}
		work += liveWordWork
		above, shift := w+1, uint(0)
		if above == words {
			above, shift = 0, stride
		}
		p0, q0, r0, s0 := either(p[w]), either(q[w]), either(r[w]), either(s[w])
		p1, q1 := either(p[above]>>shift), either(q[above]>>shift)
		r1, s1 := either(r[above]>>shift), either(s[above]>>shift)
		f := &faces[w]
		// The even corners land both at the bottom, both at the top, or apart.
		bottom := cells & p0 & q0 & (r0&f[0] | r1&f[1]) & (s0&f[0] | s1&f[1])
		top := cells & p1 & q1 & (r0&f[2] | r1&f[3]) & (s0&f[2] | s1&f[3])
		wide0, wide1 := f[0]&f[2], f[1]&f[3]
		apart := cells & (p0&q1 | p1&q0) & (r0&wide0 | r1&wide1) & (s0&wide0 | s1&wide1)
		forP[w], forQ[w] = both(topP|bottom|apart&q1), both(topQ|bottom|apart&p1)
		forR[w] = both(topOdd | bottom&f[0] | top&f[2] | apart&wide0)
		forS[w], forCentre[w] = forR[w], bottom|top|apart
		topP, topQ, topOdd = top|apart&q0, top|apart&p0, bottom&f[1]|top&f[3]|apart&wide1
		alive |= forCentre[w]
	}
	for k, top := range [4]uint64{topP, topQ, topOdd, topOdd} {
		v.support[k][0] |= both(top << stride)
	}
	v.meter.Add(budget.Work(work))
	return alive != 0
}

// either returns the cells that have one of the given corners on their lower side.
func either(corners uint64) uint64 { return corners | corners>>1 }

// both returns the corners on the lower sides of the given cells.
func both(cells uint64) uint64 { return cells | cells<<1 }

// loses reports whether the domain of the cell's vertex k has a place without support.
// It first adds to that the places that have support through a twin.
func (v *propagator) loses(k int, domain []uint64) bool {
	support := v.support[k][:len(domain)]
	twinned := v.board.twinned[lattice.Colour(k/2)][:len(domain)]
	var lost uint64
	for w, places := range domain {
		for doubtful := places &^ support[w] & twinned[w]; doubtful != 0; doubtful &= doubtful - 1 {
			v.meter.Add(twinWork)
			own := slot(w*wordBits + bits.TrailingZeros64(doubtful))
			for _, twin := range v.board.slots[v.board.vertices[own]] {
				if support[twin.word()]&twin.bit() != 0 {
					support[w] |= own.bit()
					break
				}
			}
		}
		lost |= places &^ support[w]
	}
	return lost != 0
}

// narrow keeps the places of the cell's vertex k that have support. Call loses first.
func (v *propagator) narrow(k int, domain []uint64) {
	for w, support := range v.support[k][:len(domain)] {
		domain[w] &= support
	}
}
