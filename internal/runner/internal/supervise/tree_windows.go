package supervise

import (
	"errors"
	"os/exec"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

func shell(line string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = ownGroup()
	cmd.SysProcAttr.CmdLine = `cmd.exe /d /s /c "` + line + `"`
	return cmd
}

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func couldNotRun(status int, stderr string) bool {
	return status == 9009 || strings.Contains(stderr, "is not recognized as")
}

// tree is a shell, in a job that every process which it starts joins too.
type tree struct {
	job                  windows.Handle
	shell                uint32
	shellEnded, allEnded chan struct{}
	// These are the shell's, once it has ended.
	exitCode int
	failure  string
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	ended := make(chan struct{})
	t := &tree{job: job, shell: uint32(cmd.Process.Pid), shellEnded: ended, allEnded: ended}
	// This fails only for a shell that has ended already.
	_ = cmd.Process.WithHandle(func(h uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(h)) })
	go func() {
		defer close(ended)
		if err := cmd.Wait(); err != nil {
			t.exitCode, t.failure = cmd.ProcessState.ExitCode(), err.Error()
		}
	}()
	return t, nil
}

// warn sends Ctrl-Break, which is the nearest to SIGTERM.
func (t *tree) warn() { _ = windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, t.shell) }

// end does not measure what the processes used.
func (t *tree) end(bool) (Usage, error) {
	if err := errors.Join(windows.TerminateJobObject(t.job, 1), windows.CloseHandle(t.job)); err != nil {
		return Usage{}, err
	}
	<-t.shellEnded
	return Usage{}, nil
}
