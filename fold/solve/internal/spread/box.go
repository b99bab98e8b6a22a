package spread

import (
	"math/rand/v2"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
)

// box bounds the projections of some marks on the sides of the paper.
type box struct{ low, high lattice.Point }

func (b box) with(c box) box {
	return box{
		lattice.Point{X: min(b.low.X, c.low.X), Y: min(b.low.Y, c.low.Y)},
		lattice.Point{X: max(b.high.X, c.high.X), Y: max(b.high.Y, c.high.Y)},
	}
}

func (l *layout) boxAround(marks []mark) box {
	axis := l.Axis
	first := marks[0].at.Along(axis)
	b := box{first, first}
	for _, m := range marks[1:] {
		p := m.at.Along(axis)
		b = b.with(box{p, p})
	}
	return b
}

// padded returns the box that the paper must cover, to have a whole triangle beside each rod.
func (l *layout) padded(b box) box {
	if l.Aligned() {
		return box{b.low.Even(), b.high.Add(lattice.Point{X: 1, Y: 1}).Even()}
	}
	margin := lattice.Point{X: l.Axis.X, Y: l.Axis.X}
	return box{b.low.Sub(margin), b.high.Add(margin)}
}

// overhangOf returns the cost of a box that is larger than the paper.
func (l *layout) overhangOf(b box) int32 {
	b = l.padded(b)
	size := b.high.Sub(b.low)
	overhang := max(size.X-l.span, 0) + max(size.Y-l.span, 0)
	return overhangCost * overhang / l.Axis.X
}

// sheet lays the paper under a layout that has no overhang.
func (l *layout) sheet(rng *rand.Rand) lattice.Sheet {
	b := l.padded(l.boxAround(l.marks[:l.count]))
	// Rods on the paper's border save a crease, so the margin is mostly all on one side.
	margin := func(size int32) int32 {
		cells := (l.span - size) / 2
		return 2 * [3]int32{0, cells, rng.Int32N(cells + 1)}[rng.IntN(3)]
	}
	size := b.high.Sub(b.low)
	return lattice.Sheet{Frame: l.Frame, Low: b.low.Sub(lattice.Point{X: margin(size.X), Y: margin(size.Y)})}
}
