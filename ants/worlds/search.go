package worlds

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/internal/parallel"
)

// Upset is a search for a world on which one brain does best against another, in both colours.
type Upset struct {
	For, Against ants.Brain
	Seed         uint64
	// Matches, if set, ends the search, so that a seed gives the same world on any number of Jobs.
	Matches int
	// Rounds is zero for the contest's.
	Rounds, Jobs int
	// Progress, if set, is told how many matches were played, and how the best world has done.
	Progress func(matches int, best Record)
}

type candidate struct {
	plan   plan
	world  ants.World
	record Record
}

// lowerBound is the mean merit less some times its error, as one pair of matches is mostly luck.
func (c *candidate) lowerBound(errors float64) float64 {
	const spread = 0.35 // of one match's merit on one world
	n := float64(c.record.Matches())
	return c.record.margin/n - errors*spread/math.Sqrt(n)
}

// The search starts from firstWorlds random ones. Each generation then keeps the best few, has
// them play again, and adds children of theirs.
const firstWorlds, parents, children = 80, 6, 14

// Search returns the best world when the context or the matches end, or when one wins nearly always.
//
// It is an evolutionary search over the poses of the elements. Nearly all its time goes on matches.
func (u Upset) Search(ctx context.Context) (ants.World, error) {
	rng := rand.New(rand.NewPCG(u.Seed, 1))
	var pool []*candidate
	for i := range min(firstWorlds, max(cmp.Or(u.Matches, math.MaxInt)/4, 1)) {
		pool = append(pool, newCandidate(randomPlan(rng, i%2 == 0)))
	}
	var best *candidate
	for played := 0; u.Matches == 0 || played < u.Matches; {
		// The seeds of a search are odd, and those of Confirm are even.
		err := u.play(ctx, pool, func() uint32 { return rng.Uint32() | 1 })
		if err != nil && ctx.Err() == nil {
			return ants.World{}, err
		}
		played += 2 * len(pool)
		pool = slices.DeleteFunc(pool, func(c *candidate) bool { return c.record.Matches() == 0 })
		if len(pool) == 0 {
			return ants.World{}, errors.New("time ran out before the first match had ended")
		}
		best = slices.MaxFunc(pool, func(a, b *candidate) int { return cmp.Compare(a.lowerBound(2), b.lowerBound(2)) })
		if u.Progress != nil {
			u.Progress(played, best.record)
		}
		if isTimeUp := err != nil; isTimeUp || best.record.winsNearlyAlways() {
			break
		}
		pool = nextGeneration(pool, best, rng)
	}
	return best.world, nil
}

func newCandidate(p plan) *candidate {
	if w, ok := p.world(); ok {
		return &candidate{plan: p, world: w}
	}
	return nil
}

func nextGeneration(pool []*candidate, best *candidate, rng *rand.Rand) []*candidate {
	slices.SortStableFunc(pool, func(a, b *candidate) int { return cmp.Compare(b.lowerBound(0.5), a.lowerBound(0.5)) })
	kept := min(parents, len(pool))
	pool = pool[:kept]
	if !slices.Contains(pool, best) {
		pool[kept-1] = best
	}
	for range children {
		child := pool[min(rng.IntN(kept), rng.IntN(kept))]
		for changes := 1 + rng.IntN(3); changes > 0; {
			if next := newCandidate(child.plan.mutated(rng)); next != nil {
				child, changes = next, changes-1
			}
		}
		pool = append(pool, child)
	}
	return pool
}

// play gives each candidate a match in each colour. It counts the pairs that end.
func (u Upset) play(ctx context.Context, pool []*candidate, nextSeed func() uint32) error {
	rounds := cmp.Or(u.Rounds, ants.Rounds)
	seeds := make([]uint32, len(pool))
	for i := range seeds {
		seeds[i] = nextSeed()
	}
	return parallel.Batch{Count: len(pool), Cores: u.Jobs}.Do(ctx, func(ctx context.Context, i int) error {
		c := pool[i]
		asRed, redErr := ants.Play(ctx, c.world, u.For, u.Against, seeds[i], rounds)
		asBlack, blackErr := ants.Play(ctx, c.world, u.Against, u.For, seeds[i], rounds)
		if err := errors.Join(redErr, blackErr); err != nil {
			return err
		}
		c.record.add(asRed.RedFood, asRed.BlackFood)
		c.record.add(asBlack.BlackFood, asBlack.RedFood)
		return nil
	})
}

// Confirm plays a world in both colours, on so many seeds that no search uses.
func (u Upset) Confirm(ctx context.Context, w ants.World, seeds int) (sum Record, err error) {
	rng := rand.New(rand.NewPCG(u.Seed, 2))
	pool := make([]*candidate, max(seeds, 0))
	for i := range pool {
		pool[i] = &candidate{world: w}
	}
	err = u.play(ctx, pool, func() uint32 { return rng.Uint32() &^ 1 })
	for _, c := range pool {
		sum.merge(c.record)
	}
	return sum, err
}
