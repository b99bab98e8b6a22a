// Package stump finds small problems on which someone's solver is wrong or slow.
//
// Every problem that it tries has a checked key, so any answer that is not exact is a proven failure.
// Run searches for failures, and Shrink starts from one that the caller has.
package stump

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

// The defaults of Options.
const (
	DefaultTimeout = 3 * time.Second
	DefaultBudget  = time.Minute
)

// Options say which solver to stump, and how. Kind and Against must be set.
type Options struct {
	// Kind must be a kind.CaseMaker, as all the bundled kinds are.
	Kind kind.Kind
	// Against is NAME=COMMAND, a command alone, or the name of a built-in solver.
	Against string
	// For, if set, is another solver. It must solve each case within a quarter of the Timeout.
	For string
	// Count is the most cases to keep. The default is 1.
	Count int
	// Timeout is for each run, and Budget for searching and shrinking together.
	Timeout, Budget time.Duration
	// MaxSize bounds what Run tries, as the kind's CaseSizing counts. The default is the kind's.
	MaxSize int
	// Memory, if set, caps the resident bytes of the solver's processes.
	Memory int64
	// Seed decides the draws. The default is a fresh one. Times steer the search too, so runs still differ.
	Seed string
	// Out, if set, is a new or empty folder for the corpus and its report. Nothing is written without a case.
	Out string
	// Progress, if set, is called after each run.
	Progress func(Progress)
}

// Progress is how far a search is.
type Progress struct {
	Runs, Found int
	// Slowest is the time of the slowest exact answer.
	Slowest time.Duration
	// Shrinking is the size of the case that is being shrunk, or zero.
	Shrinking int
}

// Failure is a case, and what the solver did with it.
type Failure struct {
	ID corpus.ID `json:"id"`
	// Verdict is partial, invalid, crash, timeout or memory, as in a benchmark.
	Verdict string `json:"verdict"`
	Reason  string `json:"reason"`
	// Size is that of the case, and FoundSize what it was before shrinking.
	Size      int          `json:"size"`
	FoundSize int          `json:"found_size"`
	Traits    []kind.Trait `json:"traits"`
	// Repeat is a command line that shows the failure again. It is empty without Options.Out.
	Repeat string `json:"repeat"`

	Problem string `json:"-"`
	Key     string `json:"-"`
	Answer  string `json:"-"`
	Stderr  string `json:"-"`
}

// Report is the result of a search.
type Report struct {
	Failures []Failure `json:"failures"`
	// Runs counts those of the solver under test, and Slowest is its slowest exact answer.
	Runs     int           `json:"runs"`
	Slowest  time.Duration `json:"-"`
	Warnings []string      `json:"warnings,omitempty"`
}

// ErrNoFailure is returned by Shrink for a problem that the solver solves.
var ErrNoFailure = errors.New("there is no failure to shrink")

// Run tries the kind's corner cases, then draws ever larger ones, and then climbs towards slow ones. It shrinks
// and confirms each failure, and stops at Count cases that fail differently, or when the budget is spent.
//
// If the context ends, it still saves what it has found, and returns that without an error.
func Run(ctx context.Context, o Options) (Report, error) {
	return run(ctx, o, runner.Secrets{}, (*session).search)
}

// Given is a problem to shrink.
type Given struct {
	Problem string
	// Key is an exact answer. If it is empty, the kind's solver looks for one, within half of the budget.
	Key string
	// KeyFile, if set, is where the key came from. The solver under test cannot read it, or the corpus around it.
	KeyFile string
	// HasGuessableSeed is passed on to the corpus.
	HasGuessableSeed bool
}

// Shrink makes a problem as small as it can while the solver fails on it in the same way.
func Shrink(ctx context.Context, o Options, g Given) (Report, error) {
	var secrets runner.Secrets
	if g.KeyFile != "" {
		secrets = runner.Secrets{Near: []string{filepath.Dir(g.KeyFile)}, Paths: []string{g.KeyFile}}
	}
	return run(ctx, o, secrets, func(s *session, ctx context.Context) error { return s.shrinkGiven(ctx, g) })
}

