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
	// maxDraws is how many proposals may be drawn for each start.
	maxDraws = 8
)

// climb improves a candidate by its LogEffort alone, which costs no solver steps.
type climb struct {
	// first is the length of the first climb, and 0 for none at all.
	first int
	// enough is the LogEffort at which to stop early.
	enough float64
}

func newClimb(k kind.Kind, b kind.Brief, threshold budget.Steps) climb {
	length := k.Describe().Climb
	if length == nil {
		return climb{}
	}
	if b.Effort > 0 {
		return climb{length(b), math.Log(float64(b.Effort))}
	}
	return climb{length(b), math.Log(float64(threshold)) + margin}
}

// length returns how many mutations to try on a new candidate, after some attacks.
func (c climb) length(attacks int) int {
	if c.first == 0 {
		return 0
	}
	return max(c.first, min(c.first+attacks*growth, longClimb))
}

func objective(p kind.Puzzle) float64 { return p.LogEffort - climbCost*p.Cost }

// successiveHalving climbs from a start and from some rivals, with length mutations in all.
//
// Each round anneals every start that is left, and keeps the best third. It costs one Build a mutation.
func (s *search) successiveHalving(ctx context.Context, start kind.Puzzle, length int) kind.Puzzle {
	field := []kind.Puzzle{start}
	for draws := 0; length > 0 && len(field) < starts && draws < maxDraws*starts; draws++ {
		if rival, ok := s.build(s.kind.Propose(s.brief, s.rng)); ok {
			field = append(field, rival)
		}
	}
	for range rounds {
		for i := range field {
			field[i] = s.anneal(ctx, field[i], length/rounds/len(field))
		}
		slices.SortStableFunc(field, func(a, b kind.Puzzle) int { return cmp.Compare(objective(b), objective(a)) })
		field = field[:max(len(field)/keepOneIn, 1)]
	}
	return field[0]
}

// anneal anneals through at most length mutations, and returns the best that it met.
func (s *search) anneal(ctx context.Context, start kind.Puzzle, length int) kind.Puzzle {
	best, here := start, start
	for i := 0; i < length && best.LogEffort < s.climb.enough && ctx.Err() == nil; i++ {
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
