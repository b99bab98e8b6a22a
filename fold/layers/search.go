package layers

import (
	"iter"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/sat"
)

// search has a variable for each pair of facets that overlap. A large pattern has tens of
// millions of constraints, so none is written down: each is found when one of its pairs gets an order.
type search struct {
	*stack
	// members are the facets to order. The others are left out, with their creases.
	members set
	meter   *budget.Meter
	sat     *sat.Solver
	// pairs is by variable, which is true if the first lies over the second.
	pairs [][2]int32
	// literals says that a lies over b at rows[a]+ranks[b], which count only members.
	literals    []sat.Lit
	rows, ranks []int
	// above and below have, for each facet, those whose order with it has been placed.
	above, below []set
	// blamed has the facets of the rules that were broken so far.
	blamed  set
	scratch set
}

// The costs of making a variable, of placing an order, and of looking at one rule.
const pairWork, placeWork, ruleWork budget.Work = 60, 100, 8

func newSearch(t *stack, members set, meter *budget.Meter) *search {
	n, size := len(t.facets), members.size()
	s := &search{
		stack: t, members: members, meter: meter,
		literals: make([]sat.Lit, size*size), rows: make([]int, n), ranks: make([]int, n),
		above: newSets(n, n), below: newSets(n, n), blamed: newSet(n), scratch: newSet(n),
	}
	s.sat = sat.New(s, meter)
	for rank, f := range members.list() {
		s.rows[f], s.ranks[f] = rank*size, rank
	}
	for a := range members.all {
		for b := range s.scratch.intersect(t.overlaps[a], members).all {
			if a < b {
				v := s.sat.NewVar()
				s.pairs = append(s.pairs, [2]int32{int32(a), int32(b)})
				s.literals[s.rows[a]+s.ranks[b]] = v.Is()
				s.literals[s.rows[b]+s.ranks[a]] = v.Not()
			}
		}
	}
	meter.Add(pairWork*budget.Work(len(s.pairs)) + budget.Work(n*words(n)))
	s.keepSigns()
	return s
}

// over returns the literal that a lies over b. The two must overlap.
func (s *search) over(a, b int) sat.Lit { return s.literals[s.rows[a]+s.ranks[b]] }

func (s *search) isWhole(c crease) bool { return s.members.has(c.up) && s.members.has(c.down) }

func (s *search) keepSigns() {
	for _, c := range s.creases {
		if !s.isWhole(c) || c.sign != Valley && c.sign != Mountain {
			continue
		}
		wanted := s.over(c.down, c.up)
		if c.sign == Mountain {
			wanted = wanted.Negated()
		}
		if s.sat.Holds(wanted.Negated()) { // one crease, in two parts of unlike signs
			s.blame(c.up, c.down)
		}
		s.sat.AddClause(wanted)
	}
}

func (s *search) solve() sat.Outcome { return s.sat.Solve() }

func (s *search) pair(v sat.Var) (first, second int) { return int(s.pairs[v][0]), int(s.pairs[v][1]) }

// Place implements sat.Theory.
func (s *search) Place(v sat.Var) bool { return s.lay(s.pair(v)) }

// Deny implements sat.Denier.
func (s *search) Deny(v sat.Var) bool {
	first, second := s.pair(v)
	return s.lay(second, first)
}

// Remove implements sat.Theory.
func (s *search) Remove(v sat.Var) { s.lift(s.pair(v)) }

// Undeny implements sat.Denier.
func (s *search) Undeny(v sat.Var) {
	first, second := s.pair(v)
	s.lift(second, first)
}

// Settle implements sat.Theory.
func (*search) Settle() bool { return true }

// lay draws the consequences of a lying over b.
func (s *search) lay(a, b int) bool {
	s.meter.Add(placeWork + budget.Work(4*len(s.scratch)))
	if !s.keepCreases(a, b) || !s.keepFromCycles(a, b) {
		return false
	}
	s.below[a].add(b)
	s.above[b].add(a)
	return true
}

func (s *search) lift(a, b int) {
	s.below[a].drop(b)
	s.above[b].drop(a)
}

func (s *search) blame(facets ...int) bool {
	for _, f := range facets {
		s.blamed.add(f)
	}
	return false
}

// keepFromCycles puts a over what b lies over, and b under what a lies under, where the three share area.
func (s *search) keepFromCycles(a, b int) bool {
	for i := range s.scratch {
		s.scratch[i] = s.below[b][i] & s.overlaps[a][i] &^ s.below[a][i]
	}
	for c := range s.scratch.all {
		if !s.chain(a, b, c) {
			return false
		}
	}
	for i := range s.scratch {
		s.scratch[i] = s.above[a][i] & s.overlaps[b][i] &^ s.above[b][i]
	}
	for c := range s.scratch.all {
		if !s.chain(c, a, b) {
			return false
		}
	}
	return true
}

func (s *search) chain(top, middle, bottom int) bool {
	s.meter.Add(ruleWork)
	wanted := s.over(top, bottom)
	if s.sat.Holds(wanted) || !s.shareArea(top, middle, bottom) {
		return true
	}
	return s.sat.Imply(wanted, s.over(middle, top), s.over(bottom, middle)) || s.blame(top, middle, bottom)
}

// keepCreases applies both rules of creases to a pair.
func (s *search) keepCreases(a, b int) bool {
	for same, c := range s.pierces(a, b) {
		if !s.sat.Imply(same, s.over(b, a)) {
			return s.blame(a, b, c)
		}
	}
	for c, d := range s.nests(a, b) {
		if !s.keepEven(s.over(a, b), s.over(c, b), s.over(a, d), s.over(c, d)) {
			return s.blame(a, b, c, d)
		}
	}
	return true
}

// pierces yields each literal that must agree with a over b, as a crease of one runs through the other,
// and the facet across that crease.
func (s *search) pierces(a, b int) iter.Seq2[sat.Lit, int] {
	return func(yield func(sat.Lit, int) bool) {
		for _, e := range s.facets[a].creases {
			if c := s.creases[e].other(a); s.pierced[e].has(b) && s.members.has(c) && !yield(s.over(c, b), c) {
				return
			}
		}
		for _, e := range s.facets[b].creases {
			if d := s.creases[e].other(b); s.pierced[e].has(a) && s.members.has(d) && !yield(s.over(a, d), d) {
				return
			}
		}
	}
}

// nests yields the facets across a crease of a, and across one of b that lies along it.
func (s *search) nests(a, b int) iter.Seq2[int, int] {
	return func(yield func(c, d int) bool) {
		for _, e := range s.facets[a].creases {
			for _, f := range s.facets[b].creases {
				if !s.alongside[e].has(f) {
					continue
				}
				s.meter.Add(ruleWork)
				if c, d := s.creases[e].other(a), s.creases[f].other(b); s.members.has(c) && s.members.has(d) && !yield(c, d) {
					return
				}
			}
		}
	}
}

// keepEven makes an even number of four literals hold, once three are known.
func (s *search) keepEven(lits ...sat.Lit) bool {
	const none = -1
	open, isOdd := none, false
	for i, l := range lits {
		switch {
		case s.sat.Holds(l):
			lits[i], isOdd = l.Negated(), !isOdd
		case s.sat.Holds(l.Negated()):
		case open != none:
			return true
		default:
			open = i
		}
	}
	// All but the open one are false by now.
	if open == none {
		return !isOdd || s.sat.Fail(lits...)
	}
	wanted := lits[open]
	if !isOdd {
		wanted = wanted.Negated()
	}
	return s.sat.Imply(wanted, slices.Delete(lits, open, open+1)...)
}
