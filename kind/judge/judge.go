// Package judge runs a solver on a problem, and judges its answer. Every command that runs a solver does so
// through it, so a verdict means the same everywhere.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

type (
	// Limits bound one run.
	Limits = runner.Limits
	// Options say what the commands may reach.
	Options = runner.Options
	// Program is someone else's solver, built and strictly confined.
	Program = runner.Program
	// Crashed is what a solver's standard error says of its end.
	Crashed = runner.Crash
)

// Task is one problem for one solver.
type Task struct {
	Solver Solver
	// Program, if set, is run in place of the solver's command.
	Program *Program
	// Problem is given to the solver in its standard form, as its kind writes it, unless Text has another.
	Problem kind.Problem
	Text    string
	// Seed is for the bundled solver.
	Seed uint64
	Limits
}

// Judge runs solvers of one kind. It is safe for concurrent use, and must be closed.
//
// To run a command it starts a second copy of the calling program as a supervisor, which stops short of main.
type Judge struct {
	kind   kind.Handle
	runner *runner.Runner
}

// New returns a judge whose commands cannot read what the options hide, as that is when the first starts.
func New(k kind.Handle, o Options) *Judge { return &Judge{k, runner.New(o)} }

// Close stops any runs that are left.
func (j *Judge) Close() {
	if j.runner != nil {
		j.runner.Close()
	}
}

// IsConfined reports whether this system can keep commands from what is hidden. If not, they run all the same.
func (j *Judge) IsConfined() (bool, error) {
	if j.runner == nil {
		return false, kind.ErrNoKind
	}
	return j.runner.IsConfined()
}

// Build finds and compiles someone else's program, for runs with some cap on memory.
func (j *Judge) Build(ctx context.Context, from string, memory int64) (*Program, error) {
	if j.runner == nil {
		return nil, kind.ErrNoKind
	}
	return j.runner.Build(ctx, from, memory)
}

// Run runs a solver and judges its answer. A solver that fails has a Result too: an error means that the
// context has ended, that nothing could be run, or that the kind could not judge.
func (j *Judge) Run(ctx context.Context, t Task) (Result, error) {
	run := j.runCommand
	switch p := t.Program; {
	case j.runner == nil || t.Problem == nil:
		return Result{}, kind.ErrNoKind
	case p != nil && p.Failure != "":
		return Result{Verdict: Crash, Reason: p.Failure, Judged: kind.Verdict{Reason: p.Failure}, Stderr: p.Log}, nil
	case p != nil || j.commandOf(t.Solver).Line != "":
	case builtIn(j.kind, t.Solver.Name) == nil:
		return Result{}, fmt.Errorf("no solver %q is built in for the kind %s", t.Solver.Name, j.kind)
	default:
		run = j.runBuiltIn
	}
	out, err := run(ctx, t)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if err != nil {
		return Result{}, err
	}
	out.hasRun, out.mustEndWell = true, j.kind.Describe().MustEndWell
	r, err := out.judge(ctx, t.Problem)
	if script := missingScript(t.Solver.Command); r.Verdict == Crash && t.Program == nil && script != "" {
		r.StartErr = fmt.Errorf("cannot be run: there is no file %s", text.Printable(script))
	}
	return r, err
}

// File judges an answer that was handed in. The empty path is a file that is missing.
func (j *Judge) File(ctx context.Context, p kind.Problem, path string) (Result, error) {
	var out output
	limit := j.kind.Describe().FileLimit
	switch info, err := os.Stat(path); {
	case p == nil:
		return Result{}, kind.ErrNoKind
	case errors.Is(err, fs.ErrNotExist):
		out.OutputFlaw = NoFile
	case err == nil && !info.Mode().IsRegular():
		out.OutputFlaw = "the answer is not a plain file"
	default:
		out.answer, err = text.ReadFile(path, limit)
		out.OutputFlaw = flawOf(err, limit)
	}
	return out.judge(ctx, p)
}

// commandOf returns no line for a solver that is a part of Stumper.
func (j *Judge) commandOf(s Solver) runner.Command {
	c := runner.Command{Line: s.Command}
	if own, ok := j.kind.Rules().(kind.CommandSolver); ok && s == (Solver{Name: Bundled}) {
		c.Line, c.Dir = own.SolverCommand()
	}
	return c
}

// solverCommand returns the command that runs a line as a solver: with the problem on standard input and as
// {problem}, and the answer on standard output or in {solution}.
func solverCommand(c runner.Command, d kind.FileFormat, problem string, limits Limits) runner.Command {
	c.Files = []runner.File{{Placeholder: "{problem}", Name: "problem" + d.Extension, Content: problem}}
	c.Output = runner.File{Placeholder: "{solution}", Name: "solution" + d.Extension}
	c.Stdin, c.IgnoresStdout = "{problem}", c.Names(c.Output.Placeholder)
	c.Limit, c.Limits = 2*d.FileLimit, limits // UTF-16 takes twice the room
	return c
}

func (j *Judge) runCommand(ctx context.Context, t Task) (output, error) {
	c, d := j.commandOf(t.Solver), j.kind.Describe()
	if t.Program != nil {
		c = runner.CommandOf(t.Program)
	}
	c = solverCommand(c, d.FileFormat, cmp.Or(t.Text, t.Problem.String()), t.Limits)
	result, err := j.runner.Run(ctx, c)
	out, raw := output{Result: result}, result.Stdout
	if c.IgnoresStdout {
		raw = result.Output
	}
	if out.OutputFlaw == "" {
		var tooLarge error
		out.answer, tooLarge = text.Read(strings.NewReader(raw), d.FileLimit)
		out.OutputFlaw = flawOf(tooLarge, d.FileLimit)
	}
	return out, err
}

func flawOf(readErr error, limit int) string {
	switch {
	case errors.Is(readErr, text.ErrTooLarge):
		return fmt.Sprintf("the answer is over the limit of %d MiB", limit>>20)
	case readErr != nil:
		return readErr.Error()
	}
	return ""
}
