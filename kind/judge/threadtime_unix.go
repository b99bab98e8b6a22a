//go:build unix

package judge

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// threadTime returns the CPU time of the calling thread, and false where that is not measured.
func threadTime() (time.Duration, bool) {
	var now unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
	return time.Duration(now.Nano()), err == nil
}

// threadWaiting returns a function that tells, from any thread, how long the calling one has waited for a core
// since this call. Only Linux counts that, and elsewhere it is zero.
func threadWaiting() func() time.Duration {
	own, _ := os.Readlink("/proc/thread-self") // then there is no file to read
	total := func() (waited time.Duration) {
		counts, _ := os.ReadFile("/proc/" + own + "/schedstat")
		_, _ = fmt.Sscan(string(counts), new(int64), &waited)
		return waited
	}
	before := total()
	return func() time.Duration { return total() - before }
}
