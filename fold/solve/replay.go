package solve

import (
	"context"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/creases"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/tiles"
	"github.com/stumper/stumper/internal/budget"
)

// Replay leads the solver's searches along the key that a problem was compiled
// from. An error means that their rules forbid a real solution, so that the problem
// would look hard only because of a fault in the solver.
func Replay(p fold.Problem, key fold.Solution) error {
	meter := budget.New(context.Background(), 0)
	s := skeleton.New(p, meter)
	if s == nil {
		return nil // no search would run on it
	}
	oracle, err := s.Key(paper.Mesh(key))
	if err != nil {
		return err
	}
	if graph := creases.NewGraph(s, creases.EveryJoint, meter); graph != nil {
		if err := creases.NewSearch(graph, nil, nil).Replay(oracle); err != nil {
			return err
		}
	}
	if faces := tiles.NewFaces(s, meter); faces != nil {
		return tiles.NewSearch(faces, nil, nil).Replay(oracle)
	}
	return nil
}
