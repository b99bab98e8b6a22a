package kind

import (
	"context"
	"math/rand/v2"
	"sync"

	"github.com/stumper/stumper/internal/budget"
)

// Race runs a search on each job of an effort, with seeds of their own, until one is
// exact or has tried everything. It returns the best attempt, with the steps of all.
func Race(ctx context.Context, e Effort, search func(*budget.Meter, *rand.Rand) Attempt) Attempt {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	attempts := make([]Attempt, max(e.Jobs, 1))
	run := func(job int) {
		meter := budget.New(ctx, e.Steps)
		a := search(meter, rand.New(rand.NewPCG(e.Seed, uint64(job))))
		if a.Steps = meter.Used(); a.Verdict.Exact || a.Refuted {
			stop()
		}
		attempts[job] = a
	}
	var others sync.WaitGroup
	for job := 1; job < len(attempts); job++ {
		others.Go(func() { run(job) })
	}
	run(0)
	others.Wait()
	best, steps := attempts[0], budget.Steps(0)
	for _, a := range attempts {
		if steps += a.Steps; a.Verdict.Exact || !best.Verdict.Exact && (a.Refuted || !best.Refuted && a.Rank > best.Rank) {
			best = a
		}
	}
	best.Steps = steps
	return best
}
