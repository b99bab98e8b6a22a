// Package race runs a search on several cores at once.
package race

import (
	"context"
	"math/rand/v2"
	"sync"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

// Run runs a search on each job of an effort, with seeds of their own, until one is
// exact or has tried everything. It returns the best attempt, with the steps of all.
func Run(ctx context.Context, e kind.Effort, search func(*budget.Meter, *rand.Rand) kind.Attempt) kind.Attempt {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	attempts := make([]kind.Attempt, max(e.Jobs, 1))
	run := func(job int) {
		meter := budget.New(ctx, e.Steps)
		a := search(meter, rand.New(rand.NewPCG(e.Seed, uint64(job))))
		a.Steps = meter.Used()
		if isFinal(a) {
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
	best, steps := attempts[0], kind.Steps(0)
	for _, a := range attempts {
		steps += a.Steps
		if beats(a, best) {
			best = a
		}
	}
	best.Steps = steps
	return best
}

// isFinal reports whether no other job can do better.
func isFinal(a kind.Attempt) bool { return a.Verdict.Exact || a.Refuted }

func beats(a, b kind.Attempt) bool {
	if isFinal(a) != isFinal(b) {
		return isFinal(a)
	}
	return a.Verdict.Compare(b.Verdict) > 0
}
