// Package tiles searches for a tiling of the paper by the faces of the skeleton.
//
// Across each edge of a placed face lies the next face, flat, or the same face,
// folded back. Faces may not overlap, and those that repeat may take no more area
// than the silhouette leaves over. Conflicts are learnt as clauses. This beats the
// search for creases where faces are few and alike, as on a coarse grid. It trusts
// floats in close calls, and leaves problems with tiny faces to that search.
//
// The worst case is exponential in the faces. Placing a tile is linear in the tiles placed.
package tiles

import (
	"math/rand/v2"

	"github.com/stumper/stumper/fold/solve/internal/pins"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/sat"
)

const (
	// maxVars bounds memory, as a search never frees a variable.
	maxVars = 300_000
	// maxTiles is past any tiling that shrinks to the size limit in practice.
	maxTiles = 4000
	// restartUnit was fitted with the weights in decide.go.
	restartUnit = 8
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

	clause  []sat.Lit
	outline []complex128
}

// NewSearch returns a search that has not begun.
func NewSearch(f *Faces, t *task.Task, rng *rand.Rand) *Search {
	s := &Search{Faces: f, task: t, rng: rng}
	s.sat = sat.New(s, s.meter)
	return s
}

// Begin implements sat.Guide.
func (s *Search) Begin() {
	*s = Search{Faces: s.Faces, task: s.task, rng: s.rng, sat: s.sat}
	s.board = pins.NewBoard(s.metric, s.sat, s.meter)
	s.uses, s.spare = make([]int32, len(s.faces)), 1-s.Area
	s.addRoots()
}

// Run implements task.Strategy.
func (s *Search) Run() task.Outcome {
	return s.sat.Search(s, sat.Limits{RestartUnit: restartUnit, MaxVars: maxVars})
}

// Choose implements sat.Guide.
func (s *Search) Choose() sat.Choice {
	switch {
	case len(s.placed) > maxTiles:
		return sat.Refused
	case s.decide():
		return sat.Decided
	case len(s.placed) > 0 && s.task.Offer(s.mesh(), s.meter):
		return sat.Accepted
	}
	return sat.Refused
}

// Restarted implements sat.Guide.
func (*Search) Restarted() {}
