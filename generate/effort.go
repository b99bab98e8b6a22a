package generate

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

const (
	// The geometric mean of a puzzle's runs must be within effortTolerance of its slot's effort, and each run
	// within effortSpread, so that a fresh run is likely to be near it too.
	effortTolerance, effortSpread = 1.5, 4
	// effortAllowance is how many times its effort a search may spend.
	effortAllowance = 150
)

// effortRange is what the first slot and the last should cost the solver.
type effortRange struct{ first, last budget.Steps }

// parseEffort reads 60s or 1ms..1s. It takes a step as a microsecond.
func parseEffort(typed string) (effortRange, error) {
	const least, most = 100 * time.Microsecond, time.Hour
	from, to, isRamp := strings.Cut(typed, "..")
	if !isRamp {
		to = from
	}
	first, firstErr := time.ParseDuration(strings.TrimSpace(from))
	last, lastErr := time.ParseDuration(strings.TrimSpace(to))
	if firstErr != nil || lastErr != nil || first < least || last > most || first > last {
		return effortRange{}, setting.Errorf("{effort} must be a time from 0.1ms to 1h, such as 60s, "+
			"or a rising range such as 1ms..1s, not %q", typed)
	}
	return effortRange{budget.Steps(first.Microseconds()), budget.Steps(last.Microseconds())}, nil
}

func (r effortRange) isRamp() bool { return r.first != r.last }

func durationOf(steps budget.Steps) time.Duration { return time.Duration(steps) * time.Microsecond }

func (r effortRange) String() string {
	if r.isRamp() {
		return durationOf(r.first).String() + ".." + durationOf(r.last).String()
	}
	return durationOf(r.first).String()
}

// at rises by the same factor from each slot to the next.
func (r effortRange) at(slot, count int) budget.Steps {
	share := float64(slot) / float64(max(count-1, 1))
	return budget.Steps(math.Round(float64(r.first) * math.Pow(float64(r.last)/float64(r.first), min(share, 1))))
}

// levelFor returns the level whose designs are likeliest to cost some effort.
func levelFor(effort budget.Steps, ladder kind.Ladder) kind.Level {
	switch {
	case effort <= ladder.Easy:
		return kind.Easy
	case effort <= ladder.Hard:
		return kind.Medium
	case effort <= ladder.Brutal:
		return kind.Hard
	}
	return kind.Brutal
}

// runsFor has fewer runs where they are long.
func runsFor(effort budget.Steps) int {
	switch {
	case effort <= budget.Second/2:
		return allSeeds
	case effort <= 10*budget.Second:
		return choosingSeeds
	}
	return 2
}

// mustCost wants every run to solve the problem in about some effort. It stops at the first run after which
// that is unlikely, and allows the mean of few runs to be further off than that of all.
func (a *attacker) mustCost(ctx context.Context, effort budget.Steps) (grade, error) {
	g, sum, runs := grade{}, 0.0, runsFor(effort)
	for n := 1; n <= runs; n++ {
		steps, solved, err := a.solve(ctx, trial{number: n - 1, limit: effortSpread * effort})
		if err != nil {
			return g, err
		}
		sum += math.Log(float64(max(steps, 1)) / float64(effort))
		g.excess = sum / float64(n)
		g.effort = corpus.Effort{Solved: solved, Steps: int64(float64(effort) * math.Exp(g.excess)), Seeds: n}
		g.progress = -math.Abs(g.excess) / math.Ln2
		allowed := math.Log(effortTolerance) + float64(runs-n)/float64(runs)/math.Sqrt(float64(n))
		switch {
		case !solved:
			g.effort.Steps = int64(steps)
			g.rejection, g.limit = corpus.TooHard, effortSpread*effort
			return g, nil
		case g.excess > allowed:
			g.rejection, g.limit = corpus.TooHard, budget.Steps(effortTolerance*float64(effort))
			return g, nil
		case effortSpread*steps < effort:
			g.effort.Steps = int64(steps)
			g.rejection, g.limit = corpus.TooEasy, effort/effortSpread
			return g, nil
		case g.excess < -allowed:
			g.rejection, g.limit = corpus.TooEasy, budget.Steps(float64(effort)/effortTolerance)
			return g, nil
		}
	}
	// The level is what pick would give it.
	var err error
	g.level, _, err = a.classify(ctx, "")
	return g, err
}
