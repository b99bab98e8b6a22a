package solve

import (
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

// running is a member of the portfolio within one job.
type running struct {
	member
	strategy task.Strategy
	spent    budget.Steps
}

func (r *running) due() float64 { return float64(r.spent) / r.share }

// ending is how a job ended. Without a winner, it ran out of budget or of strategies.
type ending struct {
	winner  Strategy
	refuted bool
}

// run gives each turn to the member that is furthest behind its share. Turns grow
// with what a member has spent.
func (j *job) run(members []member, first bool) (end ending) {
	var all []running
	for _, m := range members {
		if m.needs == aSkeleton && j.skeleton != nil || m.needs == firstJob && first || m.needs == everyJob {
			all = append(all, running{member: m})
		}
	}
	begun := j.meter.Used()
	for len(all) > 0 && !j.meter.Over() {
		next := 0
		for i := range all {
			if all[i].wait <= j.meter.Used()-begun && all[i].due() < all[next].due() {
				next = i
			}
		}
		switch r := &all[next]; j.turn(r) {
		case task.Solved:
			return ending{winner: r.name}
		case task.Exhausted:
			end.refuted = end.refuted || r.name == complete && r.strategy != nil
			all = slices.Delete(all, next, next+1)
		case task.Unfinished:
		}
	}
	return end
}

func (j *job) turn(r *running) task.Outcome {
	before, outcome := j.meter.Used(), task.Exhausted
	if r.strategy == nil {
		r.strategy = r.start(j)
	}
	if r.strategy != nil {
		j.meter.Within(r.spent/4+budget.Millisecond, func() { outcome = r.strategy.Run() })
	}
	r.spent += j.meter.Used() - before
	return outcome
}
