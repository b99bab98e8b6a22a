package stump

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/stumper/stumper/kind"
)

const (
	// Wandering ends after this many runs without a smaller case, or this many changes that were not worth a run.
	patientRuns, patientChanges = 250, 10_000
	// A random walk may pass through cases this much larger than the smallest.
	walkFactor, walkExtra = 1.15, 12
)

// shrinker makes one failure smaller.
type shrinker struct {
	*session
	// limit is for each run. It is short at first, as a solver that hangs would waste the whole timeout each time.
	limit    time.Duration
	deadline time.Time
	// steps has ever smaller cases that failed, of which the first is confirmed.
	steps   []trial
	isTried map[string]bool
}

// shrink returns the smallest case that it can find which fails like a confirmed one, and confirms that.
//
// It takes the first of the kind's reductions that still fails, until none does. To leave that local minimum
// it takes a random walk through mutations and fresh draws. All of this runs under a short limit, so it then
// bisects the steps for the last that fails under the real one. If that is not the very last, it reduces again under
// the real limit. It takes a share of the budget that is left, and a few confirming runs beyond that.
func (s *session) shrink(ctx context.Context, confirmed trial) (trial, error) {
	defer func() { s.progress.Shrinking = 0 }()
	allowed := s.timeLeft() / time.Duration(s.Count-len(s.kept)+1)
	const leastLimit = 150 * time.Millisecond
	limit := max(8*s.fastest, leastLimit)
	if confirmed.failure != tooSlow {
		limit, allowed = max(limit, 5*confirmed.time), allowed*2
	}
	r := &shrinker{session: s, limit: min(limit, s.Timeout), steps: []trial{confirmed}}
	for _, share := range []time.Duration{allowed * 2 / 3, allowed / 3} {
		r.deadline, r.isTried = time.Now().Add(share), map[string]bool{}
		if err := r.minimize(ctx); err != nil && !errors.Is(err, errSpent) {
			if confirmed.failure == tooSlow {
				return r.steps[0], err
			}
			return r.smallest(), err
		}
		isLast, err := r.confirmSteps(ctx)
		if err != nil || isLast {
			return r.steps[0], err
		}
		r.limit = s.fullLimit(confirmed.failure)
	}
	return r.steps[0], nil
}

func (r *shrinker) smallest() trial { return r.steps[len(r.steps)-1] }

func (r *shrinker) minimize(ctx context.Context) error {
	var err error
	for isSmaller := true; isSmaller && err == nil; {
		if err = r.reduce(ctx); err == nil && isKnown(r.kept, r.findingOf(r.smallest(), 0)) {
			return nil
		}
		if err == nil {
			isSmaller, err = r.randomWalk(ctx)
		}
	}
	if err != nil && !errors.Is(err, errSpent) {
		return err
	}
	// Comments go last, or a solver that needs them would fail on every case from then on.
	bare := &candidate{Case: r.smallest().Case, text: comments.ReplaceAllString(r.smallest().text, ""),
		key: r.smallest().key}
	bare.measure(r.maker.CaseSizing())
	r.limit = r.fullLimit(r.steps[0].failure) // this one run must not be lost to a busy machine
	r.deadline = time.Now().Add(r.limit)
	_, err = r.accept(ctx, bare)
	return err
}

var comments = regexp.MustCompile(`(?m)^#.*\n`)

// reduce goes on from the same place in the list after a success, as what came before it has just failed to help.
func (r *shrinker) reduce(ctx context.Context) error {
	// A problem that the user wrote may be shorter as its case writes it.
	if _, err := r.accept(ctx, r.written(r.smallest().Case)); err != nil {
		return err
	}
	for skip := 0; ; {
		place, isSmaller := 0, false
		for source := range r.smallest().Smaller() {
			if place++; place <= skip {
				continue
			}
			var err error
			if isSmaller, err = r.accept(ctx, r.written(source)); err != nil {
				return err
			} else if isSmaller {
				break
			}
		}
		switch {
		case isSmaller:
			skip = place / 2
		case skip == 0:
			return nil
		default:
			skip = 0
		}
	}
}

