package generate

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// outsider is someone's solver, used to attack puzzles. It is safe for concurrent use.
type outsider struct {
	judge  *judge.Judge
	kind   kind.Handle
	solver judge.Solver

	proof sync.Once
	// start is how long it takes over a trivial problem, and proofErr says that it solved none.
	start    time.Duration
	proofErr error
}

func newOutsiders(j *judge.Judge, k kind.Handle, typed ...string) (outsiders []*outsider, err error) {
	for _, words := range typed {
		solver, err := judge.ParseSolver(k, words)
		if err != nil {
			return nil, err
		}
		outsiders = append(outsiders, &outsider{judge: j, kind: k, solver: solver})
	}
	return outsiders, nil
}

// prove makes sure that the solver can solve a trivial problem, and measures its start. Otherwise one that never
// gets going would make every puzzle seem hard.
func (o *outsider) prove(ctx context.Context) error {
	o.proof.Do(func() { o.start, o.proofErr = o.measureStart(ctx) })
	return o.proofErr
}

func (o *outsider) measureStart(ctx context.Context) (start time.Duration, err error) {
	const patience, runs = 20 * time.Second, 3
	var first judge.Result
	problems, err := kind.TrivialProblems(ctx, o.kind)
	if err != nil {
		return 0, err
	}
	for i, p := range problems {
		task := judge.Task{Solver: o.solver, Problem: p, Limits: judge.Limits{Timeout: patience}}
		ran, err := o.judge.Run(ctx, task)
		if i == 0 {
			first = ran
		}
		for n := 1; n <= runs && err == nil && ran.Verdict == judge.Exact; n++ {
			start = max(start, ran.Time)
			if n == runs {
				return start, nil
			}
			ran, err = o.judge.Run(ctx, task)
		}
		if err != nil {
			return 0, err
		}
		if ran.Verdict == judge.Timeout {
			break
		}
	}
	if first.Verdict == "" { // the kind has no trivial problem
		return 0, nil
	}
	return 0, fmt.Errorf("the solver %s does not solve even a trivial problem, so it cannot tell what is hard. "+
		"It gave %s: %s", text.Quote(o.solver.Name), first.Verdict, first.Why())
}

// attacker attacks a problem with the command, which gets a microsecond for each step, on top of its start.
// A run holds only if the solver ran out of time or gave a valid answer that is not exact.
// One that crashed or broke the rules tells nothing of the problem, and is an error.
func (o *outsider) attacker(p kind.Problem, ladder kind.Ladder) *attacker {
	solve := func(ctx context.Context, p kind.Problem, e kind.Effort) kind.Attempt {
		if err := o.prove(ctx); err != nil {
			return kind.Attempt{Err: err}
		}
		// A start varies, by more the longer it is.
		const startNoise = 50 * time.Millisecond
		limits := judge.Limits{Timeout: time.Duration(e.Steps)*time.Microsecond + o.start*3/2 + startNoise}
		ran, err := o.judge.Run(ctx, judge.Task{Solver: o.solver, Problem: p, Seed: e.Seed, Limits: limits})
		if err == nil && (ran.Starved || !ran.Judged.Valid && ran.Verdict != judge.Timeout) {
			const format = "the solver %s failed on a problem, which is not the same as finding it hard: %s: %s"
			err = fmt.Errorf(format, text.Quote(o.solver.Name), ran.Verdict, ran.Reason)
		}
		steps := kind.Steps(max(ran.Time-o.start, 0).Microseconds())
		return kind.Attempt{Answer: ran.Answer, Verdict: ran.Judged, Steps: steps, Err: err}
	}
	return &attacker{solver: solve, problem: p, ladder: ladder, solved: map[trial]kind.Steps{}, isTimed: true}
}
