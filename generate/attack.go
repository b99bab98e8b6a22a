package generate

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/kind"
)

const (
	tooEasy  kind.Rejection = "solved too soon"
	tooHard  kind.Rejection = "too hard for the level"
	lucky    kind.Rejection = "not confirmed on fresh seeds"
	unsolved kind.Rejection = "not solved blind"

	// A candidate is chosen on some seeds, and confirmed on others that had no part in that.
	choosingSeeds   = 3
	confirmingSeeds = 2
	// With --solvable, the solver gets this many times the steps that the puzzle held.
	solvableHard   = 20
	solvableBrutal = 8
)

var errRefuted = errors.New("the solver reports that a puzzle with a key has no solution")

// attacker measures problems with the bundled solver, on a new seed each time.
type attacker struct {
	ladder kind.Ladder
	rng    *rand.Rand
	spent  budget.Steps
}

// grade is the result of an attack.
type grade struct {
	effort    corpus.Effort
	rejection Rejection
	// nearness grows by one for each doubling of effort towards the level.
	nearness float64
}

func (a *attacker) solve(ctx context.Context, p kind.Problem, limit budget.Steps) (steps budget.Steps, solved bool, err error) {
	attempt := p.Solve(ctx, kind.Effort{Seed: a.rng.Uint64(), Steps: limit, Jobs: 1, ExactOnly: true})
	a.spent += attempt.Steps
	switch {
	case ctx.Err() != nil:
		err = errInterrupted
	case attempt.Refuted:
		err = errRefuted
	}
	return attempt.Steps, attempt.Verdict.Exact && attempt.Steps <= limit, err
}

func (a *attacker) attack(ctx context.Context, p kind.Problem, level kind.Level, solvable bool) (grade, error) {
	threshold, extra := a.ladder.Hard, budget.Steps(solvableHard)
	var warmUp []budget.Steps
	switch level {
	case kind.Easy:
		return a.mustFall(ctx, p, 0, a.ladder.Easy)
	case kind.Medium:
		return a.mustFall(ctx, p, a.ladder.Easy, a.ladder.Hard)
	case kind.Brutal:
		// Short runs catch a candidate that falls early on some seeds, at little cost.
		threshold, extra, warmUp = a.ladder.Brutal, solvableBrutal, []budget.Steps{a.ladder.Hard, a.ladder.Hard}
	default:
	}
	g, err := a.mustHold(ctx, p, warmUp, threshold)
	if err != nil || g.rejection != "" || !solvable {
		return g, err
	}
	steps, solved, err := a.solve(ctx, p, extra*threshold)
	switch {
	case !solved:
		g.rejection, g.nearness = unsolved, math.Log2(float64(threshold))-1
	case steps <= threshold:
		g.rejection = lucky
	}
	g.effort = corpus.Effort{Solved: solved, Steps: int64(steps), Seeds: g.effort.Seeds + 1}
	return g, err
}

// mustHold stops at the first seed that solves the problem, so a weak one costs little.
// Restarts make the solver's luck all but memoryless, so the steps until then
// estimate its mean effort.
func (a *attacker) mustHold(ctx context.Context, p kind.Problem, warmUp []budget.Steps, threshold budget.Steps) (grade, error) {
	before := a.spent
	limits := append(warmUp, slices.Repeat([]budget.Steps{threshold}, choosingSeeds+confirmingSeeds)...)
	for i, limit := range limits {
		steps, solved, err := a.solve(ctx, p, limit)
		if err != nil || solved {
			g := grade{corpus.Effort{Solved: true, Steps: int64(steps), Seeds: i + 1}, tooEasy, math.Log2(float64(a.spent - before + 1))}
			if i >= len(limits)-confirmingSeeds {
				g.rejection = lucky
			}
			return g, err
		}
	}
	return grade{effort: corpus.Effort{Steps: int64(threshold), Seeds: len(limits)}}, nil
}

// mustFall wants the median effort above low and at most high, on the choosing
// seeds and again with the confirming ones.
func (a *attacker) mustFall(ctx context.Context, p kind.Problem, low, high budget.Steps) (grade, error) {
	var g grade
	var runs []budget.Steps
	for len(runs) < choosingSeeds+confirmingSeeds && g.rejection == "" {
		steps, solved, err := a.solve(ctx, p, high)
		if err != nil {
			return g, err
		}
		if !solved {
			steps = high + 1
		}
		if runs = append(runs, steps); len(runs) < choosingSeeds || len(runs)%2 == 0 {
			continue
		}
		median := slices.Sorted(slices.Values(runs))[len(runs)/2]
		g.effort = corpus.Effort{Solved: median <= high, Steps: int64(min(median, high)), Seeds: len(runs)}
		g.nearness = -math.Abs(math.Log2(float64(median+1) / float64(low+high+1) * 2))
		switch {
		case low < median && median <= high:
		case len(runs) > choosingSeeds:
			g.rejection = lucky
		case median > high:
			g.rejection = tooHard
		default:
			g.rejection = tooEasy
		}
	}
	return g, nil
}

// classify returns the level of a problem that was not made for one. It stops at hard.
func (a *attacker) classify(ctx context.Context, p kind.Problem) (kind.Level, corpus.Effort, error) {
	var runs []budget.Steps
	for range choosingSeeds + confirmingSeeds {
		steps, solved, err := a.solve(ctx, p, a.ladder.Hard)
		if err != nil {
			return "", corpus.Effort{}, err
		}
		if solved {
			runs = append(runs, steps)
		}
	}
	effort := corpus.Effort{Solved: len(runs) > 0, Steps: int64(a.ladder.Hard), Seeds: choosingSeeds + confirmingSeeds}
	if slices.Sort(runs); len(runs) > effort.Seeds/2 {
		effort.Steps = int64(runs[effort.Seeds/2])
	}
	switch {
	case !effort.Solved:
		return kind.Hard, effort, nil
	case effort.Steps > int64(a.ladder.Easy):
		return kind.Medium, effort, nil
	}
	return kind.Easy, effort, nil
}
