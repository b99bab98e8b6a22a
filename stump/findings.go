package stump

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/stumper/stumper/kind"
)

// finding is a failure that has been run again.
type finding struct {
	trial
	// failed of its runs showed the fault.
	failed, runs int
	foundSize    int
	traits       []kind.Trait
	// isEarlier says that it was in the suite already, and isUnfinished that shrinking was cut short.
	isEarlier, isUnfinished bool
}

const (
	// A failure is taken as steady if it comes this many times in a row. Otherwise its rate is that of mostRuns.
	steadyRuns, mostRuns = 4, 20
)

func (f finding) isSteady() bool { return f.failed == f.runs }

// runsToShow returns how many runs show a failure of some rate 49 times in 50.
func runsToShow(rate float64) int {
	if rate >= 1 || rate <= 0 {
		return 1
	}
	return min(int(math.Ceil(math.Log(0.02)/math.Log(1-rate))), mostRuns)
}

func (f finding) rate() float64 { return float64(f.failed) / float64(f.runs) }

func findingOf(t trial) finding {
	return finding{trial: t, failed: 1, runs: 1, foundSize: t.size, traits: t.source.Traits()}
}

// measure runs a wrong answer or a crash again, to find out how often it comes. Long runs are repeated less.
func (s *session) measure(ctx context.Context, t trial, steady int) (finding, error) {
	f, deadline := findingOf(t), s.tester.now().Add(s.Budget/20)
	for tries := 1; tries < steady || !f.isSteady() && tries < mostRuns; tries++ {
		again, err := s.try(ctx, t.candidate, s.Timeout)
		if err != nil {
			return f, err
		}
		if !again.isVoid {
			f.runs++
		}
		if again.fault.isFailure() {
			f.failed++
		}
		if s.tester.now().After(deadline) {
			break
		}
	}
	return f, nil
}

// explains reports whether another failure is likely to come from the fault of a known one.
//
// A crash at one place is one fault. So are other failures that look alike, unless traits tell them apart: those
// of one are enough to make the solver fail, and the other lacks them. Timeouts only have to be different problems.
func (s *session) explains(known, other finding) bool {
	switch {
	case known.text == other.text:
		return true
	case !other.failsLike(known.trial) && !known.failsLike(other.trial) || known.fault.isSlow():
		return false
	case known.fault.place != "":
		return true
	}
	if cause := s.tally.cause(known); cause != nil {
		return isSubset(cause, other.traits)
	}
	return isSubset(s.tally.cause(other), known.traits)
}

// areDuplicates is for findings that have been shrunk. One bug may break several rules, so wrong answers with the
// same hints are one too.
func (s *session) areDuplicates(a, b finding) bool {
	hintsOfA, _ := s.tally.hints(a)
	hintsOfB, _ := s.tally.hints(b)
	breakOtherRules := a.fault.isWrongAnswer() && b.fault.isWrongAnswer() && a.fault != b.fault
	return s.explains(a, b) || breakOtherRules && hintsOfA != nil && slices.Equal(hintsOfA, hintsOfB)
}

func isSubset(some, all []kind.Trait) bool {
	return !slices.ContainsFunc(some, func(t kind.Trait) bool { return !slices.Contains(all, t) })
}

func (s *session) isKnown(f finding) bool {
	return slices.ContainsFunc(s.kept, func(old finding) bool { return s.explains(old, f) })
}

// keep adds a finding, unless it is one that is there. Of two that are one, the smaller stays, and so does the
// first of a session, as the user may have given it.
func (s *session) keep(f finding) {
	i := slices.IndexFunc(s.kept, func(old finding) bool { return s.areDuplicates(old, f) })
	switch {
	case i < 0:
		s.kept = append(s.kept, f)
	case f.compare(s.kept[i].candidate) < 0 && f.failsLike(s.kept[i].trial) && !s.kept[i].isEarlier:
		f.foundSize = max(f.foundSize, s.kept[i].foundSize)
		s.kept[i] = f
	}
	s.tally.update(func(p *Progress) { p.Found = len(s.kept) })
}

// holdTime returns how long a slow case should last, so that it still fails on a faster machine. That is six
// timeouts where the budget allows many such runs, and at least two.
func (s *session) holdTime() time.Duration { return min(max(s.Budget/40, 2*s.Timeout), 6*s.Timeout) }

// handleFailure shrinks and keeps a failure and the others that it meets on the way, unless they are known.
// It returns the longest that the solver took on the first.
func (s *session) handleFailure(ctx context.Context, first trial) (longest time.Duration, err error) {
	longest, others, err := s.shrinkAndKeep(ctx, first)
	for ; len(others) > 0 && err == nil; others = others[1:] {
		if len(s.kept) >= s.Count {
			s.hasMore = s.hasMore || !s.isKnown(findingOf(others[0]))
			continue
		}
		var more []trial
		_, more, err = s.shrinkAndKeep(ctx, others[0])
		if s.timeLeft() > 0 {
			others = append(others, more...)
		}
	}
	return longest, err
}

// shrinkAndKeep keeps the smallest case so far, even after an error.
func (s *session) shrinkAndKeep(ctx context.Context, first trial) (longest time.Duration, others []trial, err error) {
	f := findingOf(first)
	if s.isKnown(f) {
		return first.result.Work(), nil, nil
	}
	if why, err := s.objection(ctx, first.candidate); err != nil || why != "" {
		s.tally.leaveOut(why)
		return first.result.Work(), nil, err
	}
	limit := s.Timeout
	if first.fault.isSlow() {
		if err := s.proveStart(ctx); err != nil {
			return 0, nil, err
		}
		limit = s.holdTime()
		again, err := s.try(ctx, first.candidate, limit)
		if err != nil || !again.fault.isSlow() {
			if f.result.Usage = again.result.Usage; err == nil && again.result.Time >= s.Timeout {
				s.borderline = append(s.borderline, f)
			}
			return again.result.Work(), nil, err
		}
		f.trial = again
	} else if f, err = s.measure(ctx, first, steadyRuns); err != nil {
		s.keep(f)
		return 0, nil, err
	}
	smallest, others, err := s.shrink(ctx, f, limit)
	s.keep(smallest)
	return f.result.Work(), others, err
}

// keepBorderline fills the count with the slowest of the borderline cases, from different families while there are any.
// Each is shrunk only so far as it stays nearly as slow. After an interrupt, they are kept as they are.
func (s *session) keepBorderline(ctx context.Context) error {
	slices.SortStableFunc(s.borderline, func(a, b finding) int { return cmp.Compare(b.result.Time, a.result.Time) })
	for _, mayBeRelated := range []bool{false, true} {
		for _, f := range s.borderline {
			isRelated := slices.ContainsFunc(s.kept, func(old finding) bool { return old.family == f.family })
			if len(s.kept) >= s.Count || s.isKnown(f) || isRelated && !mayBeRelated {
				continue
			}
			smallest, _, err := s.shrink(ctx, f, max(f.result.Time*9/10, s.Timeout))
			s.keep(smallest)
			if err != nil && ctx.Err() == nil {
				return err
			}
		}
	}
	return nil
}
