package tetromino

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/race"
)

func (p *problem) Solve(ctx context.Context, e kind.Effort) kind.Attempt {
	// Patching, writing and checking a large answer take time of their own.
	isLate := func(int) bool { return false }
	if deadline, ok := ctx.Deadline(); ok {
		const perPiece = 700 * time.Nanosecond
		isLate = func(pieces int) bool { return time.Until(deadline) < time.Duration(pieces)*perPiece }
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
		a := kind.Attempt{Answer: write(t.finish(isLate)), Strategy: "sweep-and-retile"}
		a.Verdict = adapter.Verdict(p, a.Answer)
		return a
	})
}

// solve sweeps again and again, with growing patience, and leaves the best tiling in place.
//
// It is a local search, which never proves that there is no tiling. A sweep is linear in the region.
func (t *tiler) solve() {
	// A start that has gained nothing for this many rounds, and for as long as it took to
	// get there, has holes that no sweep can bring together.
	const staleRounds = 4
	var best []pieceID
	bestGood := -1
	for 4*bestGood < t.size && !t.meter.Over() {
		begun := t.meter.Used()
		gainedAt := t.meter.Used()
		gainedIn := 0
		good := -1
		for round := 1; 4*good < t.size && !t.meter.Over(); round++ {
			t.improve(round)
			if now := t.placed - t.excess(); now > good {
				good, gainedAt, gainedIn = now, t.meter.Used(), round
			} else if round-gainedIn >= staleRounds && t.meter.Used()-gainedAt > gainedAt-begun {
				t.clearUnfinishedParts()
				break
			} else if t.size < smallRegion || round%8 == 0 {
				t.perturb(round)
			}
			if good > bestGood {
				best, bestGood = t.pieceIDs(), good
			}
		}
	}
	for _, g := range t.pieceIDs() {
		t.lift(g)
	}
	for _, g := range best {
		t.put(g)
	}
}

// smallRegion is the cells below which a whole sweep is cheap enough to throw away.
const smallRegion = 5000

// improve makes one sweep, and then works down the excess for a few times as long.
func (t *tiler) improve(round int) {
	const patienceUnit, mostPatience = 120, 100_000
	before := t.meter.Used()
	t.sweep(min(patienceUnit*budget.Luby(round)*round, mostPatience))
	swept := t.meter.Used() - before + budget.Steps(t.size)
	t.meter.Within(swept*budget.Steps(2*budget.Luby(round)), t.retile)
}

// clearUnfinishedParts lifts every piece from the parts of the region that have a bare cell.
func (t *tiler) clearUnfinishedParts() {
	for _, at := range t.order() {
		if g := t.states[at].owner; g != 0 {
			t.lift(g)
		}
	}
}

// perturb lifts some pieces, so that the next sweep finds something new.
func (t *tiler) perturb(round int) {
	for _, g := range t.pieceIDs() {
		if round%4 == 0 && t.size < smallRegion ||
			t.used[g.shape()] > t.caps[g.shape()] && t.rng.IntN(t.used[g.shape()]) < 2 {
			t.lift(g)
		}
	}
}

// finish drops the pieces that are over their caps, and patches what holes it can
// until it is too late to hand in more.
func (t *tiler) finish(isLate func(pieces int) bool) []piece {
	for _, g := range slices.Backward(t.pieceIDs()) {
		if t.used[g.shape()] > t.caps[g.shape()] {
			t.lift(g)
		}
	}
	for _, inside := range []int{4, 3} {
		for from := 0; from < len(t.states) && (from == 0 || !isLate(t.placed)); from += patchStretch {
			t.patch(inside, from, min(from+patchStretch, len(t.states)))
		}
	}
	return t.pieces()
}

func (t *tiler) pieces() []piece {
	pieces := make([]piece, 0, t.placed)
	for _, g := range t.pieceIDs() {
		pieces = append(pieces, piece{g.shape(), t.cell(g.first())})
	}
	return pieces
}

// patchStretch is the sites that are patched between two looks at the clock, in about 10 ms.
const patchStretch = 1 << 15

// patch goes through some bare cells in reading order, and puts on each the first
// piece in stock that has at least so many cells in the region. Three is still a gain.
func (t *tiler) patch(inside, from, to int) {
	for at := from; at < to; at++ {
		for shape := 1; shape <= shapeCount && t.isUncovered(at); shape++ {
			for _, offset := range t.offsets[shape][:5-inside] {
				if g := pieceIDOf(at-offset, shape); t.used[shape] < t.caps[shape] && t.gain(g, inside) {
					t.put(g)
					break
				}
			}
		}
	}
}

func (t *tiler) gain(g pieceID, inside int) bool {
	for _, at := range t.cellsOf(g) {
		if t.states[at].owner != 0 {
			return false
		}
		if t.states[at].inside {
			inside--
		}
	}
	cells := t.cellsOf(g)
	return inside <= 0 && !slices.ContainsFunc(cells[:], func(at int) bool { return !t.Has(t.cell(at)) })
}

// greedy is the baseline: one pass in reading order that never takes a piece back.
func (p *problem) greedy() []piece {
	t := newTiler(p, nil, nil)
	t.patch(4, 0, len(t.states))
	return t.pieces()
}
