package box

import (
	"math/bits"
	"math/rand/v2"

	"github.com/stumper/stumper/internal/budget"
)

// search fills the empty cells of a packer by depth-first branch and bound. An item
// is worth its cells plus a bonus; a bonus above the box's area puts items before cells.
//
// It branches on the first empty cell: each form that fits there, or a hole. It misses no packing that is
// worth the target, and is exponential in the items.
type search struct {
	*packer
	bonus int
	// target is the least worth that is of interest. It rises past each packing found.
	target int
	// rng, if set, varies the order of the forms.
	rng *rand.Rand
	// found is called for each packing worth the target, and returns whether to go on.
	found func(moves []move, worth int) bool

	moves    []move
	smallest int
	work     budget.Work
}

// run returns false if it was cut short. It leaves the packer as it was.
func (s *search) run() bool {
	empty, stock := 0, 0
	for _, word := range s.board {
		empty += bits.OnesCount64(^word)
	}
	s.smallest = s.Area()
	for _, g := range s.groups {
		if g.left > 0 && g.first < g.last {
			stock, s.smallest = stock+g.left*(g.size+s.bonus), min(s.smallest, g.size)
		}
	}
	s.work = budget.Work(nodeWork + wordWork*s.words*min(len(s.tables), 6))
	return s.fill(0, 0, empty, stock)
}

// fill has worth so far, empty cells from the given bit on, and stock left to place.
func (s *search) fill(from, worth, empty, stock int) bool {
	if worth >= s.target && !s.found(s.moves, worth) {
		return false
	}
	// Each turn of the loop gives one more cell up as a hole.
	at := s.firstEmpty(from)
	for ; at < s.end && worth+s.bound(empty, stock) >= s.target; at, empty = s.firstEmpty(at+1), empty-1 {
		if !s.meter.Spend(s.work) {
			return false
		}
		start, turn := 0, 0
		if s.rng != nil {
			r := s.rng.Uint32()
			start, turn = int(r>>6)%s.words, int(r&63)
		}
		for w := range s.words {
			word := (start + w) % s.words
			for set := bits.RotateLeft64(s.fitting(at, word), -turn); set != 0; set &= set - 1 {
				m := move{64*word + (bits.TrailingZeros64(set)+turn)&63, at}
				if !s.fits(m) {
					continue
				}
				size := len(s.forms[m.form].offsets)
				s.toggle(m, -1)
				s.moves = append(s.moves, m)
				goOn := s.fill(at+1, worth+size+s.bonus, empty-size, stock-size-s.bonus)
				s.moves = s.moves[:len(s.moves)-1]
				s.toggle(m, 1)
				if !goOn {
					return false
				}
			}
		}
	}
	return true
}

func (s *search) bound(empty, stock int) int {
	if s.bonus > 0 {
		empty += empty / s.smallest * s.bonus
	}
	return min(empty, stock)
}
