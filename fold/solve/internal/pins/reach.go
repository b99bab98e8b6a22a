package pins

import (
	"math"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/sat"
)

// Some point of the paper must land on each tip of the silhouette. Folding never
// stretches, so each placed pin rules out a disc around it, as wide as its place
// is far from the tip. When the discs cover the paper, the pattern is lost.
//
// Each tip keeps a witness: a small cell that lies within no disc. Most pins cost
// one test of it, and taking a pin back costs nothing.

const reachDepth = 6 // a witness is 1/64 of the paper wide

type reach struct {
	tips   []tip
	seen   int // how many placed pins the witnesses have been tested against
	discs  []disc
	blamed []int32
	clause []sat.Lit
}

type tip struct {
	place   int32
	witness complex128 // the cell's centre
}

type disc struct {
	centre  complex128
	radius2 float64
	pin     int32
}

func (d *disc) covers(centre, half complex128) bool {
	x := math.Abs(real(centre-d.centre)) + real(half)
	y := math.Abs(imag(centre-d.centre)) + imag(half)
	return x*x+y*y < d.radius2
}

func (d *disc) touches(centre, half complex128) bool {
	x := math.Abs(real(centre-d.centre)) - real(half)
	y := math.Abs(imag(centre-d.centre)) - imag(half)
	if x < 0 {
		x = 0
	}
	if y < 0 {
		y = 0
	}
	return x*x+y*y < d.radius2
}

func (b *Board) discOf(n *placedPin, t *tip) disc {
	return disc{n.at, b.metric.Row(t.place)[n.place], n.pin}
}

// WithinReach reports a conflict if some tip can no longer be covered.
//
// A tip whose witness is covered looks for another in a quadtree, which costs at most 4^reachDepth cells
// times the discs. A conflict is reported only if the blamed discs cover the whole paper.
func (b *Board) WithinReach() bool {
	fresh := b.placed[b.seen:]
	const whole = skeleton.Centre
	half := planar.Scale(whole, 1.0/(1<<reachDepth))
	b.meter.Add(budget.Work(tipWork * len(fresh) * len(b.tips)))
	for i := range b.tips {
		t := &b.tips[i]
		if !slices.ContainsFunc(fresh, func(n placedPin) bool { d := b.discOf(&n, t); return d.covers(t.witness, half) }) {
			continue
		}
		b.discs, b.blamed = b.discs[:0], b.blamed[:0]
		for j := range b.placed {
			b.discs = append(b.discs, b.discOf(&b.placed[j], t))
		}
		if !b.findWitness(t, 0, whole, whole, reachDepth) {
			b.clause = b.clause[:0]
			for _, n := range b.blamed {
				b.clause = append(b.clause, b.Pins[n].Var.Not())
			}
			return b.sat.Fail(b.clause...)
		}
	}
	b.seen = len(b.placed)
	return true
}

// findWitness looks in a cell, which only the discs from index first on can touch.
func (b *Board) findWitness(t *tip, first int, centre, half complex128, depth int) bool {
	last := len(b.discs)
	defer func() { b.discs = b.discs[:last] }()
	b.meter.Add(budget.Work(cellWork + discWork*(last-first)))
	for i := first; i < last; i++ {
		if d := b.discs[i]; d.covers(centre, half) {
			if !slices.Contains(b.blamed, d.pin) {
				b.blamed = append(b.blamed, d.pin)
			}
			return false
		} else if d.touches(centre, half) {
			b.discs = append(b.discs, d)
		}
	}
	if depth == 0 {
		t.witness = centre
		return true
	}
	// The pattern grows from the origin, so a witness far from it lasts longest.
	x, y := real(half)/2, imag(half)/2
	for _, offset := range [4]complex128{complex(x, y), complex(-x, y), complex(x, -y), complex(-x, -y)} {
		if b.findWitness(t, last, centre+offset, complex(x, y), depth-1) {
			return true
		}
	}
	return false
}
