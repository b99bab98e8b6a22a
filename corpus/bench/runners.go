package bench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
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
	answer, stderr string
	timedOut       bool
	// crash names the signal or status that it ended with, and flaw says why there is no answer to judge.
	crash, flaw string
	// notFound says that the shell could not run the command.
	notFound  bool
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
	out := output{answer: solve(p), wall: new(time.Since(start)), peakBytes: ownPeak()}
	if cpuEnd := threadTime(); cpuStart != nil && cpuEnd != nil {
		out.cpu = new(*cpuEnd - *cpuStart)
	}
	if *out.wall > t.timeout {
		out.answer, out.timedOut = "", true
	}
	return out, nil
}

func handedIn(dir string, d kind.Description) (runner, error) {
	if !files.IsDir(dir) {
		return nil, fmt.Errorf("%s is not a folder of answers", dir)
	}
	return func(_ context.Context, t task) (output, error) {
		var out output
		out.answer, out.flaw = readAnswer(filepath.Join(dir, t.name+d.Extension), d.FileLimit)
		return out, nil
	}, nil
}

func readAnswer(path string, limit int) (answer, flaw string) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", "the answer is not a plain file"
	}
	answer, err := text.ReadFile(path, limit)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", "there is no answer file"
	case errors.Is(err, text.ErrTooLarge):
		return "", flooded(limit)
	case err != nil:
		return "", err.Error()
	}
	return answer, ""
}

func flooded(limit int) string {
	return fmt.Sprintf("the answer is over the limit of %d MiB", limit>>20)
}
