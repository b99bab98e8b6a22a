// Package sat is conflict-driven clause learning. Constraints are plain clauses, or a
// Theory that makes variables as it needs them and explains its conflicts, or both.
//
// For a plain formula, call NewVar, AddClause and Solve. A search with choices of its own
// hands a Guide to Search.
package sat

import "github.com/stumper/stumper/internal/budget"

// Var is a Boolean variable.
type Var int32

// Lit is a variable or its negation.
type Lit int32

// Is returns the literal that says v is true.
func (v Var) Is() Lit { return Lit(2 * v) }

// Not returns the literal that says v is false.
func (v Var) Not() Lit { return Lit(2*v + 1) }

// Var returns the variable of l.
func (l Lit) Var() Var { return Var(l >> 1) }

// Negated returns the opposite of l.
func (l Lit) Negated() Lit { return l ^ 1 }

func (l Lit) isPositive() bool { return l&1 == 0 }

// Theory is the geometry under a search. Its methods that return a bool return
// false after they have reported a conflict through Imply or Fail.
type Theory interface {
	// Place is told of each variable that becomes true.
	Place(v Var) bool
	// Remove undoes Place, last first. It is not called for a Place that failed.
	Remove(v Var)
	// Settle draws the consequences that Place left for later. It is called
	// again until it implies nothing true.
	Settle() bool
}

// Denier is a Theory that is told of false variables too, in the same way.
type Denier interface {
	Deny(v Var) bool
	Undeny(v Var)
}

// noTheory allows everything.
type noTheory struct{}

func (noTheory) Place(Var) bool { return true }
func (noTheory) Remove(Var)     {}
func (noTheory) Settle() bool   { return true }

// span locates a list of literals: in the arena of clauses if start is not
// negative, and otherwise in the theory's reasons, at ^start.
type span struct{ start, size int32 }

type variable struct {
	reason   span // the false literals that implied it; size is decided for a decision
	level    int32
	activity float32
	seen     mark
}

const decided = -1

// literalWork is the cost of putting a literal on the trail, visiting it and taking it back.
const literalWork budget.Work = 25

type levelStart struct{ trail, reasons int }

// Solver holds an assignment and the clauses learnt from its conflicts.
type Solver struct {
	// Conflicts and Restarts count those so far.
	Conflicts, Restarts int

	begun, refuted bool
	restartAt      int
	// order is nil unless the search is a plain one.
	order *order

	theory  Theory
	denier  Denier // nil unless the theory is one
	meter   *budget.Meter
	vars    []variable
	holds   []bool // by literal
	trail   []Lit
	head    int // the trail before it has been propagated and placed
	implied int // how many true variables have been put on the trail
	levels  []levelStart
	reasons []Lit
	clauses
	analysis
}

// New returns a solver without variables. The theory may be nil.
func New(theory Theory, meter *budget.Meter) *Solver {
	if theory == nil {
		theory = noTheory{}
	}
	denier, _ := theory.(Denier)
	return &Solver{
		theory: theory, denier: denier, meter: meter, analysis: analysis{bump: 1}, clauses: clauses{allowed: firstAllowance},
	}
}

// NewVar makes a variable. They are numbered from 0.
func (s *Solver) NewVar() Var {
	Push(&s.vars, variable{})
	for range 2 {
		Push(&s.holds, false)
		Push(&s.watchList, 0)
	}
	return Var(len(s.vars) - 1)
}

// Vars returns the number of variables.
func (s *Solver) Vars() int { return len(s.vars) }

// True reports whether v is assigned true.
func (s *Solver) True(v Var) bool { return s.holds[v.Is()] }

// False reports whether v is assigned false.
func (s *Solver) False(v Var) bool { return s.holds[v.Not()] }

// Activity is high for a variable that took part in recent conflicts: about 1 for each.
func (s *Solver) Activity(v Var) float32 { return s.vars[v].activity / s.bump }

// Decide assumes that v is true, unless it has a value. A clause can rule out an
// option after the theory has last settled; the next Propagate takes that up.
func (s *Solver) Decide(v Var) {
	if !s.hasValue(v) {
		s.assume(v.Is())
	}
}

// Holds reports whether l is assigned true.
func (s *Solver) Holds(l Lit) bool { return s.holds[l] }

// Suppose assumes an open literal, and calls then unless its consequences conflict. It learns
// nothing, and takes all back. It is for counting, which has no use for a search.
func (s *Solver) Suppose(l Lit, then func()) {
	level := len(s.levels)
	s.assume(l)
	if s.Propagate() {
		then()
	}
	s.backtrack(level)
}

func (s *Solver) hasValue(v Var) bool { return s.True(v) || s.False(v) }

func (s *Solver) assume(l Lit) {
	s.levels = append(s.levels, levelStart{len(s.trail), len(s.reasons)})
	s.assign(l, span{size: decided})
}

// Imply makes l hold by the clause of l and others, which must all be false. It
// returns false, with that clause as the conflict, if l is false too.
func (s *Solver) Imply(l Lit, others ...Lit) bool {
	switch {
	case s.holds[l]:
	case s.holds[l.Negated()]:
		s.conflict = append(append(s.conflict[:0], l), others...)
		return false
	default:
		s.assign(l, span{^int32(len(s.reasons)), int32(len(others))})
		s.reasons = append(s.reasons, others...)
	}
	return true
}

// Fail reports a clause whose literals are all false, and returns false.
func (s *Solver) Fail(clause ...Lit) bool {
	s.conflict = append(s.conflict[:0], clause...)
	return false
}

// failDecisions reports that the decisions in force cannot all stand.
func (s *Solver) failDecisions() {
	s.conflict = s.conflict[:0]
	for _, level := range s.levels {
		s.conflict = append(s.conflict, s.trail[level.trail].Negated())
	}
}

func (s *Solver) assign(l Lit, reason span) {
	s.holds[l] = true
	v := &s.vars[l.Var()]
	v.reason, v.level = reason, int32(len(s.levels))
	if l.isPositive() {
		s.implied++
	}
	s.trail = append(s.trail, l)
}

// Propagate draws all consequences, and returns false on a conflict. It may
// return true early if the meter runs over; calling it again carries on.
func (s *Solver) Propagate() bool {
	for settled := -1; ; {
		for ; s.head < len(s.trail); s.head++ {
			l := s.trail[s.head]
			s.meter.Add(literalWork)
			if !s.visitWatchers(l.Negated()) {
				return false
			}
			if l.isPositive() && !s.theory.Place(l.Var()) {
				return false
			}
			if s.denier != nil && !l.isPositive() && !s.denier.Deny(l.Var()) {
				return false
			}
		}
		if settled == s.implied || s.meter.Over() {
			return true
		}
		settled = s.implied
		if !s.theory.Settle() {
			return false
		}
	}
}

func (s *Solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	keep := s.levels[level]
	for i := len(s.trail) - 1; i >= keep.trail; i-- {
		l := s.trail[i]
		s.holds[l] = false
		if wasPlaced := l.isPositive() && i < s.head; wasPlaced {
			s.theory.Remove(l.Var())
		} else if s.denier != nil && i < s.head {
			s.denier.Undeny(l.Var())
		}
		if s.order != nil {
			s.order.release(l)
		}
	}
	s.trail = s.trail[:keep.trail]
	s.reasons = s.reasons[:keep.reasons]
	s.levels = s.levels[:level]
	s.head = min(s.head, keep.trail)
}

func (s *Solver) literals(at span) []Lit {
	if at.start < 0 {
		return s.reasons[^at.start:][:at.size]
	}
	return s.arena[at.start:][:at.size]
}
