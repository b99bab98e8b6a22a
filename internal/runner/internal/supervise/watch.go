package supervise

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// watch holds a running command to its limits, by looking at it again and again.
type watch struct {
	execution
	tree  *tree
	guard *guard
	clock *clock
	// flooded is nil if standard output has no limit.
	flooded <-chan struct{}
	// inherited is the most memory that the system may count for the command, though it is the supervisor's.
	inherited int64

	// mostHeld is the most memory that it was seen to hold, and excess the other limit that it passed, if any.
	mostHeld int64
	excess   string
}

// ending is how a wait ended.
type ending int

const (
	byItself ending = iota
	late
	starved
	// stopped is for a limit other than time, and for a context that has ended.
	stopped
)

// run waits until the command ends or passes a limit, and then ends all that it started.
func (w *watch) run(ctx context.Context) (Result, error) {
	how := w.wait(ctx, w.tree.shellEnded, w.Timeout)
	r := Result{TimedOut: how == late || how == starved, Starved: how == starved, ExitCode: -1}
	if r.TimedOut && w.Grace > 0 {
		w.tree.warn()
		// A shell dies of the signal at once, and the solver under it may still be writing.
		how = w.wait(ctx, w.tree.allEnded, w.Timeout+w.Grace)
	}
	ended := time.Now()
	r.Killed = how != byItself
	var err error
	r.Usage, err = w.tree.end(r.TimedOut || r.Killed)
	r.CPU = max(r.CPU, w.clock.latest.cpu) // a process whose parent was killed first may go uncounted
	if !r.Killed && w.clock.latest.threads > 0 {
		w.clock.add(sample{runnable: w.clock.latest.runnable, cpu: r.CPU}, ended)
	}
	r.Time, r.Waited = w.clock.read(ended)
	// The peak catches one process that passed the cap between two looks.
	r.OverMemory = w.Memory > 0 && CapsMemory() && (w.mostHeld > w.Memory || r.PeakBytes > max(w.Memory, w.inherited))
	r.PeakBytes = max(r.PeakBytes, w.mostHeld)
	switch {
	case r.Killed:
		r.Failure = w.excess
	case !r.TimedOut:
		r.Failure, r.ExitCode = w.tree.failure, w.tree.exitCode
	}
	return r, err
}

func (w *watch) wait(ctx context.Context, ended <-chan struct{}, limit time.Duration) ending {
	// A process takes about 20 MB of new pages within the shortest pause. Longer ones keep the looks, which
	// are slow among many processes, to a tenth of a core.
	const shortestPause, longestPause, pausesPerLook = 10 * time.Millisecond, 100 * time.Millisecond, 10
	for pause := shortestPause; ; {
		own, waited := w.clock.read(time.Now())
		switch {
		case own >= limit:
			return late
		case waited > mostSlowdown*limit+leastPatience:
			return starved
		}
		select {
		case <-ended:
			return byItself
		case <-w.flooded:
			return stopped
		case <-ctx.Done():
			return stopped
		case <-time.After(max(min(pause, limit-own), time.Millisecond)):
		}
		select {
		case <-ended: // it ended while this process was kept waiting
			return byItself
		default:
		}
		before := time.Now()
		if !w.look() {
			return stopped
		}
		pause = min(max(shortestPause, pausesPerLook*time.Since(before)), longestPause)
	}
}

// look takes a sample, and reports whether the command is within all limits but that of time.
func (w *watch) look() bool {
	s := w.tree.sample()
	w.clock.add(s, time.Now())
	if w.Memory > 0 {
		w.mostHeld = max(w.mostHeld, heldBy(s.pids, w.Memory))
	}
	if w.Strict != nil {
		w.excess = w.strictExcess(s)
	}
	info, err := os.Stat(w.output)
	isFlooded := err == nil && info.Size() > int64(w.Limit)
	return !isFlooded && w.excess == "" && (w.Memory <= 0 || w.mostHeld <= w.Memory)
}

func (w *watch) strictExcess(s sample) string {
	if s.threads > mostTasks {
		return fmt.Sprintf("it started more than %d processes and threads", mostTasks)
	}
	count, bytes := w.guard.written()
	_ = filepath.WalkDir(w.scratch, func(_ string, e fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // files come and go
		}
		if info, err := e.Info(); err == nil {
			count, bytes = count+1, bytes+info.Size()
		}
		if count > mostFiles || bytes > mostFileBytes {
			return fs.SkipAll
		}
		return nil
	})
	if count > mostFiles || bytes > mostFileBytes {
		return fmt.Sprintf("it wrote more than %d files or %d MiB", mostFiles, mostFileBytes>>20)
	}
	return ""
}
