// Package tiles searches for a tiling of the paper by the faces of the skeleton.
//
// Across each edge of a placed face lies the next face, flat, or the same face,
// folded back. Faces may not overlap, and those that repeat may take no more area
// than the silhouette leaves over. Conflicts are learnt as clauses. This beats the
// search for creases where faces are few and alike, as on a coarse grid. It trusts
// floats in close calls, and leaves problems with tiny faces to that search.
package tiles

import (
	"math/rand/v2"

	"github.com/stumper/stumper/fold/solve/internal/pins"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/sat"
)

const (
	// maxVars bounds memory: past it, a search forgets everything and starts again.
	maxVars     = 300_000
	maxTiles    = 4000
	restartUnit = 8 // conflicts
)

// Search is a search for a tiling of the paper.
type Search struct {
	*Faces
	task  *task.Task
	rng   *rand.Rand
	sat   *sat.Solver
	board *pins.Board

	parts    []int32 // by variable: a tile, or ^pin
	tiles    []tile
	tilePins []int32
	links    []link
	roots    []int32
	table    sat.Table

	placed  []placedTile
	serial  uint32
	settled int     // how many placed tiles have been looked at once
	uses    []int32 // by face
	spare   float64 // the area of the paper less that of the silhouette
	forced  bool

	restarts, restartAt int
	clause              []sat.Lit
	outline             []complex128
}

// NewSearch returns a search that has not begun.
func NewSearch(f *Faces, t *task.Task, rng *rand.Rand) *Search {
	return &Search{Faces: f, task: t, rng: rng}
}

func (s *Search) reset() {
	*s = Search{Faces: s.Faces, task: s.task, rng: s.rng, restarts: s.restarts}
	s.sat = sat.New(s, s.meter)
	s.board = pins.NewBoard(s.metric, s.sat, s.meter)
	s.uses, s.spare = make([]int32, len(s.faces)), 1-s.Area
	s.addRoots()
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
		case len(s.placed) > maxTiles:
			s.sat.FailDecisions()
		case s.decide():
			continue
		case len(s.placed) > 0 && s.task.Offer(s.mesh(), s.meter):
			return task.Solved
		default:
			s.sat.FailDecisions()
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
}
