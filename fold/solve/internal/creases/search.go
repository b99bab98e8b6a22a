// Package creases searches for a crease pattern that folds onto the skeleton.
//
// It lifts the skeleton's edges onto the paper, starting from a corner of the
// paper. Each crease asks for a facet's corner on both sides at both ends, and each
// corner brings the next crease. When nothing is asked for and no creases cross,
// the paper folds flat. Conflicts are learnt as clauses.
//
// With EveryJoint it is complete: if it is exhausted, no folding within the size limit has its creases on
// the skeleton. The worst case is exponential in the edges. Each step tests a new crease against those
// placed, which is linear in them.
package creases

import (
	"math/rand/v2"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/pins"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/sat"
)

const (
	// maxVars keeps a search within about 200 MB.
	maxVars = 200_000
	// restartUnit was fitted with the weights in decide.go.
	restartUnit = 11
	// warmConflicts is how long a search makes do with small tables of fans. Most problems
	// fall sooner than the full ones take to build.
	warmConflicts = 300
	// sizeMargin allows for what shrinking saves of a pattern's estimated size.
	sizeMargin = 1.25
)

// Search is a search of one graph for a pattern.
type Search struct {
	*Graph
	task *task.Task
	rng  *rand.Rand
	// hints may be nil, and so may hint, which is the one being followed.
	hints *skeleton.Hints
	hint  *skeleton.Hint
	sat   *sat.Solver
	// symmetry is nil unless one is assumed.
	symmetry *Symmetry

	parts   []part
	nodes   []node
	creases []crease
	corners []corner
	options []option
	roots   []int32

	creaseTable, cornerTable sat.Table

	// progress has one for each root, and current is the one being followed. visit counts the choices of one.
	progress []rootProgress
	current  *rootProgress
	visit    uint32

	placement
	board       *pins.Board
	exacts      exacts
	ignoresSize bool // no pattern is too large
	clause      []sat.Lit
	forced      bool
}

// NewSearch returns a search that has not begun.
func NewSearch(g *Graph, t *task.Task, hints *skeleton.Hints, rng *rand.Rand) *Search {
	s := &Search{Graph: g, task: t, hints: hints, rng: rng}
	s.sat = sat.New(s, s.meter)
	return s
}

// Begin implements sat.Guide.
func (s *Search) Begin() {
	leads := s.progress
	*s = Search{Graph: s.Graph, task: s.task, hints: s.hints, rng: s.rng, sat: s.sat, symmetry: s.symmetry}
	s.exacts = newExacts()
	s.uses, s.bareRims = make([]int32, len(s.rays)/2), s.rims
	s.board = pins.NewBoard(s.metric, s.sat, s.meter)
	s.addRoots()
	// What the roots have explained outlasts the variables of their patterns.
	s.progress = make([]rootProgress, len(s.roots))
	for i, l := range leads[:min(len(leads), len(s.roots))] {
		s.progress[i] = rootProgress{explained: l.explained, visits: l.visits}
	}
}

// Run implements task.Strategy.
func (s *Search) Run() task.Outcome {
	return s.sat.Search(s, sat.Limits{RestartUnit: restartUnit, MaxVars: maxVars})
}

// Choose implements sat.Guide.
func (s *Search) Choose() sat.Choice {
	switch {
	case s.oversize():
		return sat.Refused
	case s.decide():
		return sat.Decided
	case s.solves():
		return sat.Accepted
	}
	return sat.Refused
}

// Restarted implements sat.Guide.
func (s *Search) Restarted() {
	if s.sat.Conflicts > warmConflicts {
		s.fanStates = fullFanStates
	}
}

// oversize guesses that the pattern has outgrown the size limit.
func (s *Search) oversize() bool {
	return !s.ignoresSize && float64(s.quarterBytes)/4 > sizeMargin*paper.SizeLimit
}

// solves offers a pattern that asks for no more decisions.
func (s *Search) solves() bool {
	coversOutline := len(s.placedCreases) > 0 && s.bareRims == 0
	return coversOutline && s.task.Offer(s.mesh(s.facets()), s.meter)
}
