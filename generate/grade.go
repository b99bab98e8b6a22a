package generate

import (
	"context"
	"math"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

const (
	// With --solvable, the solver gets this many times the steps that the puzzle held.
	solvableHard   = 20
	solvableBrutal = 8
	// lateFall is in brutal thresholds, of which the runs before the last long attack take under three.
	lateFall = 3
)

// grade is the result of an attack.
type grade struct {
	effort    corpus.Effort
	rejection kind.Rejection
	// limit is the steps that it had to hold for, or to fall within.
	limit budget.Steps
	// progress grows by one for each doubling of effort towards the level.
	progress float64
	// fellLate says that the problem was solved only after it had held a long attack for a while.
	fellLate bool
	// level is set, and excess is the logarithm of how far the effort was overshot, if one was asked for.
	level  kind.Level
	excess float64
}

// attack tests whether the problem is of a level.
//
// An easy or medium one must fall within a range of steps at the median. A hard or brutal one must hold
// every run, and costs the sum of their limits if it does.
func (a *attacker) attack(ctx context.Context, level kind.Level, solvable bool) (grade, error) {
	threshold, extra := a.ladder.Hard, budget.Steps(solvableHard)
	switch level {
	case kind.Easy:
		return a.mustFall(ctx, 0, a.ladder.Easy)
	case kind.Medium:
		return a.mustFall(ctx, a.ladder.Easy, a.ladder.Hard)
	case kind.Brutal:
		threshold, extra = a.ladder.Brutal, solvableBrutal
	default:
	}
	g, err := a.mustHold(ctx, threshold)
	if err != nil || g.rejection != "" || !solvable {
		return g, err
	}
	steps, solved, err := a.solve(ctx, trial{number: allSeeds, limit: extra * threshold})
	switch {
	case !solved:
		g.rejection = corpus.Unsolved
		g.limit = extra * threshold
		g.progress = math.Log2(float64(threshold)) - 1
	case steps <= threshold:
		g.rejection, g.limit = corpus.Unconfirmed, threshold
	}
	g.effort = corpus.Effort{Solved: solved, Steps: int64(steps), Seeds: g.effort.Seeds + 1}
	return g, err
}

// mustHold stops at the first run that solves the problem, so a weak one costs little.
// The steps until then estimate the solver's effort.
func (a *attacker) mustHold(ctx context.Context, threshold budget.Steps) (grade, error) {
	trials, full := a.trials(threshold)
	for i, t := range trials {
		steps, solved, err := a.solve(ctx, t)
		if err == nil && !solved {
			continue
		}
		g := grade{
			effort:    corpus.Effort{Solved: true, Steps: int64(steps), Seeds: i + 1},
			rejection: corpus.TooEasy,
			limit:     max(threshold, t.limit),
			progress:  math.Log2(float64(a.spent + 1)),
			fellLate:  len(a.longAttacks) > 0 && a.spent > lateFall*a.ladder.Brutal,
		}
		if i >= len(trials)-confirmingSeeds {
			g.rejection = corpus.Unconfirmed
		}
		return g, err
	}
	return grade{effort: corpus.Effort{Steps: int64(threshold), Seeds: full}}, nil
}

// mustFall wants the median effort above low and at most high, on the choosing
// seeds and again with the confirming ones.
func (a *attacker) mustFall(ctx context.Context, low, high budget.Steps) (grade, error) {
	var g grade
	var runs []budget.Steps
	for _, seeds := range []int{choosingSeeds, allSeeds} {
		median, err := a.median(ctx, &runs, seeds, high)
		if err != nil {
			return g, err
		}
		g.effort = corpus.Effort{Solved: median <= high, Steps: int64(min(median, high)), Seeds: seeds}
		g.progress = -math.Abs(math.Log2(float64(median+1) / float64(low+high+1) * 2))
		switch {
		case low < median && median <= high:
			continue
		case median > high:
			g.rejection, g.limit = corpus.TooHard, high
		default:
			g.rejection, g.limit = corpus.TooEasy, low
		}
		if seeds > choosingSeeds {
			g.rejection = corpus.Unconfirmed
		}
		break
	}
	return g, nil
}

// classify returns the highest level that the problem reaches. It tries for brutal,
// which takes long, only if the problem is said to be that.
func (a *attacker) classify(ctx context.Context, claimed kind.Level) (kind.Level, corpus.Effort, error) {
	levels := []kind.Level{kind.Hard}
	if claimed == kind.Brutal {
		levels = []kind.Level{kind.Brutal, kind.Hard}
	}
	for _, level := range levels {
		if g, err := a.attack(ctx, level, false); err != nil || g.rejection == "" {
			return level, g.effort, err
		}
	}
	var runs []budget.Steps
	median, err := a.median(ctx, &runs, allSeeds, a.ladder.Hard)
	effort := corpus.Effort{Solved: true, Steps: int64(median), Seeds: allSeeds}
	if median > a.ladder.Hard {
		held := slices.DeleteFunc(runs, func(steps budget.Steps) bool { return steps <= a.ladder.Hard })
		effort = corpus.Effort{Steps: int64(a.ladder.Hard), Seeds: len(held), Unsteady: true}
	}
	if median > a.ladder.Easy {
		return kind.Medium, effort, err
	}
	return kind.Easy, effort, err
}

// level is the level that classify gives a problem that is not said to be brutal. It leaves out the runs that
// could not change that.
func (a *attacker) level(ctx context.Context) (kind.Level, error) {
	trials, _ := a.trials(a.ladder.Hard)
	hasFallen := func(t trial) bool { _, solved, _ := a.recall(t); return solved }
	if !slices.ContainsFunc(trials, hasFallen) {
		if g, err := a.mustHold(ctx, a.ladder.Hard); err != nil || g.rejection == "" {
			return kind.Hard, err
		}
	}
	_, isEasy, err := a.isEasierThan(ctx, kind.Medium)
	if isEasy {
		return kind.Easy, err
	}
	return kind.Medium, err
}

// isEasierThan reports whether the problem is easier than a level, and the effort that shows it.
func (a *attacker) isEasierThan(ctx context.Context, level kind.Level) (budget.Steps, bool, error) {
	switch level {
	case kind.Medium:
		median, err := a.median(ctx, new([]budget.Steps), allSeeds, a.ladder.Easy)
		return median, median <= a.ladder.Easy, err
	case kind.Hard, kind.Brutal:
		g, err := a.attack(ctx, level, false)
		return budget.Steps(g.effort.Steps), g.rejection != "", err
	default:
		return 0, false, nil
	}
}
