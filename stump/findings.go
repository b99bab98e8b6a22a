package stump

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// holdTime returns how long a slow case should last, so that it still fails on a faster machine. That is six
// timeouts where the budget allows many such runs, and at least two.
func holdTime(timeout, budget time.Duration) time.Duration {
	return min(max(budget/40, 2*timeout), 6*timeout)
}

// finding is a failure that has been confirmed.
type finding struct {
	trial
	foundSize int
	traits    []kind.Trait
	shape     string
}

func (s *session) findingOf(t trial, foundSize int) finding {
	return finding{trial: t, foundSize: foundSize, traits: t.Traits(), shape: s.Kind.Fingerprint(t.problem)}
}

// explains reports whether another failure is likely to come from the same fault. Shrinking leaves only the
// traits that a fault needs, so one that fails alike and has them all adds nothing. All timeouts look alike,
// so they only have to differ in shape.
func (f finding) explains(other finding) bool {
	switch {
	case f.failure != other.failure:
		return false
	case f.failure == tooSlow:
		return f.shape == other.shape
	}
	return !slices.ContainsFunc(f.traits, func(t kind.Trait) bool { return !slices.Contains(other.traits, t) })
}

func isKnown(known []finding, f finding) bool {
	return slices.ContainsFunc(known, func(old finding) bool { return old.text == f.text || old.explains(f) })
}

// handleFailure confirms a failure, shrinks it and keeps it, unless it is like one that is kept. It returns
// how long the solver took at most.
func (s *session) handleFailure(ctx context.Context, first trial) (time.Duration, error) {
	found := s.findingOf(first, first.size)
	if isKnown(s.kept, found) {
		return first.time, nil
	}
	if isEasy, err := s.isEasyForReference(ctx, first.candidate); err != nil || !isEasy {
		s.tooHard++
		return first.time, err
	}
	again, err := s.confirm(ctx, first)
	switch {
	case err != nil:
	case again.failure == first.failure:
		err = s.shrinkAndKeep(ctx, again)
	case first.failure != tooSlow || again.time < s.Timeout:
		s.unsteady++
	case !isKnown(s.borderline, found):
		found.time = again.time
		s.borderline = append(s.borderline, found)
	}
	return again.time, err
}

// shrinkAndKeep keeps the smallest case so far, even after an error.
func (s *session) shrinkAndKeep(ctx context.Context, confirmed trial) error {
	smallest, err := s.shrink(ctx, confirmed)
	smallest.family = confirmed.family
	if found := s.findingOf(smallest, confirmed.size); !isKnown(s.kept, found) {
		s.kept = append(slices.DeleteFunc(s.kept, found.explains), found)
	}
	return err
}

// keepBorderline fills the count with the slowest of the borderline cases, from different families while there are any.
// Each is shrunk only so far as it stays nearly as slow. After an interrupt, they are kept as they are.
func (s *session) keepBorderline(ctx context.Context) error {
	slices.SortStableFunc(s.borderline, func(a, b finding) int { return cmp.Compare(b.time, a.time) })
	for _, mayBeRelated := range []bool{false, true} {
		for _, f := range s.borderline {
			isRelated := slices.ContainsFunc(s.kept, func(old finding) bool { return old.family == f.family })
			if len(s.kept) == s.Count || isKnown(s.kept, f) || isRelated && !mayBeRelated {
				continue
			}
			s.hold = max(f.time*9/10, s.Timeout)
			if err := s.shrinkAndKeep(ctx, f.trial); err != nil && ctx.Err() == nil {
				return err
			}
		}
	}
	return nil
}

// confirm runs a failure again under its full limit.
func (s *session) confirm(ctx context.Context, t trial) (trial, error) {
	return s.try(ctx, t.candidate, s.fullLimit(t.failure))
}

// fullLimit is the user's own timeout or, for a slow case, the hold time.
func (s *session) fullLimit(failure signature) time.Duration {
	if failure == tooSlow {
		return s.hold
	}
	return s.Timeout
}

func (s *session) report() Report {
	report := Report{Failures: []Failure{}, Runs: s.progress.Runs, Slowest: s.progress.Slowest}
	for _, f := range s.kept {
		id := corpus.IDOf(f.text)
		report.Failures = append(report.Failures, Failure{
			ID: id, Verdict: string(f.result.Verdict), Reason: f.reason(), Size: f.size, FoundSize: f.foundSize,
			Traits: append([]kind.Trait{}, f.traits...), Repeat: s.repeatLine(id),
			Problem: f.text, Key: f.key, Answer: f.result.Answer, Stderr: f.result.Stderr,
		})
	}
	if s.unsteady > 0 {
		report.Warnings = append(report.Warnings, fmt.Sprintf("Left out: %s that did not come again in a second run.",
			text.Count(s.unsteady, "failure")))
	}
	if s.tooHard > 0 {
		report.Warnings = append(report.Warnings, fmt.Sprintf("Left out: %s that %s did not solve within %s.",
			text.Count(s.tooHard, "case"), s.reference.Name, s.Timeout/4))
	}
	if s.solved == 0 && len(s.kept) > 0 {
		report.Warnings = append(report.Warnings, s.against.Name+" solved no problem at all: check its command, "+
			"and that it is a solver for the kind "+s.handle.String()+".")
	}
	return report
}

func (t trial) reason() string {
	switch {
	case t.result.Verdict == runner.Timeout:
		return "no valid answer within " + t.limit.Round(time.Millisecond).String()
	case t.result.Verdict != runner.Partial:
		return t.result.Reason
	case t.failure == tooSlow:
		return "not exact in time: " + t.result.Judged.Summary
	}
	return "not exact: " + t.result.Judged.Summary
}

func (s *session) repeatLine(id corpus.ID) string {
	if s.Out == "" {
		return ""
	}
	solver := s.Against
	if s.against.Command == s.Against {
		solver = "mine=" + solver
	}
	line := fmt.Sprintf("stumper bench %s --only %s --timeout %s --solver %s",
		text.ShellWord(s.Out), id, s.Timeout, text.ShellWord(solver))
	if s.Memory > 0 {
		line += fmt.Sprintf(" --memory %dB", s.Memory)
	}
	return line
}
