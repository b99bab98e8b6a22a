// Package creases searches for a crease pattern that folds onto the skeleton.
//
// It lifts the skeleton's edges onto the paper, starting from a corner of the
// paper. Each crease asks for a facet's corner on both sides at both ends, and each
// corner brings the next crease. When nothing is asked for and no creases cross,
// the paper folds flat. Conflicts are learnt as clauses.
package creases

import (
	"math/rand/v2"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/pins"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/sat"
)

// maxVars bounds memory: past it, a search forgets everything and starts again.
const maxVars = 200_000

// restartUnit is the conflicts of the shortest run between restarts.
const restartUnit = 11

// Search is a search of one graph for a pattern.
type Search struct {
	*Graph
	task *task.Task
	rng  *rand.Rand
	sat  *sat.Solver

	parts   []part
	nodes   []node
	creases []crease
	corners []corner
	options []option
	roots   []int32

	creaseTable, cornerTable sat.Table

	// leads has one for each root, and lead is the one being followed. visit counts the choices of one.
	leads []lead
	lead  *lead
	visit uint32

	placement
	board     *pins.Board
	exacts    exacts
	patient   bool // no pattern is too large
	restarts  int
	restartAt int
	clause    []sat.Lit
	forced    bool
}

// NewSearch returns a search that has not begun.
func NewSearch(g *Graph, t *task.Task, rng *rand.Rand) *Search {
	return &Search{Graph: g, task: t, rng: rng}
}

func (s *Search) reset() {
	leads := s.leads
	*s = Search{Graph: s.Graph, task: s.task, rng: s.rng, restarts: s.restarts}
	s.sat, s.exacts = sat.New(s, s.meter), newExacts()
	s.uses, s.bareRims = make([]int32, len(s.rays)/2), s.rims
	s.board = pins.NewBoard(s.metric, s.sat, s.meter)
	s.addRoots()
	// What the leads have explained outlasts the variables of their patterns.
	s.leads = make([]lead, len(s.roots))
	for i, l := range leads[:min(len(leads), len(s.roots))] {
		s.leads[i] = lead{explained: l.explained, visits: l.visits}
	}
}

// Run implements task.Strategy.
func (s *Search) Run() task.Outcome {
	if s.sat == nil {
		s.reset()
	}
	for !s.meter.Over() {
		switch {
		case !s.sat.Propagate():
		case s.meter.Over():
			continue
		case s.sat.Conflicts >= s.restartAt:
			s.restart()
			continue
		case s.oversize():
			s.sat.FailDecisions()
		case s.decide():
			continue
		case s.finish():
			return task.Solved
		}
		if !s.sat.Learn() {
			return task.Exhausted
		}
	}
	return task.Unfinished
}

func (s *Search) restart() {
	if s.sat.Vars() > maxVars {
		s.reset()
	}
	s.sat.Restart()
	s.restarts++
	s.restartAt = s.sat.Conflicts + restartUnit*budget.Luby(s.restarts)
	if s.sat.Conflicts > 300 {
		s.fanStates = fullFanStates
	}
}

// oversize guesses that the pattern has outgrown the size limit.
func (s *Search) oversize() bool {
	return !s.patient && float64(s.quarterBytes)/4 > 1.25*paper.SizeLimit
}

// finish is called when no decision is left to make. It reports whether the
// pattern solves the problem, and leaves a conflict if not.
func (s *Search) finish() bool {
	if len(s.placedCreases) > 0 && s.bareRims == 0 && s.task.Offer(s.mesh(s.facets()), s.meter) {
		return true
	}
	s.sat.FailDecisions()
	return false
}
