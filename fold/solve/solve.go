// Package solve is the bundled origami solver. It runs a portfolio of strategies on
// one budget, and every answer passes the exact judge before it is returned.
package solve

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/fold/solve/internal/wrap"
	"github.com/stumper/stumper/internal/budget"
)

// Steps measures effort without a clock. A step takes about a microsecond. What
// a problem costs in steps may change between versions.
type Steps = budget.Steps

// Strategy names a method of the solver, for people to read. The names may change
// between versions.
type Strategy string

// Options adjust a search. The zero value searches on one core until it succeeds
// or its context ends.
type Options struct {
	// Seed and Steps, with one job, give the same run every time.
	Seed uint64
	// Steps limits the effort of each job. Zero is no limit.
	Steps Steps
	// Jobs is the number of cores to use.
	Jobs int
	// ExactOnly skips the work on an approximate answer.
	ExactOnly bool
	// MaxSize, if set, keeps solutions to fewer bytes than the contest does. Only
	// spreading works to get under it.
	MaxSize int
	// ExtraSize lets the search stop at a folding that is so many bytes past the contest's limit. That is no
	// solution, but shows that one is near: see Result.Oversize. It has no effect with MaxSize.
	ExtraSize int
	// Only, if set, runs one of the Strategies alone. An unknown name is an error.
	Only Strategy
}

// Result is the best that a search found.
type Result struct {
	// Solution is valid, unless ExactOnly was set and no exact one was found, or the
	// problem is not valid. The Reason of Verdict says if it is that.
	Solution fold.Solution
	Verdict  fold.Verdict
	// Strategy is the one that found an exact solution, if any did.
	Strategy Strategy
	// Refuted says that no folding has its creases on the skeleton and fits the size
	// limit. The skeleton of a compiled problem always allows its key.
	Refuted bool
	// Oversize says that the search stopped at a folding that only Options.ExtraSize allows.
	Oversize bool
	// LeastSize estimates the bytes of the smallest folding that was found without the skeleton, whether or not
	// it was within the limit. It is zero if there was none.
	LeastSize int
	// Steps is the effort of all jobs together.
	Steps Steps
	// Err says that no search was made, as the problem or the options are not valid.
	Err error
}

// Solve looks for an exact solution until the context ends, the steps run out or
// every strategy is exhausted. Without one, it returns the nearest that it found.
func Solve(ctx context.Context, p fold.Problem, options Options) Result {
	if err := p.Validate(); err != nil {
		return Result{Verdict: fold.Verdict{Reason: "the problem is not valid: " + err.Error()}, Err: err}
	}
	members := only(options.Only)
	if len(members) == 0 {
		return Result{Err: fmt.Errorf("the solver has no strategy %q", options.Only)}
	}
	return solveWith(ctx, p, options, members)
}

func solveWith(ctx context.Context, p fold.Problem, options Options, members []member) Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	t := &task.Task{Problem: p, MaxSize: min(options.MaxSize, fold.SizeLimit)}
	if options.MaxSize <= 0 {
		t.MaxSize = fold.SizeLimit + max(options.ExtraSize, 0)
	}
	meters := make([]*budget.Meter, max(options.Jobs, 1))
	for i := range meters {
		meters[i] = budget.New(ctx, options.Steps)
	}
	var s *skeleton.Skeleton
	if slices.ContainsFunc(members, func(m member) bool { return m.needs == aSkeleton }) {
		s = skeleton.New(p, meters[0])
	}
	var result Result
	var won sync.Once
	work := func(i int) {
		rng := rand.New(rand.NewPCG(options.Seed, uint64(i)))
		j := job{task: t, skeleton: s, meter: meters[i], rng: rng, exactOnly: options.ExactOnly}
		r := j.newScheduler(members, i == 0)
		if r.Run() == task.Solved {
			won.Do(func() { result.Strategy = r.winner })
			stop()
		}
		if i == 0 {
			result.Refuted = slices.Contains(r.exhausted, Creases)
		}
	}
	var workers sync.WaitGroup
	for i := 1; i < len(meters); i++ {
		workers.Go(func() { work(i) })
	}
	work(0)
	workers.Wait()
	if _, verdict := t.Best(); !verdict.Valid && !options.ExactOnly {
		wrap.Cover(t, meters[0])
	}
	result.Solution, result.Verdict = t.Best()
	result.Oversize = t.HasOversize.Load() && !result.Verdict.Exact()
	result.LeastSize = t.LeastSize()
	result.Refuted = result.Refuted && !result.Verdict.Exact()
	for _, meter := range meters {
		result.Steps += meter.Used()
	}
	return result
}
