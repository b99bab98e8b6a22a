//go:build unix

package supervise

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

func shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// ownGroup keeps the terminal's signals from a process, so that its parent decides what they mean.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// couldNotRun tells the shell's own statuses from a solver that happens to use them.
func couldNotRun(status int, stderr string) bool {
	return (status == 126 || status == 127) && strings.Contains(stderr, "sh: ")
}

// tree is a shell and every process that it starts.
type tree struct {
	shell int
	// adopts says that an orphan becomes the supervisor's child, so that none is lost.
	adopts               bool
	shellEnded, allEnded chan struct{}
	// These are the shell's, once it has ended.
	exitCode int
	failure  string
	// usage is whole once all have ended.
	usage Usage
	// reaped is the CPU time in that so far, in nanoseconds.
	reaped atomic.Int64
}

func startTree(cmd *exec.Cmd, start func(*exec.Cmd) error) (*tree, error) {
	t := &tree{adopts: adoptOrphans(), shellEnded: make(chan struct{}), allEnded: make(chan struct{})}
	cmd.SysProcAttr = ownGroup()
	if err := start(cmd); err != nil {
		return nil, err
	}
	t.shell = cmd.Process.Pid
	go t.reap()
	return t, cmd.Process.Release()
}

// reap waits for every child. Each comes with the usage of those that it waited for
// itself, so every process is counted once.
func (t *tree) reap() {
	defer close(t.allEnded)
	for {
		var status syscall.WaitStatus
		var used syscall.Rusage
		pid, err := syscall.Wait4(-1, &status, 0, &used)
		if errors.Is(err, syscall.EINTR) {
			continue
		} else if err != nil {
			break
		}
		t.usage.CPU += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		t.reaped.Store(int64(t.usage.CPU))
		t.usage.PeakBytes = max(t.usage.PeakBytes, peakBytes(&used))
		if pid == t.shell {
			t.exitCode, t.failure = status.ExitStatus(), failureOf(status)
			close(t.shellEnded)
		}
	}
	// Where orphans go to another parent, only their group tells of them.
	for !t.adopts && syscall.Kill(-t.shell, 0) == nil {
		time.Sleep(time.Millisecond)
	}
}

var faultSignals = []syscall.Signal{syscall.SIGSEGV, syscall.SIGABRT, syscall.SIGFPE, syscall.SIGBUS, syscall.SIGILL}

func failureOf(status syscall.WaitStatus) string {
	switch {
	case status.Signaled():
		return "signal: " + status.Signal().String()
	case slices.Contains(faultSignals, syscall.Signal(status.ExitStatus()-128)): // as the shell tells of its child's
		return "signal: " + syscall.Signal(status.ExitStatus()-128).String()
	case status.ExitStatus() != 0:
		return fmt.Sprint("exit status ", status.ExitStatus())
	}
	return ""
}

// ProcessPeak returns the most memory that this whole process has held, and false where that is not measured.
func ProcessPeak() (int64, bool) {
	var used syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return peakBytes(&used), err == nil
}

func peakBytes(used *syscall.Rusage) int64 {
	peak := int64(used.Maxrss) //nolint:unconvert // it is 32 bits on some systems
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return peak
}

// signal reaches each process once. Some may have ended by now.
func (t *tree) signal(signal syscall.Signal) {
	if signal == syscall.SIGKILL && killsAllAtOnce() {
		return
	}
	_ = syscall.Kill(-t.shell, signal)
	for _, pid := range descendants() {
		if group, _ := syscall.Getpgid(pid); group != t.shell {
			_ = syscall.Kill(pid, signal)
		}
	}
}

func (t *tree) sample() sample {
	reaped := time.Duration(t.reaped.Load()) // read first, so that no process counts twice
	s := sampleProcesses()
	s.cpu += reaped
	return s
}

func (t *tree) warn() { t.signal(syscall.SIGTERM) }

// end kills what is left, again and again, as a process may fork meanwhile.
func (t *tree) end(wasCutShort bool) (Usage, error) {
	const patience = 10 * time.Second
	for giveUp := time.After(patience); ; {
		select {
		case <-t.allEnded:
			t.usage.IsMeasured = t.adopts || !wasCutShort
			return t.usage, nil
		default:
			t.signal(syscall.SIGKILL)
		}
		select {
		case <-giveUp:
			return Usage{}, errors.New("a process of the solver cannot be killed")
		case <-t.allEnded:
		case <-time.After(time.Millisecond):
		}
	}
}
