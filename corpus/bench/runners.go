package bench

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/stumper/stumper/corpus/internal/supervise"
	"github.com/stumper/stumper/kind"
)

// task is one problem for one solver.
type task struct {
	kind          kind.Handle
	name, problem string
	timeout       time.Duration
}

// output is what a solver did with a task.
type output struct {
	supervise.Result
	// isBuiltIn says that an empty answer is meant, if it is valid.
	isBuiltIn bool
	// file is the answer's, within the folder that was handed in.
	file string
	// These are nil where they were not measured.
	wall, cpu *time.Duration
	peakBytes *int64
}

// runner returns an error only if the benchmark itself cannot go on.
type runner func(context.Context, task) (output, error)

// bundled stops the solver a little early, so that its best answer comes in time.
func bundled(solver kind.Solver) runner {
	return func(ctx context.Context, t task) (output, error) {
		// Judging and writing an answer take up to 30 ms, and more after a long search.
		margin := min(t.timeout/8, 30*time.Millisecond+t.timeout/32)
		ctx, cancel := context.WithTimeout(ctx, t.timeout-margin)
		defer cancel()
		return inProcess(t, func(p kind.Problem) string { return solver.Solve(ctx, p, kind.Effort{Jobs: 1}).Answer })
	}
}

func baseline(solve func(kind.Problem) string) runner {
	return func(_ context.Context, t task) (output, error) { return inProcess(t, solve) }
}

// inProcess times a built-in solver from the problem's text to the answer's.
func inProcess(t task, solve func(kind.Problem) string) (output, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	start, cpuStart := time.Now(), threadTime()
	p, err := t.kind.Read(t.problem)
	if err != nil {
		return output{}, err
	}
	out := output{isBuiltIn: true}
	out.Answer = solve(p)
	out.wall, out.peakBytes = new(time.Since(start)), ownPeak()
	if cpuEnd := threadTime(); cpuStart != nil && cpuEnd != nil {
		out.cpu = new(*cpuEnd - *cpuStart)
	}
	if *out.wall > t.timeout {
		out.Answer, out.TimedOut = "", true
	}
	return out, nil
}

func builtIn(k kind.Handle, name string) (runner, error) {
	if solver, ok := k.Rules().(kind.Solver); ok && name == Bundled {
		return bundled(solver), nil
	}
	if b, ok := k.Rules().(kind.Baselined); ok && b.Baselines()[name] != nil {
		return baseline(b.Baselines()[name]), nil
	}
	return nil, fmt.Errorf("no solver %q is built in for the kind %s: for your own, write --solver NAME=COMMAND", name, k)
}

func command(supervisors *supervise.Pool, line string, grace time.Duration, memory int64) runner {
	return func(ctx context.Context, t task) (output, error) {
		d := t.kind.Describe()
		result, err := supervisors.Do(ctx, supervise.Run{
			Line: line, Problem: t.problem, Extension: d.Extension, Timeout: t.timeout, Grace: grace, Limit: d.FileLimit,
			Memory: memory,
		})
		out := output{Result: result, wall: &result.Wall}
		if result.IsMeasured {
			out.cpu, out.peakBytes = &result.CPU, &result.PeakBytes
		}
		return out, err
	}
}
