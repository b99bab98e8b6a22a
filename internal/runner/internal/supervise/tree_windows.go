package supervise

import (
	"errors"
	"os/exec"
	"strings"
	"syscall"
	"unsafe"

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

// startTree starts the shell suspended, so that it is in the job before it can start anything.
func startTree(cmd *exec.Cmd, start func(*exec.Cmd) error) (*tree, error) {
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED
	if err := start(cmd); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	var joinErr error
	err = cmd.Process.WithHandle(func(process uintptr) { joinErr = joinAndResume(job, windows.Handle(process)) })
	if err = errors.Join(err, joinErr); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), windows.CloseHandle(job))
	}
	ended := make(chan struct{})
	t := &tree{job: job, shell: uint32(cmd.Process.Pid), shellEnded: ended, allEnded: ended}
	go func() {
		defer close(ended)
		if err := cmd.Wait(); err != nil {
			t.exitCode, t.failure = cmd.ProcessState.ExitCode(), err.Error()
		}
	}()
	return t, nil
}

// newJob returns a job whose processes end with the supervisor, however that ends.
func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

func joinAndResume(job, process windows.Handle) error {
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	resume := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	if status, _, _ := resume.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// sample sees nothing, so a run's time is that of the plain clock.
func (*tree) sample() sample { return sample{} }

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

// ProcessPeak is not measured on Windows.
func ProcessPeak() (int64, bool) { return 0, false }
