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
	"runtime"
	"time"

	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// The defaults of Options.
const (
	DefaultTimeout = 3 * time.Second
	DefaultBudget  = time.Minute
)

// Options say which solver to stump, and how. Kind and Against must be set.
type Options struct {
	// Kind must be a kind.CaseMaker, as all the bundled kinds are.
	Kind kind.Rules
	// Against is NAME=COMMAND, a command alone, or the name of a built-in solver.
	Against string
	// For, if set, is another solver. It must solve each case within a quarter of the Timeout.
	For string
	// Ignore has verdicts that are no failure of this solver, and traits of problems that it is not meant for.
	Ignore []string
	// Where, if set, is a command that reads a problem, and exits with 0 if the solver is meant for it.
	Where string
	// Count is the most cases to report. The default is 1 for Run. For Shrink it is 4: the fault that was
	// given, and three that are met on the way.
	Count int
	// Timeout is for each run, and Budget for searching and shrinking together.
	Timeout, Budget time.Duration
	// MaxSize bounds what Run tries, as the kind's CaseSizing counts. The default is the kind's.
	MaxSize int
	// Memory, if set, caps the resident bytes of the solver's processes.
	Memory int64
	// Jobs is how many runs to make at a time. The default is 1.
	Jobs int
	// Seed decides the draws. The default is a fresh one. Times steer the search too, so runs still differ.
	Seed string
	// Out, if set, is the folder of the cases and their report. Run tries the cases that are there first.
	// Nothing is written without a case.
	Out string
	// Progress, if set, is called after each run. The calls do not overlap.
	Progress func(Progress)
}

// Progress is how far a search is.
type Progress struct {
	Runs, Found int
	// Slowest is the CPU time of the slowest exact answer.
	Slowest time.Duration
	// Shrinking is the size of the case that is being shrunk, or zero. Pass names what is being tried on it.
	Shrinking int
	Pass      string
}

// ErrNoFailure is returned by Shrink for a problem that the solver solves.
var ErrNoFailure = errors.New("there is no failure to shrink")

// Run tries the earlier cases and the kind's corner cases, then draws ever larger ones, and then climbs towards
// slow ones. It shrinks each failure, and stops at Count cases that fail differently, or when the budget is spent.
//
// If the context ends, it still saves what it has found, and returns that without an error.
func Run(ctx context.Context, o Options) (Report, error) {
	o.Count = cmp.Or(o.Count, 1)
	return run(ctx, o, judge.Options{}, (*session).search)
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

// Shrink makes a problem as small as it can while the solver fails on it in the same way. That case comes first.
func Shrink(ctx context.Context, o Options, g Given) (Report, error) {
	var secrets judge.Options
	if g.KeyFile != "" {
		secrets = judge.Options{Near: []string{filepath.Dir(g.KeyFile)}, Hidden: []string{g.KeyFile}}
	}
	o.Count = cmp.Or(o.Count, 4)
	return run(ctx, o, secrets, func(s *session, ctx context.Context) error { return s.shrinkGiven(ctx, g) })
}

func run(ctx context.Context, o Options, secrets judge.Options, work func(*session, context.Context) error,
) (Report, error) {
	o, err := o.withDefaults()
	if err != nil {
		return Report{}, err
	}
	if o.Out != "" {
		secrets.Near = append([]string{o.Out}, secrets.Near...)
	}
	secrets.Jobs = o.Jobs
	machine := newMachine(kind.HandleOf(o.Kind), secrets)
	defer machine.close()
	s, err := newSession(o, machine)
	if err != nil {
		return Report{}, err
	}
	report, err := s.do(ctx, work)
	if isConfined, err := machine.judge.IsConfined(); err == nil && !isConfined && s.against.Command != "" {
		report.Warnings = append(report.Warnings, runner.UnconfinedWarning)
	}
	return report, errors.Join(err, s.save(context.WithoutCancel(ctx), report))
}

// withDefaults also refuses options that cannot work.
func (o Options) withDefaults() (Options, error) {
	k := kind.HandleOf(o.Kind)
	maker, canMake := o.Kind.(kind.CaseMaker)
	if err := k.Validate(); err != nil {
		return o, err
	} else if !canMake {
		return o, fmt.Errorf("the kind %s makes no test cases", k)
	}
	sizing, mostSize := maker.CaseSizing(), k.Describe().FileLimit
	o.MaxSize, o.Jobs = cmp.Or(o.MaxSize, sizing.Default), min(max(o.Jobs, 1), runtime.NumCPU())
	own := k.Describe().RunRules
	o.Timeout, o.Memory = cmp.Or(o.Timeout, own.Timeout, DefaultTimeout), cmp.Or(o.Memory, own.Memory)
	o.Budget = cmp.Or(o.Budget, DefaultBudget)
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
	}
	return o, nil
}
