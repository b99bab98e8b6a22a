package kind

import (
	"context"
	"math/rand/v2"
)

// Prober stands in for a Designer where puzzles come from outside programs. It learns from every probe, and its
// efforts are times, so only its plain draws repeat. If it is a Solver too, it has one Ladder, which it gives for
// a nil problem.
type Prober interface {
	// Probe makes one candidate and, unless the Aim is for a plain draw, runs the solver on it once. The candidate
	// has a checked key if it is not rejected. An error is the puzzle's own failure.
	Probe(context.Context, Aim, *rand.Rand) (Probe, error)
}

// Aim is the effort that a probe should cost the solver.
type Aim struct {
	// Most is zero for no bound. If Least is zero too, any plain draw will do.
	Least, Most Steps
	// Samples says that rejected candidates are wanted too, with checked keys.
	Samples bool
	// Slot is the number of the puzzle in its corpus.
	Slot int
}

// IsPlain reports whether any draw will do.
func (a Aim) IsPlain() bool { return a.Least == 0 && a.Most == 0 }

// Probe is a candidate, and what one run of the solver has shown.
type Probe struct {
	// Puzzle has no Problem if there is no checked key.
	Puzzle
	// Rejection is TooEasy, TooHard, NotAllowed, NoKey or empty.
	Rejection Rejection
	// Steps is the effort of the run. IsSolved is false if that was stopped.
	Steps    Steps
	IsSolved bool
}

// Why a candidate was dropped, for kinds of every sort.
const (
	TooEasy Rejection = "solved too soon"
	TooHard Rejection = "too hard for the level"
	// NotAllowed is for a problem that the validator refuses, and NoKey for one that the solver found no key to.
	NotAllowed Rejection = "not allowed"
	NoKey      Rejection = "no key"
)
