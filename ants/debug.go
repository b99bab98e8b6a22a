package ants

import (
	"fmt"
)

// DebugEvent is an ant at an assert or a trace.
type DebugEvent struct {
	Round, Ant int
	Colour     Colour
	X, Y       int
	State      int
	Action     Action
}

func (s DebugEvent) String() string {
	line := fmt.Sprintf("source line %d", s.Action.Line)
	if s.Action.Line == 0 {
		line = fmt.Sprintf("line %d", s.State+1)
	}
	return fmt.Sprintf("round %d, %s ant %d, cell (%d, %d), state %d, %s",
		s.Round, s.Colour, s.Ant, s.X, s.Y, s.State, line)
}

// FailedAssertion is the error that ends a match at an assert.
type FailedAssertion struct{ DebugEvent }

func (f FailedAssertion) Error() string {
	condition := string(f.Action.Condition)
	if f.Action.Condition == Marker {
		condition += fmt.Sprint(" ", f.Action.Number)
	}
	return fmt.Sprintf("the assertion %s %s failed: %s", f.Action.Where, condition, f.DebugEvent)
}

func (m *Match) state(a ant) int { return int(a.step) - m.firstStep(Colour(a.colour)) }

func (m *Match) debug(id int, holds bool) {
	a := m.ants[id]
	s := DebugEvent{Round: m.round, Ant: id, Colour: Colour(a.colour), State: m.state(a)}
	s.Action = m.brains[a.colour][s.State].Action
	if s.Action.Op == Assert && holds || s.Action.Op == Trace && m.OnTrace == nil {
		return
	}
	for m.index(0, s.Y+1) <= a.at {
		s.Y++
	}
	s.X = int(a.at - m.index(0, s.Y))
	if s.Action.Op == Assert {
		m.failure = FailedAssertion{s}
	} else {
		m.OnTrace(s)
	}
}
