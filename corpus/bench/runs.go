package bench

import (
	"context"
	"fmt"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/parallel"
	"github.com/stumper/stumper/kind/judge"
)

func (b *benchmark) runAll(ctx context.Context) (reused int, err error) {
	type job struct {
		solver  Solver
		problem problem
	}
	var jobs []job
	for _, p := range b.store.plan.Problems {
		for _, s := range b.Solvers {
			if b.store.recorded[runKey{s.Name, p.Name}] {
				reused++
			} else if s.Name != p.Owner {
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
	output  judge.Result
}

func (b *benchmark) runOne(ctx context.Context, s Solver, p problem) (run, error) {
	content, parsed, err := p.read(b.Kind)
	if err != nil {
		return run{}, err
	}
	if corpus.IDOf(parsed.String()) != p.Hash {
		return run{}, fmt.Errorf("%s has been changed while the benchmark ran", p.path)
	}
	r, file := run{problem: parsed.String()}, ""
	if isAsWritten := string(corpus.IDOf(content)) == p.Name; isAsWritten { // a corpus has no file as people save it
		r.problem = content
	}
	if h := b.handIns[s.Name]; h != nil {
		r.output, err = b.judge.File(ctx, parsed, h.matched[p.Name])
		file = h.fileFor(p.Name)
	} else {
		limits := judge.Limits{Timeout: b.Timeout, Grace: b.Grace, Memory: b.Memory}
		r.output, err = b.judge.Run(ctx, judge.Task{
			Solver: s.toRun(), Program: b.programs[s.Name], Problem: parsed, Text: r.problem, Limits: limits,
		})
	}
	r.Result = resultOf(runKey{s.Name, p.Name}, b.store.description, r.output)
	r.File = file
	return r, err
}

func (b *benchmark) record(r run) error {
	// A command that has run before is there: this status is its own.
	isSameSolver := func(old Result) bool { return old.Solver == r.Solver }
	if r.output.StartErr != nil && !slices.ContainsFunc(b.store.results, isSameSolver) {
		return fmt.Errorf("the command of solver %q %w", r.Solver, r.output.StartErr)
	}
	at := b.store.filesOf(r.key())
	contents := map[outputs.Name]string{at.answer: r.output.Answer}
	if r.output.Stderr != "" {
		contents[at.stderr] = r.output.Stderr
	}
	if r.Verdict != Exact {
		contents[at.problem] = r.problem
	}
	if err := b.store.unwatchWritten(r.Solver); err != nil {
		return err
	}
	return b.store.record(r.Result, contents)
}
