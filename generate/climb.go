package generate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

const (
	// A climb cools from hot to cold. Both are in units of LogEffort, as are the next two.
	hot, cold = 0.12, 0.02
	// margin is how far above the level's threshold a climb stops early. To hold on
	// five seeds in a row, a puzzle needs several times the threshold on average.
	margin = 2.2
	// climbCost is the weight of a key's size.
	climbCost = 0.04
	// Each attack that fails lengthens a short climb by growth mutations, up to
	// longClimb: where puzzles are rare, choosing pays.
	growth, longClimb = 80, 1500
	// A mutation of a candidate that has been attacked climbs this many times less than a new one.
	shorter = 10
	// A start decides much of how high a climb gets, so there are several. Each round takes
	// an equal part of the mutations, and keeps one start in keepOneIn.
	starts, keepOneIn, rounds = 9, 3, 3
	// A short climb has fewer starts, so as to leave each leastPerStart mutations.
	leastPerStart = 25
	// maxDraws is how many proposals may be drawn for each start.
	maxDraws = 8
)

// climb improves a candidate by its LogEffort and its Plainness alone, which costs no solver steps.
type climb struct {
	// first is the length of the first climb, and 0 for none at all.
	first int
	// enough is the LogEffort at which to stop early. isTarget says that more than that is a fault too.
	enough   float64
	isTarget bool
}

func newClimb(k kind.Handle, b kind.Brief, ladder kind.Ladder) climb {
	length := k.Describe().Climb
	logOf := func(steps budget.Steps) float64 { return math.Log(float64(steps)) }
	switch {
	case length == nil:
		return climb{}
	case b.Effort > 0:
		return climb{length(b), logOf(b.Effort), true}
	case b.Level == kind.Medium:
		return climb{length(b), (logOf(ladder.Easy) + logOf(ladder.Hard)) / 2, true}
	case b.Level == kind.Brutal:
		return climb{length(b), logOf(ladder.Brutal) + margin, false}
	}
	return climb{length(b), logOf(ladder.Hard) + margin, false}
}

// correct moves the target against the logarithm of how far a candidate's measured effort was off. The
// run of one that was too hard was cut short, and so counts for more.
func (c *climb) correct(excess float64) {
	if excess > 0 {
		c.enough -= min(2*excess, 1) / 2
	} else {
		c.enough += min(-excess, 1) / 4
	}
}

// firstDraws returns how many candidates reach the solver before any is mutated.
func (c climb) firstDraws() int {
	if c.isTarget {
		return 1
	}
	return 2
}

// freshShare returns the share of candidates that are new. It is low where each takes a long climb.
func (c climb) freshShare() float64 {
	if c.first > 0 {
		return 0.25
	}
	return 0.5
}

// length returns how many mutations to try on a new candidate, after some attacks.
func (c climb) length(attacks int) int {
	if c.first == 0 {
		return 0
	}
	if c.isTarget {
		attacks /= 4 // a miss is mostly chance, which a longer climb would not mend
	}
	return max(c.first, min(c.first+attacks*growth, longClimb))
}

func (c climb) objective(p kind.Puzzle) float64 {
	effort := p.LogEffort
	if c.isTarget {
		effort = -math.Abs(effort - c.enough)
	}
	return effort - climbCost*p.Cost - p.Plainness
}

func (c climb) isGoodEnough(p kind.Puzzle) bool {
	const near = 0.15
	if c.isTarget {
		return math.Abs(p.LogEffort-c.enough) < near && p.Plainness == 0
	}
	return p.LogEffort >= c.enough && p.Plainness == 0
}

// successiveHalving climbs from a start and from some rivals, with length mutations in all.
//
// Each round anneals every start that is left, and keeps the best third. It costs one Build a mutation.
func (s *search) successiveHalving(ctx context.Context, start kind.Puzzle, length int) kind.Puzzle {
	field := []kind.Puzzle{start}
	for draws := 0; len(field) < min(starts, length/leastPerStart) && draws < maxDraws*starts; draws++ {
		if rival, ok := s.build(s.kind.Propose(s.brief, s.rng)); ok {
			field = append(field, rival)
		}
	}
	for range rounds {
		for i := range field {
			field[i] = s.anneal(ctx, field[i], length/rounds/len(field))
		}
		slices.SortStableFunc(field, func(a, b kind.Puzzle) int {
			return cmp.Compare(s.climb.objective(b), s.climb.objective(a))
		})
		field = field[:max(len(field)/keepOneIn, 1)]
	}
	return field[0]
}

// anneal anneals through at most length mutations, and returns the best that it met.
func (s *search) anneal(ctx context.Context, start kind.Puzzle, length int) kind.Puzzle {
	best, here, objective := start, start, s.climb.objective
	for i := 0; i < length && !s.climb.isGoodEnough(best) && ctx.Err() == nil; i++ {
		rival, ok := s.build(s.kind.Mutate(s.brief, here.Recipe, s.rng))
		if !ok || rival.Recipe == here.Recipe {
			continue
		}
		heat := hot + (cold-hot)*float64(i)/float64(length)
		if objective(rival) > objective(here)+heat*math.Log(s.rng.Float64()) {
			here = rival
		}
		if objective(rival) > objective(best) {
			best, rival = rival, best
		}
		s.reject(rival, corpus.Outdone, corpus.Effort{})
	}
	return best
}