func run(ctx context.Context, o Options, secrets runner.Secrets, work func(*session, context.Context) error,
) (Report, error) {
	s, err := newSession(o)
	if err != nil {
		return Report{}, err
	}
	if o.Out != "" {
		secrets.Near = append([]string{o.Out}, secrets.Near...)
	}
	r := runner.New(s.handle, secrets)
	defer r.Close()
	s.runner = r
	if err := r.Check(s.against); err != nil {
		return Report{}, err
	}
	if o.For != "" {
		if err := r.Check(s.reference); err != nil {
			return Report{}, err
		}
	}
	workErr := work(s, ctx)
	if workErr == nil || errors.Is(workErr, errSpent) || ctx.Err() != nil {
		workErr = s.keepBorderline(ctx)
	}
	report := s.report()
	if isConfined, err := r.IsConfined(); err == nil && !isConfined && s.against.Command != "" {
		report.Warnings = append(report.Warnings, runner.UnconfinedWarning)
	}
	if o.Out == "" || len(report.Failures) == 0 {
		return report, workErr
	}
	return report, errors.Join(workErr, s.save(context.WithoutCancel(ctx), report))
}

// withDefaults also refuses options that cannot work.
func (o Options) withDefaults(sizing kind.CaseSizing) (Options, error) {
	o.Count, o.MaxSize, o.Budget = cmp.Or(o.Count, 1), cmp.Or(o.MaxSize, sizing.Default), cmp.Or(o.Budget, DefaultBudget)
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	const mostSize = 100_000
	switch {
	case o.Against == "":
		return o, setting.Errorf("{against} is needed: it names the solver, as NAME=COMMAND")
	case o.Count < 0 || o.Timeout < 0 || o.Memory < 0:
		return o, setting.Errorf("{count}, {timeout} and {memory} cannot be below zero")
	case o.MaxSize < sizing.Least || o.MaxSize > mostSize:
		return o, setting.Errorf("{max-size} must be from %d to %d for this kind", sizing.Least, mostSize)
	case o.Budget < o.Timeout:
		return o, setting.Errorf("a {budget} of %s is too small to try even one problem for the {timeout} of %s",
			o.Budget, o.Timeout)
	case o.Out == "":
		return o, nil
	}
	if err := outputs.Corpus.Check(o.Out); err != nil {
		return o, err
	}
	if isVacant, err := files.IsVacant(o.Out); err != nil || !isVacant {
		return o, cmp.Or(err, errOccupied(o.Out))
	}
	return o, nil
}

func errOccupied(out string) error {
	return setting.Errorf("%s holds a corpus already: choose a new folder with {out}", out)
}

func (s *session) shrinkGiven(ctx context.Context, g Given) error {
	s.isGuessable = s.isGuessable || g.HasGuessableSeed
	p, err := s.handle.Read(g.Problem)
	if err != nil {
		return err
	}
	if g.Key == "" {
		if g.Key, err = s.findKey(ctx, p); err != nil {
			return err
		}
	}
	verdict, err := p.Check(ctx, g.Key)
	if err = cmp.Or(err, verdict.Flaw()); err != nil {
		return err
	}
	source, err := s.maker.CaseOf(p, g.Key)
	if err != nil {
		return err
	}
	given := &candidate{Case: source, problem: p, text: g.Problem, key: g.Key}
	given.measure(s.maker.CaseSizing())
	s.MaxSize = max(given.size, kind.KeySize(g.Key))
	first, err := s.try(ctx, given, s.Timeout)
	switch {
	case err != nil:
		return err
	case first.failure == "":
		return fmt.Errorf("%w: %s solves it in %s", ErrNoFailure, s.against.Name, first.time.Round(time.Millisecond))
	}
	if _, err := s.handleFailure(ctx, first); err != nil || len(s.kept)+len(s.borderline) > 0 {
		return err
	}
	if s.tooHard > 0 {
		return fmt.Errorf("%w: it is not easy for %s either", ErrNoFailure, s.reference.Name)
	}
	return fmt.Errorf("%w: %s failed once, but not in the same way again", ErrNoFailure, s.against.Name)
}

func (s *session) findKey(ctx context.Context, p kind.Problem) (string, error) {
	limited, cancel := context.WithTimeout(ctx, s.Budget/2)
	defer cancel()
	attempt := s.Kind.Solve(limited, p, kind.Effort{ExactOnly: true})
	if !attempt.Verdict.Exact {
		return "", cmp.Or(attempt.Err, setting.Errorf(
			"Stumper's solver found no exact answer, and shrinking needs one: give the key, or raise {budget}"))
	}
	return attempt.Answer, nil
}
