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

// risingCount is how many slots the level Rising takes to get to its top. Later slots start again from the
// bottom, so that extending a corpus moves none.
const risingCount = 20

// risingEffort returns the effort of a slot. Hard puzzles are dear to find, so most slots rise gently from just
// above the easy ones, and only the last seven are past the threshold of hard.
func risingEffort(ladder kind.Ladder, slot int) budget.Steps {
	const gentle = 13
	slot %= risingCount
	if slot < gentle {
		return effortRange{3 * ladder.Easy, ladder.Hard / 2}.at(slot, gentle)
	}
	return effortRange{7 * ladder.Hard / 4, 11 * ladder.Hard / 4}.at(slot-gentle, risingCount-gentle)
}

// effortRange runs from the least effort to the greatest, such as that of the first slot and of the last.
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

// effortRule says what it takes for a puzzle to cost some effort.
type effortRule struct {
	effort budget.Steps
	runs   int
	// mean bounds the geometric mean of the runs. each bounds every run, so that a fresh run is likely to be
	// near them too.
	mean, each effortRange
	// firstLimit ends the first run. Where it is below the limit of the others, it saves the time of
	// candidates that are far too hard.
	firstLimit budget.Steps
	// allowsEasy says whether a puzzle of that level will do.
	allowsEasy bool
}

// ruleFor has fewer runs where they are long. A rising round is to be quick, so its slots rise only on the
// whole, and its hard slots take any puzzle that is plainly past the threshold.
func ruleFor(b kind.Brief, ladder kind.Ladder) effortRule {
	times := func(factor float64) budget.Steps { return budget.Steps(factor * float64(b.Effort)) }
	r := effortRule{
		effort: b.Effort, runs: 2, mean: effortRange{times(1 / 1.5), times(1.5)}, each: effortRange{times(0.25), times(4)},
		firstLimit: times(4), allowsEasy: !b.IsRising,
	}
	switch {
	case b.IsRising && b.Level == kind.Medium:
		r.mean, r.firstLimit = effortRange{max(times(0.4), 2*ladder.Easy), times(2.5)}, times(3)
		r.each = effortRange{times(0.2), times(5)}
	case b.IsRising:
		r.mean, r.firstLimit = effortRange{ladder.Hard, times(2.2)}, times(2)
		r.each = effortRange{ladder.Hard / 2, times(3)}
	case b.Effort <= budget.Second/2:
		r.runs = allSeeds
	case b.Effort <= 10*budget.Second:
		r.runs = choosingSeeds
	}
	return r
}

// mustCost wants every run to solve the problem in about some effort. It stops at the first run after which
// that is unlikely, and allows the mean of few runs to be further off than that of all.
func (a *attacker) mustCost(ctx context.Context, r effortRule) (grade, error) {
	g, sum, limit := grade{}, 0.0, r.firstLimit
	for n := 1; n <= r.runs; n++ {
		// The last seeds come first, as those are the runs that the level asks for again.
		steps, solved, err := a.solve(ctx, trial{number: allSeeds - n, limit: limit})
		if err != nil {
			return g, err
		}
		sum += math.Log(float64(max(steps, 1)))
		mean := math.Exp(sum / float64(n))
		g.excess = math.Log(mean / float64(r.effort))
		g.effort = corpus.Effort{Solved: solved, Steps: int64(mean), Seeds: n}
		g.progress = -math.Abs(g.excess) / math.Ln2
		doubt := math.Exp(float64(r.runs-n) / float64(r.runs) / math.Sqrt(float64(n)))
		switch {
		case !solved:
			g.effort.Steps, g.rejection, g.limit = int64(steps), corpus.TooHard, limit
		case mean > doubt*float64(r.mean.last):
			g.rejection, g.limit = corpus.TooHard, r.mean.last
		case steps < r.each.first:
			g.effort.Steps, g.rejection, g.limit = int64(steps), corpus.TooEasy, r.each.first
		case doubt*mean < float64(r.mean.first):
			g.rejection, g.limit = corpus.TooEasy, r.mean.first
		}
		if g.rejection != "" {
			return g, nil
		}
		limit = r.each.last
	}
	var err error
	if g.level, err = a.level(ctx); g.level == kind.Easy && !r.allowsEasy {
		g.rejection, g.limit = corpus.TooEasy, a.ladder.Easy
	}
	return g, err
}
