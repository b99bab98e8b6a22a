package bench

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/parallel"
)

func (b *benchmark) runAll(ctx context.Context) (reused int, err error) {
	type job struct {
		solver  Solver
		problem problem
	}
	var jobs []job
	for _, p := range b.store.plan.Problems {
		for _, s := range b.Solvers {
			if b.store.recorded[pairing{s.Name, p.Name}] {
				reused++
			} else {
				jobs = append(jobs, job{s, p})
			}
		}
	}
	batch := parallel.Batch{Count: len(jobs), Cores: b.Jobs, Reused: reused, Progress: b.Progress}
	return reused, batch.Do(ctx, func(ctx context.Context, i int) error {
		r, err := b.runRepeatedly(ctx, jobs[i].solver, jobs[i].problem)
		if err != nil {
			return err
		}
		b.mutex.Lock()
		defer b.mutex.Unlock()
		return b.record(r)
	})
}

// run is a result with what led to it.
type run struct {
	Result
	problem string
	output  output
}

func (b *benchmark) runOne(ctx context.Context, s Solver, p problem) (run, error) {
	content, parsed, err := p.read(b.Kind)
	if err != nil {
		return run{}, err
	}
	out, err := b.runners[s.Name](ctx, task{b.Kind, p.Name, content, b.Timeout})
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return run{}, err
	}
	verdict, err := parsed.Check(ctx, out.Answer)
	if err != nil {
		return run{}, err
	}
	return run{resultOf(s.Name, p.Name, b.store.about, verdict, out), content, out}, nil
}

func (b *benchmark) record(r run) error {
	// A command that has run before is there: this status is its own.
	isSameSolver := func(old Result) bool { return old.Solver == r.Solver }
	if r.output.NotFound && !slices.ContainsFunc(b.store.results, isSameSolver) {
		return fmt.Errorf("the command of solver %q cannot be run: %s", r.Solver, lastWords(r.output.Stderr))
	}
	at := b.store.filesOf(r.pairing())
	contents := map[outputs.Name]string{at.answer: r.output.Answer}
	if r.output.Stderr != "" {
		contents[at.stderr] = r.output.Stderr
	}
	if r.Verdict != Exact {
		contents[at.problem] = r.problem
	}
	return b.store.record(r.Result, contents)
}
