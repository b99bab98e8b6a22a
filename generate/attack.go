package generate

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

const (
	tooEasy  kind.Rejection = "solved too soon"
	tooHard  kind.Rejection = "too hard for the level"
	lucky    kind.Rejection = "not confirmed on fresh seeds"
	unsolved kind.Rejection = "not solved blind"

	// A candidate is chosen on some seeds, and confirmed on others that had no part in that.
	choosingSeeds   = 3
	confirmingSeeds = 2
	allSeeds        = choosingSeeds + confirmingSeeds
	// With --solvable, the solver gets this many times the steps that the puzzle held.
	solvableHard   = 20
	solvableBrutal = 8
)

var errRefuted = errors.New("the solver reports that a puzzle with a key has no solution")

// attacker measures one problem with the bundled solver. Its seeds come from the problem's
// text, so one version gives a problem the same level whichever command asks.
type attacker struct {
	problem kind.Problem
	ladder  kind.Ladder
	// attacks are the strategies that a hard problem must hold alone.
	attacks   []kind.Attack
	firstSeed uint64
	spent     budget.Steps
}

// newAttacker takes the salt 0 for the seeds that decide levels. Any other gives fresh ones.
func newAttacker(k kind.Kind, p kind.Problem, salt uint64) *attacker {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d/%s", salt, p))
	return &attacker{problem: p, ladder: p.Ladder(), attacks: k.Describe().Attacks, firstSeed: binary.BigEndian.Uint64(sum[:])}
}

// trial is one run of the solver.
type trial struct {
	// number picks the seed. Those below allSeeds are for the whole solver at a threshold.
	number int
	limit  budget.Steps
	// only is empty for the whole solver.
	only kind.Strategy
}

// grade is the result of an attack.
type grade struct {
	effort    corpus.Effort
	rejection Rejection
	// nearness grows by one for each doubling of effort towards the level.
	nearness float64
}

func (a *attacker) solve(ctx context.Context, t trial) (steps budget.Steps, solved bool, err error) {
	effort := kind.Effort{Seed: a.firstSeed + uint64(t.number), Steps: t.limit, Jobs: 1, ExactOnly: true, Only: t.only}
	attempt := a.problem.Solve(ctx, effort)
	a.spent += attempt.Steps
	switch {
	case ctx.Err() != nil:
		err = errInterrupted
	case attempt.Refuted:
		err = errRefuted
	}
	return attempt.Steps, attempt.Verdict.Exact && attempt.Steps <= t.limit, err
}

// attack tests whether the problem is of a level.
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
		g.rejection, g.nearness = unsolved, math.Log2(float64(threshold))-1
	case steps <= threshold:
		g.rejection = lucky
	}
	g.effort = corpus.Effort{Solved: solved, Steps: int64(steps), Seeds: g.effort.Seeds + 1}
	return g, err
}

// warmUp lists the short runs that catch a weak problem at little cost.
func (a *attacker) warmUp(threshold budget.Steps) []trial {
	// Most candidates fall within a tenth of the hard threshold, and most of the rest
	// within a fifth of the brutal one.
	limits := []budget.Steps{a.ladder.Hard / 10, a.ladder.Hard}
	attacks := a.attacks
	switch isBrutal := threshold > a.ladder.Hard; {
	case isBrutal && attacks == nil:
		attacks = []kind.Attack{{Reach: 1}}
	case isBrutal:
		limits = append(limits, threshold/5)
	}
	var trials []trial
	for i, limit := range limits {
		for _, attack := range attacks {
			t := trial{number: allSeeds + 1 + len(trials), limit: limit, only: attack.Strategy}
			if isLongest := i == len(limits)-1; isLongest {
				t.limit *= budget.Steps(attack.Reach)
			}
			trials = append(trials, t)
		}
	}
	return trials
}

// mustHold stops at the first run that solves the problem, so a weak one costs little.
// Restarts make the solver's luck all but memoryless, so the steps until then
// estimate its mean effort.
func (a *attacker) mustHold(ctx context.Context, threshold budget.Steps) (grade, error) {
	trials := a.warmUp(threshold)
	firstWhole := 0
	if threshold == a.ladder.Hard {
		// The attacks have just run alone for as long, which stands for as many choosing seeds.
		firstWhole = min(len(a.attacks), choosingSeeds-1)
	}
	for number := firstWhole; number < allSeeds; number++ {
		trials = append(trials, trial{number: number, limit: threshold})
	}
	for i, t := range trials {
		steps, solved, err := a.solve(ctx, t)
		if err == nil && !solved {
			continue
		}
		g := grade{
			effort:    corpus.Effort{Solved: true, Steps: int64(steps), Seeds: i + 1},
			rejection: tooEasy,
			nearness:  math.Log2(float64(a.spent + 1)),
		}
		if i >= len(trials)-confirmingSeeds {
			g.rejection = lucky
		}
		return g, err
	}
	return grade{effort: corpus.Effort{Steps: int64(threshold), Seeds: allSeeds}}, nil
}

// median runs the next seeds until runs has the given length, and returns the median of
// all. A run that finds nothing counts as one step past the limit.
func (a *attacker) median(ctx context.Context, runs *[]budget.Steps, length int, limit budget.Steps) (budget.Steps, error) {
	for len(*runs) < length {
		steps, solved, err := a.solve(ctx, trial{number: len(*runs), limit: limit})
		if err != nil {
			return 0, err
		}
		if !solved {
			steps = limit + 1
		}
		*runs = append(*runs, steps)
	}
	return slices.Sorted(slices.Values(*runs))[length/2], nil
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
		g.nearness = -math.Abs(math.Log2(float64(median+1) / float64(low+high+1) * 2))
		switch {
		case low < median && median <= high:
			continue
		case seeds > choosingSeeds:
			g.rejection = lucky
		case median > high:
			g.rejection = tooHard
		default:
			g.rejection = tooEasy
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
	median, err := a.median(ctx, new([]budget.Steps), allSeeds, a.ladder.Hard)
	effort := corpus.Effort{Solved: true, Steps: int64(min(median, a.ladder.Hard)), Seeds: allSeeds}
	if median > a.ladder.Easy {
		return kind.Medium, effort, err
	}
	return kind.Easy, effort, err
}
