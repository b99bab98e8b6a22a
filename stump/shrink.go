package stump

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"
	"time"
)

// shrinker makes one failure smaller, under one limit and until one deadline.
type shrinker struct {
	s *session
	// original is the failure that every step must be like.
	original trial
	// limit is for each run, and runs is how many a case gets to show the fault.
	limit    time.Duration
	runs     int
	deadline time.Time
	tried    textSet
	// steps has ever smaller cases that failed.
	steps []trial
	// others has the smallest case of each other fault that was met.
	others []trial
}

// shrink returns the smallest case that it can find which fails like a finding within a limit, and the other
// faults that it met.
//
// It runs the passes under a short limit first, as a solver that hangs would waste the whole one each time. It
// then confirms the result: a slow case must last the real limit, and another must fail as steadily as was thought.
// If not, it runs the passes again with what it has learnt. It takes a share of the budget that is left, and a few
// confirming runs beyond that.
func (s *session) shrink(ctx context.Context, f finding, limit time.Duration) (_ finding, others []trial, err error) {
	defer s.tally.update(func(p *Progress) { p.Shrinking, p.Pass = 0, "" })
	const leastLimit = 150 * time.Millisecond
	original := f.trial
	allowed := s.timeLeft() * 9 / 10
	if isGiven := s.hasGiven && len(s.kept) == 0; !isGiven { // the faults to come need time too
		allowed /= time.Duration(max(min(s.Count-len(s.kept), 3), 1))
	}
	short := max(8*s.tally.startTime(), leastLimit, 5*f.result.Time)
	if f.fault.isSlow() {
		allowed, short = allowed/2, max(8*s.tally.startTime(), leastLimit)
	}
	end := s.tester.now().Add(allowed)
	r := &shrinker{limit: min(short, s.Timeout), deadline: end}
	if f.fault.isSlow() {
		r.deadline = end.Add(-allowed / 3)
	}
	for range 2 {
		r.s, r.original, r.runs, r.steps = s, original, runsToShow(f.rate()), []trial{f.trial}
		err = r.minimize(ctx)
		isUnfinished, isConfirmed := errors.Is(err, errSpent), false
		others = append(others, r.others...)
		switch {
		case err != nil && !isUnfinished && f.fault.isSlow():
			isUnfinished = true
		case err != nil && !isUnfinished:
			f.trial, isUnfinished = r.smallest(), true
		case f.fault.isSlow():
			f.trial, isConfirmed, err = r.confirmSlow(ctx, limit)
		default:
			var again finding
			again, err = s.measure(ctx, r.smallest(), 2*steadyRuns)
			isConfirmed = runsToShow(again.rate()) <= 2*r.runs-1
			f.trial, f.failed, f.runs = again.trial, again.failed, again.runs
		}
		f.isUnfinished = isUnfinished
		if err != nil || isConfirmed {
			break
		}
		r = &shrinker{limit: limit, deadline: end}
	}
	f.family, f.traits = original.family, f.source.Traits()
	return f, others, err
}

func (r *shrinker) smallest() trial { return r.steps[len(r.steps)-1] }

// minimize runs the passes in order, and starts again whenever a later one has helped. It stops early at a case
// that is known.
func (r *shrinker) minimize(ctx context.Context) error {
	for i := 0; i < len(passes); i++ {
		r.s.tally.update(func(p *Progress) { p.Shrinking, p.Pass = r.smallest().size, passes[i].name })
		hasHelped, err := passes[i].run(r, ctx)
		if errors.Is(err, errSpent) && i < len(passes)-1 { // the last pass takes a single run
			r.deadline = r.s.tester.now().Add(r.limit)
			_, lastErr := passes[len(passes)-1].run(r, ctx)
			return errors.Join(err, lastErr)
		}
		if err != nil || hasHelped && r.s.isKnown(findingOf(r.smallest())) {
			return err
		}
		if hasHelped && passes[i].restarts {
			i = -1
		}
	}
	return nil
}

func (r *shrinker) checkDeadline(ctx context.Context) error {
	if ctx.Err() == nil && r.s.tester.now().After(r.deadline) {
		return errSpent
	}
	return ctx.Err()
}

// takeFirst makes the first of some candidates that is smaller, and fails alike, the smallest. It returns its
// place among them, or 0 if there is none.
func (r *shrinker) takeFirst(ctx context.Context, candidates iter.Seq[candidate]) (place int, err error) {
	smallest := r.smallest().candidate
	isSmaller := func(c candidate) bool { return c.compare(smallest) < 0 }
	var batch []candidate
	var places []int
	flush := func() (int, error) {
		i, t, err := r.firstFailing(ctx, batch, isSmaller)
		if i >= 0 {
			r.step(t)
			return places[i], err
		}
		batch, places = nil, nil
		return 0, err
	}
	for c := range candidates {
		if err := r.checkDeadline(ctx); err != nil {
			return 0, err
		}
		place++
		isInBatch := c.text != "" && slices.ContainsFunc(batch, func(other candidate) bool { return other.text == c.text })
		if isSmaller(c) && !isInBatch && !r.tried.has(c.text) {
			batch, places = append(batch, c), append(places, place)
		}
		if len(batch) == r.s.width() {
			if found, err := flush(); found > 0 || err != nil {
				return found, err
			}
		}
	}
	return flush()
}

func (r *shrinker) step(t trial) {
	r.steps = append(r.steps, t)
	r.s.tally.update(func(p *Progress) { p.Shrinking = t.size })
}

// firstFailing tries some candidates at once, and returns the index of the first that is wanted and fails alike, or -1.
func (r *shrinker) firstFailing(ctx context.Context, batch []candidate, isWanted func(candidate) bool,
) (int, trial, error) {
	trials, errs := make([]trial, len(batch)), make([]error, len(batch))
	var running sync.WaitGroup
	for i, c := range batch {
		running.Go(func() {
			c, isReady, err := r.s.ready(ctx, c, func(c candidate) bool { return isWanted(c) && r.tried.add(c.text) })
			if errs[i] = err; isReady {
				trials[i], errs[i] = r.s.tryUntilFailure(ctx, c, r.limit, r.runs)
			}
		})
	}
	running.Wait()
	for i, t := range trials {
		if errs[i] != nil {
			return -1, t, errs[i]
		}
		if !t.failsLike(r.original) {
			r.noteOther(t)
		} else if why, err := r.s.objection(ctx, t.candidate); err != nil {
			return -1, t, err
		} else if why == "" {
			return i, t, nil
		}
	}
	return -1, trial{}, nil
}

// noteOther passes over a slow run, as the limit may have been a short one.
func (r *shrinker) noteOther(t trial) {
	switch i := slices.IndexFunc(r.others, t.failsLike); {
	case !t.fault.isFailure() || t.fault.isSlow():
	case i < 0:
		r.others = append(r.others, t)
	case t.compare(r.others[i].candidate) < 0:
		r.others[i] = t
	}
}

// confirmSlow returns the last step that is too slow for a limit too, and whether that is the very last. It bisects
// the steps, of which the first is known to be.
func (r *shrinker) confirmSlow(ctx context.Context, limit time.Duration) (confirmed trial, isLast bool, err error) {
	confirmed = r.steps[0]
	low, high := 0, len(r.steps)
	for next := high - 1; next > low; next = (low + high) / 2 {
		again, err := r.s.try(ctx, r.steps[next].candidate, limit)
		switch {
		case err != nil:
			return confirmed, false, err
		case again.fault.isSlow():
			low, confirmed = next, again
		default:
			high = next
		}
	}
	return confirmed, low == len(r.steps)-1, nil
}
