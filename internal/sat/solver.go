// Package sat is conflict-driven clause learning for searches whose variables are
// made as they are needed and whose constraints are geometry, not stored clauses.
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

func (l Lit) negated() Lit { return l ^ 1 }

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

// span locates a list of literals: in the learnt clauses if start is not
// negative, and otherwise in the theory's reasons, at ^start.
type span struct{ start, size int32 }

type variable struct {
	reason   span // the false literals that implied it; size is decided for a decision
	level    int32
	activity float32
	seen     mark
}

const decided = -1

type levelStart struct{ trail, reasons int }

// Solver holds an assignment and the clauses learnt from its conflicts.
type Solver struct {
	// Conflicts counts the conflicts so far.
	Conflicts int

	theory  Theory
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

// New returns a solver without variables.
func New(theory Theory, meter *budget.Meter) *Solver {
	return &Solver{theory: theory, meter: meter, analysis: analysis{bump: 1}, clauses: clauses{allowed: firstAllowance}}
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
	if s.True(v) || s.False(v) {
		return
	}
	s.levels = append(s.levels, levelStart{len(s.trail), len(s.reasons)})
	s.assign(v.Is(), span{size: decided})
}

// Imply makes l hold by the clause of l and others, which must all be false. It
// returns false, with that clause as the conflict, if l is false too.
func (s *Solver) Imply(l Lit, others ...Lit) bool {
	switch {
	case s.holds[l]:
	case s.holds[l.negated()]:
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

// FailDecisions reports that the decisions in force cannot all stand.
func (s *Solver) FailDecisions() {
	s.conflict = s.conflict[:0]
	for _, level := range s.levels {
		s.conflict = append(s.conflict, s.trail[level.trail].negated())
	}
}

func (s *Solver) assign(l Lit, reason span) {
	s.holds[l] = true
	v := &s.vars[l.Var()]
	v.reason, v.level = reason, int32(len(s.levels))
	if l&1 == 0 {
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
			s.meter.Add(25)
			if !s.visitWatchers(l.negated()) || l&1 == 0 && !s.theory.Place(l.Var()) {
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

// Restart takes back every decision, and keeps what was learnt.
func (s *Solver) Restart() {
	s.backtrack(0)
	if len(s.learnt) > s.allowed {
		s.forget()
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
		if l&1 == 0 && i < s.head {
			s.theory.Remove(l.Var())
		}
	}
	s.trail, s.reasons, s.levels = s.trail[:keep.trail], s.reasons[:keep.reasons], s.levels[:level]
	s.head = min(s.head, keep.trail)
}

func (s *Solver) literals(at span) []Lit {
	if at.start < 0 {
		return s.reasons[^at.start:][:at.size]
	}
	return s.arena[at.start:][:at.size]
}
