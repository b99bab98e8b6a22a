package stump

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// errSpent ends a search whose budget has run out.
var errSpent = errors.New("the budget is spent")

// session is what the search and the shrinker share. Only ready, try and test may be called concurrently.
type session struct {
	Options
	tester tester
	handle kind.Handle
	maker  kind.CaseMaker
	// preparer is nil unless the kind's cases come from outside programs.
	preparer           kind.CasePreparer
	against, reference judge.Solver
	ignored            ignored
	// earlier is the corpus in Out, or nil.
	earlier     *corpus.Corpus
	rng         *rand.Rand
	start       time.Time
	isGuessable bool
	// hasGiven says that the user has named the failure to start from.
	hasGiven bool

	tally *tally
	// kept has the cases to report. borderline has timeouts that end sooner than a slow case should, in case
	// none slower are found.
	kept, borderline []finding
	// hasMore says that another fault was met, for which the count left no room.
	hasMore bool
}

func newSession(o Options, t tester) (s *session, err error) {
	s = &session{
		Options: o, tester: t, handle: kind.HandleOf(o.Kind), start: t.now(), isGuessable: corpus.IsGuessable(o.Seed),
		rng:   rand.New(rand.NewChaCha8(sha256.Sum256([]byte(cmp.Or(o.Seed, corpus.NewSeed()))))),
		tally: newTally(o),
	}
	s.maker, _ = o.Kind.(kind.CaseMaker)
	s.preparer, _ = o.Kind.(kind.CasePreparer)
	if s.against, err = judge.ParseSolver(s.handle, o.Against); err != nil {
		return nil, err
	}
	if o.For != "" {
		if s.reference, err = judge.ParseSolver(s.handle, o.For); err != nil {
			return nil, err
		}
	}
	if s.ignored, err = parseIgnored(o.Ignore, s.maker); err != nil {
		return nil, err
	}
	s.earlier, err = openSuite(o.Out, s.handle)
	return s, err
}

// do does the work of a session, and reports what that found, also after an error.
func (s *session) do(ctx context.Context, work func(*session, context.Context) error) (Report, error) {
	err := work(s, ctx)
	if err == nil || errors.Is(err, errSpent) || ctx.Err() != nil {
		err = s.keepBorderline(ctx)
	}
	if err == nil && ctx.Err() == nil && s.tally.progress.Runs == 0 {
		err = setting.Errorf("no problem was tried: all were larger than {max-size}, or left out by {ignore} or {where}")
	}
	return s.report(), err
}

func (s *session) timeLeft() time.Duration { return s.Budget - s.tester.now().Sub(s.start) }

// width is how many cases are worked on at a time. Outside programs prepare one while the solver has another.
func (s *session) width() int {
	if s.preparer != nil {
		return s.Jobs + 1
	}
	return s.Jobs
}

// trial is a run of the solver under test.
type trial struct {
	candidate
	result judge.Result
	limit  time.Duration
	fault  fault
	// isVoid says that the run tells nothing: it was unfair, or failed in a way that the user ignores.
	isVoid bool
}

func (s *session) runSolver(ctx context.Context, solver judge.Solver, c candidate, limit time.Duration,
) (judge.Result, error) {
	result, err := s.tester.run(ctx, judge.Task{
		Solver: solver, Problem: keyFirst{c.problem, c.key}, Text: c.text,
		Limits: judge.Limits{Timeout: limit, Memory: s.Memory},
	})
	// Later on, a shell's "not found" is a crash within a solver that does start.
	if result.StartErr != nil && (!s.tally.hasSolved() || solver == s.reference) {
		return result, fmt.Errorf("the solver %s %w", solver.Name, result.StartErr)
	}
	return result, err
}

// try runs the solver under test on a candidate that is ready.
func (s *session) try(ctx context.Context, c candidate, limit time.Duration) (trial, error) {
	result, err := s.runSolver(ctx, s.against, c, limit)
	if err != nil {
		return trial{}, err
	}
	t := trial{candidate: c, result: result, limit: limit}
	t.fault = faultOf(result, limit, max(min(limit, s.Timeout)/2, 3*s.tally.startTime()))
	if isUnfair(result) {
		s.tally.leaveOut(unfair)
	}
	if isUnfair(result) || s.ignored.hasVerdictOf(t) {
		t.fault, t.isVoid = fault{}, true
	}
	s.tally.add(t)
	return t, nil
}

// tryUntilFailure makes up to some runs, and returns the last.
func (s *session) tryUntilFailure(ctx context.Context, c candidate, limit time.Duration, runs int,
) (t trial, err error) {
	for n := 0; n < runs && err == nil && !t.fault.isFailure(); n++ {
		t, err = s.try(ctx, c, limit)
	}
	return t, err
}

// objection says why a failure on a candidate does not count, or nothing if it does.
func (s *session) objection(ctx context.Context, c candidate) (kind.Rejection, error) {
	if confirmer, ok := s.Kind.(kind.CaseConfirmer); ok {
		if isConfirmed, err := confirmer.Confirm(ctx, c.source); err != nil || !isConfirmed {
			return disputed, err
		}
	}
	if isEasy, err := s.isEasyForReference(ctx, c); err != nil || !isEasy {
		return tooHard, err
	}
	return "", nil
}

// isEasyForReference is true if there is no solver For.
func (s *session) isEasyForReference(ctx context.Context, c candidate) (bool, error) {
	if s.For == "" {
		return true, nil
	}
	result, err := s.runSolver(ctx, s.reference, c, s.Timeout/4)
	return result.Verdict == judge.Exact, err
}

// proveStart returns an error if the solver is too slow even for the plainest problems, as every problem would
// then stump it. The plainest of an outside puzzle may be hard, so there it must answer one in the end.
func (s *session) proveStart(ctx context.Context) error {
	const tries = 2
	problems, err := kind.TrivialProblems(ctx, s.handle)
	task := judge.Task{Solver: s.against, Limits: judge.Limits{Timeout: s.Timeout}}
	if len(problems) == 0 || s.tally.hasSolved() {
		return err
	}
	for _, task.Problem = range problems[:min(len(problems), tries)] {
		if r, err := s.tester.run(ctx, task); err != nil || r.Verdict != judge.Timeout || r.Starved {
			return err
		}
	}
	if s.preparer != nil {
		task.Problem, task.Timeout = problems[0], 2*s.Timeout
		if r, err := s.tester.run(ctx, task); err != nil || r.Verdict != judge.Exact {
			return err
		}
	}
	return setting.Errorf("%s cannot answer even the plainest problem within the {timeout} of %s: "+
		"raise that, or see why it is slow to start", s.against.Name, s.Timeout)
}