// randomWalk goes among failing cases of about the smallest size, and reports whether it came to a smaller one.
// It tries the corner cases first, and keeps clear of the faults that are known, which may fail alike.
// Its moves differ much in what they cost, so each gets an equal share of the time.
func (r *shrinker) randomWalk(ctx context.Context) (bool, error) {
	start, at, firstRun := r.smallest(), r.smallest().candidate, r.progress.Runs
	moves := []func() *candidate{
		func() *candidate { return r.written(at.Mutate(at.size, r.rng)) },
		func() *candidate { return r.written(at.Mutate(start.size*9/10, r.rng).Mutate(start.size*9/10, r.rng)) },
		func() *candidate { return r.written(r.someReduction(at.Mutate(at.size, r.rng))) },
		func() *candidate { return r.richDraw(start.candidate) },
	}
	for _, corner := range r.maker.CornerCases() {
		if c := r.written(corner); c.size < start.size && !r.nearsKnownFault(c) {
			if isSmaller, err := r.accept(ctx, c); isSmaller || err != nil {
				return isSmaller, err
			}
		}
	}
	spent := make([]time.Duration, len(moves))
	for changes := 0; changes < patientChanges && r.progress.Runs-firstRun < patientRuns; changes++ {
		move, begun := slices.Index(spent, slices.Min(spent)), time.Now()
		c := moves[move]()
		fails, err := false, r.checkDeadline(ctx)
		var t trial
		if float64(c.size) <= walkFactor*float64(start.size)+walkExtra && !r.nearsKnownFault(c) {
			t, fails, err = r.fails(ctx, c)
		}
		spent[move] += time.Since(begun)
		switch {
		case err != nil:
			return false, err
		case fails && c.size < start.size:
			r.steps = append(r.steps, t)
			return true, nil
		case fails:
			at = c
		}
	}
	return false, nil
}

// nearsKnownFault reports whether a case has a trait that the smallest lacks, of a kept case that fails alike.
func (r *shrinker) nearsKnownFault(c *candidate) bool {
	smallest := r.smallest()
	return c.text != "" && slices.ContainsFunc(r.kept, func(known finding) bool {
		if known.failure != smallest.failure || known.failure == tooSlow {
			return false
		}
		had := smallest.Traits()
		return slices.ContainsFunc(c.Traits(), func(t kind.Trait) bool {
			return slices.Contains(known.traits, t) && !slices.Contains(had, t)
		})
	})
}

// richDraw returns, of some fresh draws that are smaller than a case, the one whose problem has the most words.
// A fault that needs much of something is likeliest to show there. Without any, it returns the case.
func (r *shrinker) richDraw(than *candidate) *candidate {
	richest, most := than, 0
	for range 1 << r.rng.IntN(5) {
		c := r.written(r.maker.DrawCase(than.size/2+r.rng.IntN(than.size/2+1), r.rng))
		if words := len(strings.Fields(c.text)); c.size < than.size && words > most {
			richest, most = c, words
		}
	}
	return richest
}

func (r *shrinker) someReduction(source kind.Case) kind.Case {
	if all := slices.Collect(source.Smaller()); all != nil {
		return all[r.rng.IntN(len(all))]
	}
	return source
}

// accept makes a candidate the smallest, if it is smaller and fails alike.
func (r *shrinker) accept(ctx context.Context, c *candidate) (bool, error) {
	if c.compare(r.smallest().candidate) >= 0 {
		return false, r.checkDeadline(ctx)
	}
	t, fails, err := r.fails(ctx, c)
	if fails {
		r.steps = append(r.steps, t)
	}
	return fails, err
}

func (r *shrinker) checkDeadline(ctx context.Context) error {
	if ctx.Err() == nil && time.Now().After(r.deadline) {
		return errSpent
	}
	return ctx.Err()
}

// fails reports whether a candidate is new and sound, and fails like the first step.
func (r *shrinker) fails(ctx context.Context, c *candidate) (trial, bool, error) {
	if err := r.checkDeadline(ctx); err != nil || r.isTried[c.text] || !r.isSound(ctx, c) {
		return trial{}, false, err
	}
	r.isTried[c.text], r.progress.Shrinking = true, r.smallest().size
	t, err := r.try(ctx, c, r.limit)
	if err != nil || t.failure != r.steps[0].failure {
		return t, false, err
	}
	isEasy, err := r.isEasyForReference(ctx, c)
	return t, isEasy, err
}

// confirmSteps leaves only the last step that fails when it is run again, and reports whether that is the very last.
func (r *shrinker) confirmSteps(ctx context.Context) (isLast bool, err error) {
	steps := r.steps
	r.steps = []trial{steps[0]}
	low, high := 0, len(steps)
	for next := high - 1; next > low; next = (low + high) / 2 {
		again, err := r.confirm(ctx, steps[next])
		switch {
		case err != nil:
			return false, err
		case again.failure == steps[0].failure:
			low, r.steps[0] = next, again
		default:
			high = next
		}
	}
	return low == len(steps)-1, nil
}
