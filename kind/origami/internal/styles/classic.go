package styles

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/paper"
	"github.com/stumper/stumper/kind"
)

// classic turns and shifts the square, and then folds a vertex onto a vertex or
// onto a point of an edge, again and again. It keeps only folds whose new vertices
// are short to write: bytes then buy facets, and lengths and angles repeat.
type classic struct{}

func (classic) name() kind.Style { return "classic" }
func (classic) lattices() []int64 {
	return []int64{16, 12, 20, 18, 24}
}

func (classic) start(lattice int64) design {
	return &folding{lattice: lattice, mesh: paper.Square(), turn: geom.Identity()}
}

const (
	// turn P Q X Y turns the square by twice the angle of (P, Q), and shifts it by X and Y fifths.
	turnOp Op = "turn"
	// flap X Y U V folds the vertex at X, Y of the paper onto its point U, V, with
	// the piece of paper around it. all X Y U V does so through all layers.
	flapOp Op = "flap"
	allOp  Op = "all"
)

const (
	// maxFoldedBits bounds the numbers of a vertex. It lets a sloped fold turn the lattice once.
	maxFoldedBits = 8
	// diagonalShare of the compass's folds run at 45°. Those along the sides alone leave a rectangle.
	diagonalShare = 0.7
)

func randomTurn(rng *rand.Rand) Move {
	v := oneOf(rng, [2]int64{2, 1}, [2]int64{1, 2}, [2]int64{3, 1}, [2]int64{1, 3})
	return Move{turnOp, []int64{v[0], v[1] * oneOf[int64](rng, 1, -1), 1 + rng.Int64N(5), 1 + rng.Int64N(5)}}
}

// folding folds the square where it lies, where numbers are shortest, and turns it
// last. That gives the same paper as turning it first.
type folding struct {
	lattice int64
	mesh    paper.Mesh
	turn    geom.Isometry
	turned  bool
	// folds has each fold so far.
	folds []paper.Fold
}

func latticePoint(lattice, x, y int64) geom.Point {
	return geom.Point{X: exact.Frac(x, lattice), Y: exact.Frac(y, lattice)}
}

func (f *folding) apply(m Move) bool {
	if len(m.Args) != 4 {
		return false
	}
	a := m.Args
	if m.Op == turnOp && !f.turned && a[0] != 0 {
		f.turn, f.turned = geom.Rotation(geom.Pt(a[0], a[1])), true
		f.turn.Shift = latticePoint(5, a[2], a[3])
		return true
	}
	v := slices.IndexFunc(f.mesh.Source, latticePoint(f.lattice, a[0], a[1]).Equal)
	target, onEdge := f.landing(latticePoint(f.lattice, a[2], a[3]))
	if m.Op != flapOp && m.Op != allOp || v < 0 || !onEdge || target.Equal(f.mesh.Destination[v]) {
		return false
	}
	fold := paper.Onto(f.mesh.Destination[v], target, v)
	if m.Op == allOp {
		fold.Flap = paper.AllLayers
	}
	next, ok := f.mesh.Fold(fold)
	if !ok || slices.ContainsFunc(next.Source[len(f.mesh.Source):], long) || slices.ContainsFunc(next.Destination, long) {
		return false
	}
	f.mesh, f.folds = next, append(f.folds, fold)
	return true
}

// long reports whether p takes too many digits to write.
func long(p geom.Point) bool { return geom.Bits(p) > maxFoldedBits }

// landing returns where a point of the paper lies now, if it is on an edge.
func (f *folding) landing(p geom.Point) (geom.Point, bool) {
	m := &f.mesh
	if v := slices.IndexFunc(m.Source, p.Equal); v >= 0 {
		return m.Destination[v], true
	}
	for _, facet := range m.Facets {
		for a, b := range geom.Sides(facet) {
			if geom.Between(m.Source[a], p, m.Source[b]) {
				along := m.Source[b].Sub(m.Source[a])
				return geom.Lerp(m.Destination[a], m.Destination[b], geom.Dot(p.Sub(m.Source[a]), along).Div(geom.Dot(along, along))), true
			}
		}
	}
	return p, false
}

// foldDirections draws the directions in which a fold may move its vertex.
func foldDirections(rng *rand.Rand) []direction {
	switch {
	case rng.Float64() < slopedShare:
		return slanted()
	case rng.Float64() < diagonalShare:
		return quarterTurns(direction{1, 1})
	}
	return quarterTurns(direction{1, 0})
}

// suggest looks among the lattice points on the edges for a vertex and a target
// that lie in a simple direction from each other, since their fold has short numbers.
func (f *folding) suggest(rng *rand.Rand) Move {
	m, scale := &f.mesh, complex(float64(f.lattice), 0)
	whole := func(z complex128) (x, y int64) { return int64(math.Round(real(z))), int64(math.Round(imag(z))) }
	wanted := foldDirections(rng)
	for range 200 {
		v, facet := rng.IntN(len(m.Source)), oneOf(rng, m.Facets...)
		i := rng.IntN(len(facet))
		a, b := facet[i], facet[(i+1)%len(facet)]
		from, to := geom.Complex(m.Source[a])*scale, geom.Complex(m.Source[b])*scale
		dx, dy := whole(to - from)
		steps := max(dx, -dx, dy, -dy, 1)
		t := complex(float64(rng.Int64N(steps))/float64(steps), 0)
		target := geom.Complex(m.Destination[a])*(1-t) + geom.Complex(m.Destination[b])*t
		wayX, wayY := whole((target - geom.Complex(m.Destination[v])) * scale * 2)
		if !slices.ContainsFunc(wanted, direction{wayX, wayY}.runsAlong) {
			continue
		}
		x, y := whole(geom.Complex(m.Source[v]) * scale)
		op := flapOp
		if rng.Float64() < 0.1 {
			op = allOp
		}
		u, w := whole(from + (to-from)*t)
		return Move{op, []int64{x, y, u, w}}
	}
	return Move{}
}

func (f *folding) fork() design {
	other := *f
	other.folds = slices.Clip(f.folds)
	return &other
}

func (f *folding) size() int {
	if f.turned { // a turn adds a digit to most numerators and some denominators
		return f.mesh.Size() + 2*len(f.mesh.Source)
	}
	return f.mesh.Size()
}

func (f *folding) key() (paper.Mesh, bool) {
	return f.mesh.Shrink().Moved(f.turn), len(f.folds) > 0
}

// History is how a recipe is folded.
type History struct {
	// Folds are made in turn on the flat square, where it lies.
	Folds []paper.Fold
	// Turn takes the result to the key's place.
	Turn geom.Isometry
}

// HistoryOf returns the folds of a recipe, and false if its style has none.
func HistoryOf(r Recipe) (History, bool) {
	f, ok := begin(r.Style, r.Lattice, r.Moves).design.(*folding)
	if !ok {
		return History{}, false
	}
	return History{f.folds, f.turn}, true
}
