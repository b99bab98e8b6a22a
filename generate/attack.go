package generate

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

const (
	// A candidate is chosen on some seeds, and confirmed on others that had no part in that.
	choosingSeeds   = 3
	confirmingSeeds = 2
	allSeeds        = choosingSeeds + confirmingSeeds
)

var errRefuted = errors.New("the solver reports that a puzzle with a key has no solution")

// solving is a kind that has a solver.
type solving interface {
	kind.Rules
	kind.Solver
}

// solveFunc is one run of the solver that an attacker uses.
type solveFunc func(context.Context, kind.Problem, kind.Effort) kind.Attempt

// attacker measures one problem with a solver. Its seeds come from the problem's
// text, so one version gives a problem the same level whichever command asks.
type attacker struct {
	solver  solveFunc
	problem kind.Problem
	ladder  kind.Ladder
	// attacks are the strategies that a hard problem must hold alone.
	attacks     []kind.Attack
	longAttacks []kind.Attack
	firstSeed   uint64
	spent       budget.Steps
	// isTimed says that the solver's steps are measured by a clock, which ends a run somewhat past its limit.
	isTimed bool
	// answer is the last exact one that a run found.
	answer string
	// solved has the steps of the runs that found one. Steps are counted, so a run with another limit would repeat them.
	solved map[trial]budget.Steps
}

// newAttacker takes the salt 0 for the seeds that decide levels. Any other gives fresh ones.
func newAttacker(k solving, p kind.Problem, salt uint64) *attacker {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d/%s", salt, p))
	d := k.Describe()
	return &attacker{
		solver: k.Solve, problem: p, ladder: k.Ladder(p), attacks: d.Attacks, longAttacks: d.LongAttacks,
		firstSeed: binary.BigEndian.Uint64(sum[:]), solved: map[trial]budget.Steps{},
	}
}

// trial is one run of the solver.
type trial struct {
	// number picks the seed. Those below allSeeds are for the whole solver at a threshold.
	number int
	limit  budget.Steps
	// only is empty for the whole solver.
	only      kind.Strategy
	isLenient bool
}

// recall returns the outcome of a trial, if an earlier run on its seed tells it.
func (a *attacker) recall(t trial) (steps budget.Steps, solved, isKnown bool) {
	limit := t.limit
	t.limit = 0
	steps, isKnown = a.solved[t]
	return min(steps, limit), isKnown && steps <= limit, isKnown
}

func (a *attacker) solve(ctx context.Context, t trial) (steps budget.Steps, solved bool, err error) {
	if steps, solved, isKnown := a.recall(t); isKnown {
		return steps, solved, nil
	}
	effort := kind.Effort{
		Seed: a.firstSeed + uint64(t.number), Steps: max(t.limit, 1), Jobs: 1, ExactOnly: true, Only: t.only,
		Lenient: t.isLenient,
	}
	attempt := a.solver(ctx, a.problem, effort)
	a.spent += max(attempt.Steps, 1) // so that a solver which counts nothing cannot hold a search for good
	if attempt.Verdict.Exact {
		a.answer = attempt.Answer
	}
	if attempt.Verdict.Exact && !a.isTimed {
		a.solved[trial{number: t.number, only: t.only, isLenient: t.isLenient}] = attempt.Steps
	}
	switch {
	case ctx.Err() != nil:
		err = errInterrupted
	case attempt.Err != nil:
		err = attempt.Err
	case attempt.Refuted:
		err = errRefuted
	}
	return attempt.Steps, (attempt.Verdict.Exact || attempt.NearMiss) && (attempt.Steps <= t.limit || a.isTimed), err
}

// warmUp lists the runs of each attack alone, the shortest first.
func (a *attacker) warmUp(threshold budget.Steps) []trial {
	// Most candidates for brutal fall within the hard threshold, and most of the rest within a fifth of their own.
	limits, attacks := []budget.Steps{a.ladder.Hard}, a.attacks
	switch isBrutal := threshold > a.ladder.Hard; {
	case isBrutal && attacks == nil:
		limits, attacks = []budget.Steps{a.ladder.Hard / 10, a.ladder.Hard}, []kind.Attack{{}}
	case isBrutal:
		limits = []budget.Steps{a.ladder.Hard / 10, a.ladder.Hard, threshold / 5}
	}
	var trials []trial
	for i, limit := range limits {
		for _, attack := range attacks {
			t := trial{number: allSeeds + 1 + len(trials), limit: limit, only: attack.Strategy, isLenient: attack.Lenient}
			if isLongest := i == len(limits)-1; isLongest {
				t.limit *= budget.Steps(max(attack.TimeFactor, 1))
			}
			trials = append(trials, t)
		}
	}
	return trials
}

// trials lists the runs that a problem must hold, and counts the last ones, which are at
// least as long as the threshold.
func (a *attacker) trials(threshold budget.Steps) (trials []trial, full int) {
	trials, full = a.warmUp(threshold), allSeeds
	firstWhole := 0
	switch {
	case threshold == a.ladder.Hard:
		// The attacks have just run alone for as long, which stands for as many choosing seeds.
		firstWhole = min(len(a.attacks), choosingSeeds)
	case len(a.longAttacks) > 0:
		for _, long := range a.longAttacks {
			limit := threshold * budget.Steps(max(long.TimeFactor, 1))
			trials = append(trials, trial{limit: limit, only: long.Strategy, isLenient: long.Lenient})
		}
		firstWhole, full = choosingSeeds, len(a.longAttacks)+confirmingSeeds
	}
	for number := firstWhole; number < allSeeds; number++ {
		trials = append(trials, trial{number: number, limit: threshold})
	}
	return trials, full
}

// median runs the next seeds until runs has the given length, and returns the median of
// all. A run that finds nothing counts as one step past the limit.
func (a *attacker) median(
	ctx context.Context, runs *[]budget.Steps, length int, limit budget.Steps,
) (budget.Steps, error) {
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
