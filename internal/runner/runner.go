// Package runner runs a solver on a problem, and judges its answer. It is the only way in
// which Stumper starts an outside command, so limits, confinement and clean-up are the same everywhere.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/runner/internal/supervise"
	"github.com/stumper/stumper/kind"
)

// Bundled is the name of a kind's own solver.
const Bundled = "stumper"

// Solver is a line for the shell or, without one, the built-in solver of that name: Bundled or a baseline.
type Solver struct{ Name, Command string }

// ParseSolver reads the name of a built-in solver, NAME=COMMAND, or a command alone, which is then
// its own name. A variable before a command, as in OMP_NUM_THREADS=1 ./solve, is part of the command.
func ParseSolver(k kind.Handle, typed string) Solver {
	if builtIn(k, typed) != nil {
		return Solver{Name: typed}
	}
	name, command, isNamed := strings.Cut(typed, "=")
	if !isNamed || !regexp.MustCompile(`^[\pL\d_.-]+$`).MatchString(name) || isVariable(name, command) {
		return Solver{Name: typed, Command: typed}
	}
	return Solver{Name: name, Command: command}
}

// isVariable tells NAME=VALUE PROGRAM from NAME=PROGRAM ARGUMENT by which of the two words is
// a program and, where that does not decide, by the custom of writing variables in capitals.
func isVariable(name, rest string) bool {
	words := strings.Fields(rest)
	shellWords := []string{"if", "for", "while", "until", "case", "cd", "exec", "time", "ulimit", "export", "set", "."}
	if len(words) < 2 || slices.Contains(shellWords, words[0]) {
		return false
	}
	_, firstErr := exec.LookPath(words[0])
	_, secondErr := exec.LookPath(words[1])
	if (firstErr == nil) != (secondErr == nil) {
		return secondErr == nil
	}
	return name == strings.ToUpper(name)
}

// Limits bound one run.
type Limits struct {
	// Grace is how long a command may go on after a SIGTERM at the Timeout. Without it, there is no warning.
	Timeout, Grace time.Duration
	// Memory, if set, is the most resident bytes of a command's processes together, where CapsMemory.
	Memory int64
}

// CapsMemory says whether this system enforces Limits.Memory.
func CapsMemory() bool { return supervise.CapsMemory() }

// Task is one problem for one solver.
type Task struct {
	Solver Solver
	// Program, if set, is run in place of the solver's command.
	Program *Program
	Problem kind.Problem
	// Text is what the solver is given. The default is the problem as its kind writes it.
	Text string
	// Seed is for the bundled solver.
	Seed uint64
	Limits
}

// Runner runs solvers of one kind. It is safe for concurrent use, and must be closed.
//
// To run a command it starts a second copy of the calling program as a supervisor, which stops short of main.
type Runner struct {
	Kind        kind.Handle
	supervisors supervise.Pool

	mutex sync.Mutex // guards the rest
	// programsDir has the copies of programs, once there is one.
	programsDir string
	tools       map[string]tool
}

// Secrets is what no command may read.
type Secrets struct {
	// Near has folders that the caller works with. What Stumper wrote in and around them is hidden.
	Near []string
	// Paths are hidden whole.
	Paths []string
}

// New returns a runner whose commands cannot read the secrets, as they are when the first starts.
func New(k kind.Handle, secrets Secrets) *Runner {
	r := &Runner{Kind: k, tools: map[string]tool{}}
	r.supervisors.Hidden = func() []string {
		hidden := outputs.Secrets(secrets.Near...)
		for _, path := range secrets.Paths {
			hidden = append(hidden, files.Resolve(path))
		}
		return hidden
	}
	return r
}

// IsConfined reports whether this system can keep commands from the secrets. If not, they run all the same.
func (r *Runner) IsConfined() (bool, error) {
	c, err := r.supervisors.Confinement()
	return c != supervise.Unconfined, err
}

// UnconfinedWarning is for the report of commands that ran where IsConfined is false.
const UnconfinedWarning = "The commands were not confined, so they could have read the keys and the results. " +
	"That needs Linux, with user namespaces or Landlock."

// Close ends the supervisors, once every run is over.
func (r *Runner) Close() {
	r.supervisors.Close()
	_ = os.RemoveAll(r.programsDir) // the empty path is nothing
}

// Check returns an error for a solver that has no command and is not built in.
func (r *Runner) Check(s Solver) error {
	if strings.TrimSpace(s.Command) == "" && builtIn(r.Kind, s.Name) == nil {
		return fmt.Errorf("no solver %q is built in for the kind %s: for your own, write NAME=COMMAND", s.Name, r.Kind)
	}
	return nil
}

// Run runs a solver and judges its answer. A solver that fails has a Result too: an error
// means that the context has ended, or that nothing could be run.
func (r *Runner) Run(ctx context.Context, t Task) (Result, error) {
	if p := t.Program; p != nil && p.Failure != "" {
		return Result{Verdict: Crash, Reason: p.Failure, Judged: kind.Verdict{Reason: p.Failure}, Stderr: p.Log}, nil
	} else if p != nil {
		t.Solver.Command = p.line
	}
	if err := r.Check(t.Solver); err != nil {
		return Result{}, err
	}
	if t.Text == "" {
		t.Text = t.Problem.String()
	}
	run := r.runCommand
	if t.Solver.Command == "" {
		run = r.runBuiltIn
	}
	out, err := run(ctx, t)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Result{}, err
	}
	return out.judge(ctx, t.Problem)
}

// JudgeFile judges an answer that was handed in. The empty path is a file that is missing.
func (r *Runner) JudgeFile(ctx context.Context, p kind.Problem, path string) (Result, error) {
	var out output
	out.Answer, out.NoAnswer = supervise.ReadAnswer(path, r.Kind.Describe().FileLimit)
	return out.judge(ctx, p)
}

func (r *Runner) runCommand(ctx context.Context, t Task) (output, error) {
	d := r.Kind.Describe()
	run := supervise.Run{
		Line: t.Solver.Command, Problem: t.Text, Extension: d.Extension, Limit: d.FileLimit,
		Timeout: t.Timeout, Grace: t.Grace, Memory: t.Memory,
	}
	if t.Program != nil {
		run.Strict = &t.Program.strict
	}
	result, err := r.supervisors.Do(ctx, run)
	out := output{Result: result, usage: Usage{Wall: &result.Wall}}
	if result.IsMeasured {
		out.usage.CPU, out.usage.PeakBytes = &result.CPU, &result.PeakBytes
	}
	return out, err
}
