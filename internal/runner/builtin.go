package runner

import (
	"context"
	"runtime"
	"time"

	"github.com/stumper/stumper/kind"
)

type solveFunc func(ctx context.Context, p kind.Problem, seed uint64) kind.Attempt

// builtIn returns nil if the kind has no solver of that name.
func builtIn(k kind.Handle, name string) solveFunc {
	if solver, ok := k.Rules().(kind.Solver); ok && name == Bundled {
		return func(ctx context.Context, p kind.Problem, seed uint64) kind.Attempt {
			return solver.Solve(ctx, p, kind.Effort{Jobs: 1, Seed: seed})
		}
	}
	if b, ok := k.Rules().(kind.Baselined); ok && b.Baselines()[name] != nil {
		return func(_ context.Context, p kind.Problem, _ uint64) kind.Attempt {
			return kind.Attempt{Answer: b.Baselines()[name](p)}
		}
	}
	return nil
}

// runBuiltIn times a solver from the problem's text to the answer's. It stops the solver
// a little early, so that its best answer comes in time.
func (r *Runner) runBuiltIn(ctx context.Context, t Task) (output, error) {
	// Judging and writing an answer take up to 30 ms, and more after a long search.
	margin := min(t.Timeout/8, 30*time.Millisecond+t.Timeout/32)
	ctx, cancel := context.WithTimeout(ctx, t.Timeout-margin)
	defer cancel()
	solve := builtIn(r.Kind, t.Solver.Name)

	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	start, cpuStart := time.Now(), threadTime()
	p, err := r.Kind.Read(t.Text)
	if err != nil {
		return output{}, err
	}
	attempt := solve(ctx, p, t.Seed)
	out := output{isBuiltIn: true, usage: Usage{Wall: new(time.Since(start)), PeakBytes: processPeak()}}
	if cpuEnd := threadTime(); cpuStart != nil && cpuEnd != nil {
		out.usage.CPU = new(*cpuEnd - *cpuStart)
	}
	if out.TimedOut = *out.usage.Wall > t.Timeout; !out.TimedOut {
		out.Answer = attempt.Answer
	}
	return out, attempt.Err
}
