//go:build unix

package bench

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func shell(line string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", line)
	cmd.SysProcAttr = ownGroup()
	return cmd
}

// endAll kills the shell's process group, and any process that left it. It returns
// what those had used that the shell will never account for.
func endAll(shell *os.Process, mark string) usage {
	used := endMarked(shell.Pid, mark)
	_ = syscall.Kill(-shell.Pid, syscall.SIGKILL) // the group may be empty by now
	return used
}

// couldNotRun tells the shell's own statuses from a solver that happens to use them.
func couldNotRun(status int, stderr string) bool {
	return (status == 126 || status == 127) && strings.Contains(stderr, "sh: ")
}

func peakOf(state *os.ProcessState) *int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return peakBytes(usage)
	}
	return nil
}

// ownPeak returns the most memory that this whole process has held.
func ownPeak() *int64 {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return nil
	}
	return peakBytes(&usage)
}

func peakBytes(usage *syscall.Rusage) *int64 {
	peak := int64(usage.Maxrss) //nolint:unconvert // it is 32 bits on some systems
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return &peak
}

func threadTime() *time.Duration {
	var now unix.Timespec
	if unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) != nil {
		return nil
	}
	return new(time.Duration(now.Nano()))
}
