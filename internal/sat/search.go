package sat

import "github.com/stumper/stumper/internal/budget"

// Guide makes the decisions of a search.
type Guide interface {
	// Begin makes the first variables of an empty solver. It is called at the start, and
	// whenever the solver has forgotten everything.
	Begin()
	// Choose is called when all consequences have been drawn without a conflict.
	Choose() Choice
	// Restarted is called after every decision has been taken back.
	Restarted()
}

// Choice is what a guide did with its turn.
type Choice uint8

const (
	// Decided means that the search goes on, usually after a call of Decide.
	Decided Choice = iota
	// Accepted means that the assignment is a solution.
	Accepted
	// Refused means that the decisions in force cannot all stand.
	Refused
)

// Outcome is how a search ended.
type Outcome uint8

const (
	// Unfinished means that the meter ran over. Another call carries on.
	Unfinished Outcome = iota
	// Satisfied means that the guide accepted the assignment, which stays in place.
	Satisfied
	// Unsatisfiable means that it accepts none.
	Unsatisfiable
)

// Limits shape a search.
type Limits struct {
	// RestartUnit is the conflicts of the shortest run between restarts.
	RestartUnit int
	// MaxVars, unless it is zero, bounds memory: past it, the solver forgets all variables
	// and clauses at its next restart.
	MaxVars int
}

// Search decides, propagates and learns until there is an outcome.
//
// It returns Unfinished when the meter runs over, and a later call carries on. It is complete unless
// MaxVars makes it forget, and exponential in the variables at worst.
func (s *Solver) Search(g Guide, limits Limits) Outcome {
	if !s.begun {
		s.begun = true
		g.Begin()
	}
	for !s.refuted && !s.meter.Over() {
		if !s.Propagate() {
			s.refuted = !s.learn()
			continue
		}
		if s.meter.Over() { // so propagation may have stopped short
			break
		}
		if s.Conflicts >= s.restartAt {
			s.restart(g, limits)
			continue
		}
		switch g.Choose() {
		case Accepted:
			return Satisfied
		case Refused:
			s.failDecisions()
			s.refuted = !s.learn()
		case Decided:
		}
	}
	if s.refuted {
		return Unsatisfiable
	}
	return Unfinished
}

// RestartAfter sets how many more conflicts the current run may have.
func (s *Solver) RestartAfter(conflicts int) { s.restartAt = s.Conflicts + conflicts }

// restart takes back every decision. Runs have the lengths of the Luby schedule.
func (s *Solver) restart(g Guide, limits Limits) {
	if limits.MaxVars > 0 && s.Vars() > limits.MaxVars {
		restarts := s.Restarts
		*s = *New(s.theory, s.meter)
		s.Restarts, s.begun = restarts, true
		g.Begin()
	}
	s.backtrack(0)
	if len(s.learnt) > s.allowed {
		s.forget()
	}
	s.Restarts++
	s.RestartAfter(limits.RestartUnit * budget.Luby(s.Restarts))
	g.Restarted()
}
