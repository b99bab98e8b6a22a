package solve

import (
	"context"
	"errors"
	"fmt"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

// Replay leads the solver's searches along the key that a problem was compiled
// from. An error means that their rules forbid a real solution, so that the problem
// would look hard only because of a fault in the solver.
func Replay(p fold.Problem, key fold.Solution) error {
	if len(p.Silhouette) == 0 || len(key.Facets) == 0 {
		return errors.New("there is nothing to replay: the problem or the key is empty")
	}
	return replayWith(p, key, only(Skeleton))
}

func replayWith(p fold.Problem, key fold.Solution, members []member) error {
	j := job{task: &task.Task{Problem: p}, meter: budget.New(context.Background(), 0)}
	j.skeleton = skeleton.New(p, j.meter)
	if j.skeleton == nil {
		return nil // no search would run on it
	}
	oracle, err := j.skeleton.Key(paper.Mesh(key))
	if err != nil {
		return err
	}
	for _, m := range members {
		if m.partial {
			continue
		}
		switch search := m.start(&j).(type) {
		case nil: // it does not apply
		case task.Replayer:
			if err := search.Replay(oracle); err != nil {
				return err
			}
		default:
			return fmt.Errorf("the strategy %s can replay no key, and is not marked as partial", m.name)
		}
	}
	return nil
}
