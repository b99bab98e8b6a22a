package stump

import (
	"context"
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/stumper/stumper/kind"
)

// pass is one way to make a case smaller.
type pass struct {
	name string
	// run reports whether it has made the case smaller.
	run func(*shrinker, context.Context) (bool, error)
	// restarts says that the earlier passes are then worth another try.
	restarts bool
}

// passes has the cheapest first. Comments go last, or a solver that needs them would fail on every case from then on.
var passes = []pass{
	{name: "writing it anew", run: (*shrinker).rewrite},
	{name: "taking parts out", run: (*shrinker).reduce},
	{name: "trying corner cases", run: (*shrinker).tryCorners, restarts: true},
	{name: "trying random changes", run: (*shrinker).randomWalk, restarts: true},
	{name: "dropping comments", run: (*shrinker).dropComments},
}

func (r *shrinker) takeFirstOf(ctx context.Context, candidates ...candidate) (bool, error) {
	place, err := r.takeFirst(ctx, slices.Values(candidates))
	return place > 0, err
}

// rewrite is for a problem that the user wrote, which may be shorter as its kind writes it.
func (r *shrinker) rewrite(ctx context.Context) (bool, error) {
	return r.takeFirstOf(ctx, r.s.written(r.smallest().source))
}

// reduce takes the first of the kind's reductions that still fails, until none does. After a success it goes on from
// halfway to the same place in the list, as what came before has just failed to help.
func (r *shrinker) reduce(ctx context.Context) (hasHelped bool, err error) {
	for skip := 0; ; {
		place, err := r.takeFirst(ctx, r.reductions(skip))
		switch {
		case err != nil || place == 0 && skip == 0:
			return hasHelped, err
		case place > 0:
			skip, hasHelped = (skip+place)/2, true
		default:
			skip = 0
		}
	}
}

func (r *shrinker) reductions(skip int) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for source := range r.smallest().source.Smaller() {
			if skip--; skip < 0 && !yield(r.s.written(source)) {
				return
			}
		}
	}
}

func (r *shrinker) tryCorners(ctx context.Context) (bool, error) {
	var corners []candidate
	for _, source := range r.s.maker.CornerCases() {
		if c := r.s.written(source); c.size < r.smallest().size && !r.nearsKnownFault(c) {
			corners = append(corners, c)
		}
	}
	return r.takeFirstOf(ctx, corners...)
}

const (
	// A random walk ends after this many changes that were run, or this many in all, without a smaller case.
	patientRuns, patientChanges = 250, 10_000
	// It may pass through cases this much larger than the smallest.
	walkFactor, walkExtra = 1.15, 12
)

// randomWalk goes among failing cases of about the smallest size, to leave a local minimum. Its moves differ much
// in what they cost, so each gets an equal share of the time.
func (r *shrinker) randomWalk(ctx context.Context) (bool, error) {
	s, start := r.s, r.smallest()
	at, runs := start.candidate, 0
	moves := []func() kind.Case{
		func() kind.Case { return at.source.Mutate(at.size, s.rng) },
		func() kind.Case { return at.source.Mutate(start.size*9/10, s.rng).Mutate(start.size*9/10, s.rng) },
		func() kind.Case { return r.someReduction(at.source.Mutate(at.size, s.rng)) },
		func() kind.Case { return r.richDraw(start.candidate) },
	}
	isNear := func(c candidate) bool { return float64(c.size) <= walkFactor*float64(start.size)+walkExtra }
	spent := make([]time.Duration, len(moves))
	for changes := 0; changes < patientChanges && runs < patientRuns; changes += s.width() {
		if err := r.checkDeadline(ctx); err != nil {
			return false, err
		}
		move, begun := slices.Index(spent, slices.Min(spent)), s.tester.now()
		var batch []candidate
		for range s.width() {
			if c := s.written(moves[move]()); isNear(c) && !r.tried.has(c.text) && !r.nearsKnownFault(c) {
				batch = append(batch, c)
			}
		}
		i, t, err := r.firstFailing(ctx, batch, isNear)
		spent[move] += s.tester.now().Sub(begun) + 1
		runs += len(batch)
		switch {
		case err != nil:
			return false, err
		case i >= 0 && t.size < start.size:
			r.step(t)
			return true, nil
		case i >= 0:
			at = t.candidate
		}
	}
	return false, nil
}

// nearsKnownFault reports whether a case has what is enough for a kept one that fails alike, and so may fail for that.
func (r *shrinker) nearsKnownFault(c candidate) bool {
	return c.text != "" && slices.ContainsFunc(r.s.kept, func(known finding) bool {
		if known.fault != r.original.fault || known.fault.isSlow() {
			return false
		}
		cause := r.s.tally.cause(known)
		return cause != nil && isSubset(cause, c.source.Traits())
	})
}

// richDraw returns, of some fresh draws that are smaller than a case, the one whose problem has the most words.
// A fault that needs much of something is likeliest to show there.
func (r *shrinker) richDraw(than candidate) (richest kind.Case) {
	most := 0
	for range 1 << r.s.rng.IntN(5) {
		c := r.s.written(r.s.maker.DrawCase(than.size/2+r.s.rng.IntN(than.size/2+1), r.s.rng))
		if words := len(strings.Fields(c.text)); richest == nil || c.size < than.size && words > most {
			richest = c.source
			if c.size < than.size {
				most = words
			}
		}
	}
	return richest
}

// someReduction picks among the first few hundred, by reservoir sampling.
func (r *shrinker) someReduction(source kind.Case) kind.Case {
	const most = 500
	chosen, seen := source, 0
	for smaller := range source.Smaller() {
		if seen++; r.s.rng.IntN(seen) == 0 {
			chosen = smaller
		}
		if seen == most {
			break
		}
	}
	return chosen
}

var comments = regexp.MustCompile(`(?m)^#.*\n`)

// dropComments is not for an outside puzzle, in which such a line may mean anything.
func (r *shrinker) dropComments(ctx context.Context) (bool, error) {
	if r.s.preparer != nil {
		return false, nil
	}
	smallest := r.smallest()
	return r.takeFirstOf(ctx, r.s.withTexts(smallest.source, comments.ReplaceAllString(smallest.text, ""), smallest.key))
}
