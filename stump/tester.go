package stump

import (
	"context"
	"fmt"
	"time"

	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// tester is all that a search knows of the world outside. It must be safe for concurrent use.
type tester interface {
	// run runs a solver on a case, and judges its answer.
	run(context.Context, judge.Task) (judge.Result, error)
	// accepts reports whether a command exits with 0 when it is given a problem.
	accepts(ctx context.Context, command, problem string) (bool, error)
	now() time.Time
}

// machine is the tester that runs real programs.
type machine struct {
	judge   *judge.Judge
	filters *runner.Runner
	// turns has room for the solvers that may run at a time.
	turns chan struct{}
}

func newMachine(k kind.Handle, o judge.Options) *machine {
	return &machine{judge.New(k, o), runner.New(runner.Options{IsTrusted: true}), make(chan struct{}, o.Jobs)}
}

func (m *machine) close() {
	m.judge.Close()
	m.filters.Close()
}

func (m *machine) now() time.Time { return time.Now() }

func (m *machine) run(ctx context.Context, t judge.Task) (judge.Result, error) {
	m.turns <- struct{}{}
	defer func() { <-m.turns }()
	return m.judge.Run(ctx, t)
}

func (m *machine) accepts(ctx context.Context, command, problem string) (bool, error) {
	const patience = 10 * time.Second
	r, err := m.filters.Run(ctx, runner.Command{
		Line: command, Stdin: "{problem}", IgnoresStdout: true, Limits: runner.Limits{Timeout: patience},
		Files: []runner.File{{Placeholder: "{problem}", Name: "problem", Content: problem}},
	})
	switch crash := runner.CrashIn(r.Stderr); {
	case err != nil:
		return false, err
	case r.TimedOut:
		return false, fmt.Errorf("it took over %s on one problem", patience)
	case r.NotFound || r.ExitCode < 0 || r.ExitCode > 0 && crash.Place != "":
		return false, fmt.Errorf("it crashed with %s: %s", r.Failure, crash)
	}
	return r.ExitCode == 0, nil
}
