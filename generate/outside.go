package generate

import (
	"context"
	"fmt"
	"time"

	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// startAllowance is added to an outside solver's time, as a process takes a while to start.
const startAllowance = 50 * time.Millisecond

// outsideAttacker attacks a problem with a command, which gets a microsecond for each step.
// A run holds only if the solver ran out of time or gave a valid answer that is not exact.
// One that crashed or broke the rules tells nothing of the problem, and is an error.
func outsideAttacker(r *runner.Runner, typed string, p kind.Problem, ladder kind.Ladder) *attacker {
	solver := runner.ParseSolver(r.Kind, typed)
	solve := func(ctx context.Context, p kind.Problem, e kind.Effort) kind.Attempt {
		limits := runner.Limits{Timeout: time.Duration(e.Steps)*time.Microsecond + startAllowance}
		ran, err := r.Run(ctx, runner.Task{Solver: solver, Problem: p, Seed: e.Seed, Limits: limits})
		if err != nil {
			return kind.Attempt{Err: err}
		}
		if !ran.Judged.Valid && ran.Verdict != runner.Timeout {
			const format = "the solver %s failed on a problem, which is not the same as finding it hard: %s: %s"
			err = fmt.Errorf(format, text.Quote(solver.Name), ran.Verdict, ran.Reason)
		}
		steps := min(kind.Steps(ran.Wall.Microseconds()), e.Steps)
		return kind.Attempt{Answer: ran.Answer, Verdict: ran.Judged, Steps: steps, Err: err}
	}
	return &attacker{solver: solve, problem: p, ladder: ladder, solved: map[trial]kind.Steps{}}
}
