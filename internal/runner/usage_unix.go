//go:build unix

package runner

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/stumper/stumper/internal/runner/internal/supervise"
)

// processPeak returns the most memory that this whole process has held.
func processPeak() *int64 {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return nil
	}
	return new(supervise.PeakBytes(&usage))
}

func threadTime() *time.Duration {
	var now unix.Timespec
	if unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) != nil {
		return nil
	}
	return new(time.Duration(now.Nano()))
}
