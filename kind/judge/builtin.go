package judge

import (
	"context"
	"runtime"
	"time"

	"github.com/stumper/stumper/internal/runner"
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

// runBuiltIn times a solver from the problem's text to the answer's, less any waiting for a core. It stops the
// solver a little early, so that its best answer comes in time.
func (j *Judge) runBuiltIn(ctx context.Context, t Task) (output, error) {
	// Judging and writing an answer take up to 30 ms, and more after a long search.
	margin := min(t.Timeout/8, 30*time.Millisecond+t.Timeout/32)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	start, waited := time.Now(), threadWaiting()
	cpuStart, isMeasured := threadTime()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go cancelAfter(ctx, cancel, t.Timeout-margin, func() time.Duration { return time.Since(start) - waited() })

	p, err := j.kind.Read(t.Problem.String())
	if err != nil {
		return output{}, err
	}
	attempt := builtIn(j.kind, t.Solver.Name)(ctx, p, t.Seed)
	out := output{isBuiltIn: true}
	out.Waited = waited()
	out.Time = time.Since(start) - out.Waited
	cpuEnd, _ := threadTime()
	out.CPU = cpuEnd - cpuStart
	out.PeakBytes, _ = runner.ProcessPeak()
	out.IsMeasured = isMeasured
	if out.TimedOut = out.Time > t.Timeout; !out.TimedOut {
		out.answer = attempt.Answer
	}
	return out, attempt.Err
}

// cancelAfter cancels a context once a clock, which runs no faster than time, has reached a limit.
func cancelAfter(ctx context.Context, cancel func(), limit time.Duration, clock func() time.Duration) {
	for left := limit; left > 0; left = limit - clock() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(max(left, time.Millisecond)):
		}
	}
	cancel()
}
