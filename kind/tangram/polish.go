package tangram

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/stumper/stumper/internal/planar"
)

// The search lays each piece against one edge, so the rounding of a figure's coordinates
// piles up from piece to piece. Polishing shifts and turns all pieces a little, to spread
// the error evenly over every place where two edges meet.

// freedoms of a piece are its shifts along x and y, and its turn about its middle.
const freedoms = 3

// contact is a point where two edges should meet.
type contact struct {
	// gap is how far apart they are, and slopes how that changes with some freedoms.
	// Both are in units of what the checker allows there.
	gap    float64
	slopes []slope
	weight float64
}

type slope struct {
	freedom int
	rate    float64
}

// polisher improves an assembly whose edges meet to within some distance.
type polisher struct {
	start    []placement
	placed   []polygon
	contacts []contact
}

func newPolisher(p *problem, start []placement, within float64) *polisher {
	o := &polisher{start: start}
	for i, at := range start {
		o.placed = append(o.placed, at.apply(p.pieces[i]))
	}
	rings := slices.Clone(o.placed)
	for _, ring := range p.rings {
		rings = append(rings, ring.reversed())
	}
	for a, piece := range o.placed {
		for b := a + 1; b < len(rings); b++ {
			for _, mine := range regionOf(piece) {
				for k := range rings[b] {
					o.meet(a, b, mine, rings[b].side(k), within)
				}
			}
		}
	}
	return o
}

// meet adds a contact at each end of the stretch where an edge of piece a lies against one of ring b.
func (o *polisher) meet(a, b int, mine, other edge, within float64) {
	along := unit(mine.heading)
	c := (other.to - mine.from) * cmplx.Conj(along)
	d := (other.from - mine.from) * cmplx.Conj(along)
	low, high := max(real(c), 0), min(real(d), mine.length())
	height := func(x float64) float64 { return imag(c) + imag(d-c)*(x-real(c))/real(d-c) }
	if high-low <= 2*within || max(math.Abs(height(low)), math.Abs(height(high))) > within {
		return
	}
	isPiece := b < len(o.placed)
	allowed := 1.0
	if isPiece {
		allowed = 2
	}
	for _, x := range []float64{low, high} {
		at := mine.from + planar.Scale(along, x)
		normal := planar.Scale(along*1i, 1/allowed)
		slopes := o.slopes(a, at, -normal)
		if isPiece {
			slopes = append(slopes, o.slopes(b, at, normal)...)
		}
		o.contacts = append(o.contacts, contact{gap: height(x) / allowed, slopes: slopes, weight: 1})
	}
}

// slopes says how far each freedom of a piece moves one of its points in a direction.
func (o *polisher) slopes(piece int, at, direction complex128) []slope {
	first, arm := freedoms*piece, at-o.placed[piece].middle()
	return []slope{{first, real(direction)}, {first + 1, imag(direction)}, {first + 2, planar.Cross(arm, direction)}}
}

// next returns the assembly with the least weighted squares of its gaps. It then weighs
// each contact by its gap, so that further calls tend to the least largest gap (Lawson's method).
//
// Each call solves a linear system in three unknowns a piece, which is cubic in the pieces.
func (o *polisher) next() []placement {
	// stiffness holds a piece that is free to slide, and floor keeps every contact in play.
	const stiffness, floor = 1e-9, 1e-6
	n := freedoms * len(o.start)
	normal, target := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for i := range n {
		normal.SetSym(i, i, stiffness)
	}
	for _, c := range o.contacts {
		for i, s := range c.slopes {
			target.SetVec(s.freedom, target.AtVec(s.freedom)-c.weight*c.gap*s.rate)
			for _, t := range c.slopes[i:] {
				normal.SetSym(s.freedom, t.freedom, normal.At(s.freedom, t.freedom)+c.weight*s.rate*t.rate)
			}
		}
	}
	var factors mat.Cholesky
	change := mat.NewVecDense(n, nil)
	if factors.Factorize(normal) {
		_ = factors.SolveVecTo(change, target) // a poor condition is only a warning, and the checker has the last word
	}
	heaviest := math.SmallestNonzeroFloat64
	for i := range o.contacts {
		c := &o.contacts[i]
		gap := c.gap
		for _, s := range c.slopes {
			gap += s.rate * change.AtVec(s.freedom)
		}
		c.weight *= math.Abs(gap)
		heaviest = max(heaviest, c.weight)
	}
	for i := range o.contacts {
		o.contacts[i].weight = max(o.contacts[i].weight/heaviest, floor)
	}
	return o.moved(change.RawVector().Data)
}

func (o *polisher) moved(change []float64) []placement {
	moved := slices.Clone(o.start)
	for i := range moved {
		shift, angle := complex(change[freedoms*i], change[freedoms*i+1]), change[freedoms*i+2]
		middle := o.placed[i].middle()
		moved[i].rotate -= angle
		moved[i].translate = middle + shift + (moved[i].translate-middle)*cmplx.Rect(1, angle)
	}
	return moved
}
