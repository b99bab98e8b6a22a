// Package runner runs commands, and knows no puzzle. It is the only way in which Stumper starts an
// outside program, so limits, confinement and clean-up are the same everywhere.
package runner

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/runner/internal/supervise"
)

type (
	// Command says what to run.
	Command = supervise.Command
	// File is one that a command reads or writes.
	File = supervise.File
	// Placeholder stands for a file's path in a command.
	Placeholder = supervise.Placeholder
	// Limits are those of one run.
	Limits = supervise.Limits
	// Result says what happened.
	Result = supervise.Result
)

// NoFile is the OutputFlaw of a command that wrote none.
const NoFile = supervise.NoFile

// CapsMemory says whether this system enforces Limits.Memory.
func CapsMemory() bool { return supervise.CapsMemory() }

// ProcessPeak returns the most memory that this whole process has held, and false where that is not measured.
func ProcessPeak() (int64, bool) { return supervise.ProcessPeak() }

// FindProgram returns the file that the shell would run for a word, or the empty path.
func FindProgram(word string) string {
	path, _ := exec.LookPath(word) // there is no path with an error
	return path
}

// Options say what a runner's commands may reach.
type Options struct {
	// Near has folders that the caller works with. What Stumper wrote in and around them is hidden.
	Near []string
	// Hidden has paths that are hidden whole.
	Hidden []string
	// IsTrusted hides nothing, and so confines nothing.
	IsTrusted bool
	// HasPrograms says that other people's programs will be built. They cannot read the folders Near at all.
	HasPrograms bool
	// Jobs is how many commands run at a time. Each has an equal part of the cores, which the others cannot take.
	Jobs int
}

// meansVariable names the one means of confinement to try: namespaces, landlock or none. It is for tests.
const meansVariable = "STUMPER_TEST_CONFINEMENT"

// Runner is safe for concurrent use, and must be closed.
//
// To run a command it starts a second copy of the calling program as a supervisor, which stops short of main.
type Runner struct {
	supervisors supervise.Pool

	mutex sync.Mutex // guards the rest
	// programsDir has the copies of programs, once there is one.
	programsDir string
	tools       map[string]tool
}

// New returns a runner whose commands cannot read what is hidden, as that is when the first starts.
func New(o Options) *Runner {
	r := &Runner{tools: map[string]tool{}}
	r.supervisors.Jobs = o.Jobs
	if o.IsTrusted {
		return r
	}
	r.supervisors.Only = supervise.Confinement(os.Getenv(meansVariable))
	r.supervisors.Hidden = func() []string {
		hidden := outputs.Secrets(o.Near...)
		isHidden := map[string]bool{}
		for _, path := range hidden {
			isHidden[path] = true
		}
		for _, path := range o.Hidden {
			if path = files.Resolve(path); !isHidden[filepath.Dir(path)] {
				hidden = append(hidden, path)
			}
		}
		return hidden
	}
	if o.HasPrograms {
		for _, dir := range append([]string{"."}, append(o.Near, o.Hidden...)...) {
			r.supervisors.Private = append(r.supervisors.Private, files.Resolve(dir))
		}
	}
	return r
}

// Run runs a command. One that fails has a Result too: an error means that the context has ended, or that
// nothing could be run.
func (r *Runner) Run(ctx context.Context, c Command) (Result, error) { return r.supervisors.Do(ctx, c) }

// IsConfined reports whether this system can keep commands from what is hidden. If not, they run all the same.
func (r *Runner) IsConfined() (bool, error) {
	c, err := r.supervisors.Confinement()
	return c != supervise.Unconfined, err
}

// UnconfinedWarning is for the report of commands that ran where IsConfined is false.
const UnconfinedWarning = "The commands were not confined, so they could have read the keys and the results. " +
	"That needs Linux, with user namespaces or Landlock."

// Close stops any runs that are left, and ends the supervisors.
func (r *Runner) Close() {
	r.supervisors.Close()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	_ = os.RemoveAll(r.programsDir) // the empty path is nothing
}
