package stump

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// candidateOf returns the candidate of a problem and a key that come from outside the search.
func (s *session) candidateOf(ctx context.Context, problem, key string) (candidate, error) {
	p, err := s.handle.Read(problem)
	if err != nil {
		return candidate{}, err
	}
	p = kind.WithKey(p, key)
	verdict, err := p.Check(ctx, key)
	if err != nil {
		return candidate{}, err
	}
	if err := verdict.Flaw(); err != nil {
		return candidate{}, err
	}
	source, err := s.maker.CaseOf(p, key)
	if err != nil {
		return candidate{}, err
	}
	if s.preparer != nil {
		var why kind.Rejection
		if source, why, err = s.preparer.Prepare(ctx, source); err != nil {
			return candidate{}, err
		} else if why != "" {
			return candidate{}, errors.New("the puzzle's validator refuses the problem, so a failure on it proves nothing")
		}
	}
	c := s.withTexts(source, problem, key)
	c.problem = p
	return c, nil
}

func (s *session) shrinkGiven(ctx context.Context, g Given) (err error) {
	s.hasGiven, s.isGuessable = true, s.isGuessable || g.HasGuessableSeed
	if g.Key == "" {
		if g.Key, err = s.findKey(ctx, g.Problem); err != nil {
			return err
		}
	}
	given, err := s.candidateOf(ctx, g.Problem, g.Key)
	if err != nil {
		return err
	}
	if isInScope, err := s.isInScope(ctx, given); err != nil {
		return err
	} else if !isInScope {
		return setting.Errorf("%w: {ignore} or {where} leaves this problem out", ErrNoFailure)
	}
	s.MaxSize = max(given.size, kind.KeySize(g.Key))
	// The failure may come only sometimes.
	var first trial
	runs := 0
	for ; !first.fault.isFailure() && runs < mostRuns && (runs == 0 || s.timeLeft() > s.Budget*3/4); runs++ {
		if first, err = s.try(ctx, given, s.Timeout); err != nil {
			return err
		}
	}
	switch {
	case first.isVoid:
		return fmt.Errorf("%w: the verdict was %s, which is either ignored, or was caused by a busy machine", ErrNoFailure,
			first.result.Verdict)
	case !first.fault.isFailure():
		return fmt.Errorf("%w: %s solves it in %s, in each of %s", ErrNoFailure, s.against.Name,
			first.result.Time.Round(time.Millisecond), text.Count(runs, "run"))
	}
	if _, err := s.handleFailure(ctx, first); err != nil || len(s.kept)+len(s.borderline) > 0 {
		return err
	}
	if s.tally.leftOut[tooHard] > 0 {
		return fmt.Errorf("%w: it is not easy for %s either", ErrNoFailure, s.reference.Name)
	}
	return fmt.Errorf("%w: %s was too slow once, but not in a second run", ErrNoFailure, s.against.Name)
}

func (s *session) findKey(ctx context.Context, problem string) (string, error) {
	p, err := s.handle.Read(problem)
	if err != nil {
		return "", err
	}
	if solver, ok := s.Kind.(kind.Solver); ok {
		limited, cancel := context.WithTimeout(ctx, s.Budget/2)
		defer cancel()
		if attempt := solver.Solve(limited, p, kind.Effort{ExactOnly: true}); attempt.Verdict.Exact || attempt.Err != nil {
			return attempt.Answer, attempt.Err
		}
	}
	return "", setting.Errorf("no exact answer was found, and shrinking needs one: give the key, or raise {budget}")
}
