//go:build !linux

package supervise

import (
	"os"
	"os/exec"
	"syscall"
)

func confinements() []Confinement { return []Confinement{Unconfined} }

func supervisorAttributes(Confinement) *syscall.SysProcAttr { return ownGroup() }

// sandbox only has a scratch folder here.
type sandbox struct{ scratch string }

func newSandbox(s setup) (*sandbox, error) {
	scratch, err := os.MkdirTemp(s.Scratch, "")
	return &sandbox{scratch}, err
}

func (*sandbox) start(cmd *exec.Cmd) error { return cmd.Start() }

func (s *sandbox) close() { _ = os.RemoveAll(s.scratch) }

// CanBeStrict reports whether this system can enforce Run.Strict.
func CanBeStrict() bool { return false }

func (*sandbox) startStrictly(cmd *exec.Cmd, _ *Strict, _ string) error { return cmd.Start() }

func countTasks(int) int { return 0 }
