package tetromino

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stumper/stumper/kind/internal/own"
	"github.com/stumper/stumper/kind/internal/race"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

func (p *problem) Solve(ctx context.Context, e kind.Effort) kind.Attempt {
	// Patching, writing and checking a large answer take time of their own.
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		const perCell = 250 * time.Nanosecond
		reserve := min(time.Duration(p.Area())*perCell, time.Until(deadline)/2)
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-reserve))
		defer cancel()
	}
	return race.Run(ctx, e, func(meter *budget.Meter, rng *rand.Rand) kind.Attempt {
		t := newTiler(p, meter, rng)
		meter.Add(budget.Work(cellWork * p.Area()))
		t.solve()
		a := kind.Attempt{Answer: write(t.finish()), Strategy: "sweep-and-retile"}
		a.Verdict = own.Verdict(p, a.Answer)
		return a
	})
}

// solve sweeps again and again, with growing patience, and leaves the best tiling in place.
func (t *tiler) solve() {
	var best []tag
	bestGood := -1
	for round := 1; 4*bestGood < t.size && !t.meter.Over(); round++ {
		before := t.meter.Used()
		t.sweep(min(120*budget.Luby(round)*round, 100_000))
		t.meter.Within((t.meter.Used()-before+budget.Steps(t.size))*budget.Steps(2*budget.Luby(round)), t.retile)
		if good := t.placed - t.excess(); good > bestGood {
			best, bestGood = t.tags(), good
		} else if t.size < 5000 || round%8 == 0 {
			t.shake(round)
		}
	}
	for _, g := range t.tags() {
		t.lift(g)
	}
	for _, g := range best {
		t.put(g)
	}
}

// shake lifts some pieces, so that the next sweep finds something new.
func (t *tiler) shake(round int) {
	for _, g := range t.tags() {
		if round%4 == 0 && t.size < 5000 || t.used[g.shape()] > t.caps[g.shape()] && t.rng.IntN(t.used[g.shape()]) < 2 {
			t.lift(g)
		}
	}
}

// finish drops the pieces that are over their caps, and patches what holes it can.
func (t *tiler) finish() []piece {
	for _, g := range slices.Backward(t.tags()) {
		if t.used[g.shape()] > t.caps[g.shape()] {
			t.lift(g)
		}
	}
	t.patch(4)
	t.patch(3)
	return t.pieces()
}

func (t *tiler) pieces() []piece {
	pieces := make([]piece, 0, t.placed)
	for _, g := range t.tags() {
		pieces = append(pieces, piece{g.shape(), t.cell(g.first())})
	}
	return pieces
}

// patch goes through the bare cells in reading order, and puts on each the first
// piece in stock that has at least so many cells in the region. Three is still a gain.
func (t *tiler) patch(inside int) {
	for at := range t.sites {
		for shape := 1; shape <= shapeCount && t.bare(at); shape++ {
			for _, offset := range t.offsets[shape][:5-inside] {
				if g := tagOf(at-offset, shape); t.used[shape] < t.caps[shape] && t.gain(g, inside) {
					t.put(g)
					break
				}
			}
		}
	}
}

func (t *tiler) gain(g tag, inside int) bool {
	for _, at := range t.cellsOf(g) {
		if t.sites[at].owner != 0 {
			return false
		}
		if t.sites[at].inside {
			inside--
		}
	}
	cells := t.cellsOf(g)
	return inside <= 0 && !slices.ContainsFunc(cells[:], func(at int) bool { return !t.Has(t.cell(at)) })
}

// greedy is the baseline: one pass in reading order that never takes a piece back.
func (p *problem) greedy() []piece {
	t := newTiler(p, nil, nil)
	t.patch(4)
	return t.pieces()
}
