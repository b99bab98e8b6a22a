//go:build !linux

package supervise

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func confinements() []Confinement { return []Confinement{Unconfined} }

func supervisorAttributes(setup) *syscall.SysProcAttr { return ownGroup() }

// sandbox only has a scratch folder here.
type sandbox struct{ scratch string }

func newSandbox(s setup) (*sandbox, error) {
	scratch, err := os.MkdirTemp(s.Scratch, "")
	return &sandbox{scratch}, err
}

func (*sandbox) cores() int { return runtime.NumCPU() }

func (s *sandbox) close() { _ = os.RemoveAll(s.scratch) }

// CanBeStrict reports whether this system can enforce Command.Strict.
func CanBeStrict() bool { return false }

// guard confines nothing here.
type guard struct{}

func (*sandbox) guardFor(*Strict, string) (*guard, error) { return &guard{}, nil }

func (*guard) start(cmd *exec.Cmd) error { return cmd.Start() }

func (*guard) written() (count, bytes int64) { return 0, 0 }

func (*guard) end(_, _ string) (closed string, nameWasTaken bool) { return "", false }
