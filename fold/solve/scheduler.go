package solve

import (
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

// scheduler shares a meter among strategies, and is one itself. Each turn goes to the one
// that is furthest behind its share.
//
// It stops when one succeeds, when all are exhausted, or with the meter. Choosing a turn is linear in the
// strategies, and the turns grow geometrically, so there are few.
type scheduler struct {
	meter *budget.Meter
	// firstTurn is the length of a strategy's first turn. Later ones add a quarter of what
	// it has spent, so that switching costs little and no strategy overshoots by much.
	firstTurn budget.Steps
	// initialSpent counts as spent by each from the start. With it, the shares decide the order
	// of the first turns too.
	initialSpent budget.Steps
	// begun is where the meter stood when waiting began.
	begun   budget.Steps
	entries []entry

	// winner is the one that solved the problem, and exhausted are those that ran and gave up.
	winner    Strategy
	exhausted []Strategy
}

// entry is a strategy's place in a scheduler.
type entry struct {
	name  Strategy
	share float64
	// wait is how long it sits out at the start, unless it is the first that is left.
	wait budget.Steps
	// start makes the strategy at its first turn. It returns nil if it does not apply.
	start    func() task.Strategy
	strategy task.Strategy
	spent    budget.Steps
}

// Run implements task.Strategy.
func (r *scheduler) Run() task.Outcome {
	for len(r.entries) > 0 {
		if r.meter.Over() {
			return task.Unfinished
		}
		next := r.furthestBehind()
		s := &r.entries[next]
		switch r.turn(s) {
		case task.Solved:
			r.winner = s.name
			return task.Solved
		case task.Exhausted:
			if s.strategy != nil {
				r.exhausted = append(r.exhausted, s.name)
			}
			r.entries = slices.Delete(r.entries, next, next+1)
		case task.Unfinished:
		}
	}
	return task.Exhausted
}

func (r *scheduler) furthestBehind() int {
	served := func(i int) float64 {
		e := &r.entries[i]
		share := e.share
		if rated, isRated := e.strategy.(task.SelfRating); isRated {
			share *= rated.ShareFactor()
		}
		return float64(e.spent+r.initialSpent) / share
	}
	next := 0
	for i := range r.entries {
		hasWaited := r.entries[i].wait <= r.meter.Used()-r.begun
		if hasWaited && served(i) < served(next) {
			next = i
		}
	}
	return next
}

func (r *scheduler) turn(s *entry) task.Outcome {
	before, outcome := r.meter.Used(), task.Exhausted
	if s.strategy == nil {
		s.strategy = s.start()
	}
	if s.strategy != nil {
		r.meter.Within(r.firstTurn+s.spent/4, func() { outcome = s.strategy.Run() })
	}
	s.spent += r.meter.Used() - before
	return outcome
}
