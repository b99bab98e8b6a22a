package styles

import (
	"math"
	"slices"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// Symmetry is one of the square's, which a design keeps by making each move together with its images.
type Symmetry string

// The symmetries. Mirror swaps the left and right sides of the square, and Diagonal swaps x and y.
const (
	NoSymmetry Symmetry = ""
	Mirror     Symmetry = "mirror"
	Diagonal   Symmetry = "diagonal"
	Half       Symmetry = "half"
	Quarter    Symmetry = "quarter"
)

var isometries = map[Symmetry]geom.Isometry{
	Mirror: geom.SquareMirror, Diagonal: geom.SquareDiagonal, Half: geom.SquareHalf, Quarter: geom.SquareQuarter,
}

// order counts a move and its images.
func (y Symmetry) order() int {
	switch y {
	case NoSymmetry:
		return 1
	case Quarter:
		return 4
	}
	return 2
}

// ofVector returns the image of a vector.
func (y Symmetry) ofVector(dx, dy int64) (int64, int64) {
	switch y {
	case Mirror:
		return -dx, dy
	case Diagonal:
		return dy, dx
	case Half:
		return -dx, -dy
	case Quarter:
		return -dy, dx
	}
	return dx, dy
}

// ofMove returns the image of a move. Its numbers are pairs: two points for a fold, and else a point and vectors.
func (y Symmetry) ofMove(m Move, lattice int64) Move {
	image := Move{m.Op, slices.Clone(m.Args)}
	for i := 0; i+1 < len(m.Args); i += 2 {
		x, v := m.Args[i], m.Args[i+1]
		if isPoint := i == 0 || m.Op == flapOp || m.Op == allOp; isPoint {
			x, v = y.ofVector(2*x-lattice, 2*v-lattice)
			image.Args[i], image.Args[i+1] = (x+lattice)/2, (v+lattice)/2
		} else {
			image.Args[i], image.Args[i+1] = y.ofVector(x, v)
		}
	}
	return image
}

// applySymmetrically returns a design after a move and as many of its images as it takes to be symmetric again.
// It returns false if one makes no sense, or if they get in each other's way.
func applySymmetrically(d design, y Symmetry, m Move, lattice int64) (design, bool) {
	next := d.fork()
	for range y.order() {
		if !next.apply(m) {
			return d, false
		}
		if y == NoSymmetry || next.isSymmetric(isometries[y]) {
			return next, true
		}
		m = y.ofMove(m, lattice)
	}
	return d, false
}

// isSymmetric wants the image of each vertex to be a vertex, which lies at the image of its place.
func (f *folding) isSymmetric(y geom.Isometry) bool {
	var vertices geom.PointSet
	for _, p := range f.pieces.Source {
		vertices.Add(p)
	}
	for v, p := range f.pieces.Source {
		image, found := vertices.Find(y.Apply(p))
		if !found || !f.pieces.Destination[image].Equal(y.Apply(f.pieces.Destination[v])) {
			return false
		}
	}
	return true
}

// isSymmetric wants the image of each crease to run along creases, at its ends and its middle.
func (p *pattern) isSymmetric(y geom.Isometry) bool {
	// The last creases are the likeliest to have no image.
	for _, c := range slices.Backward(p.creases[sidesOfPaper:]) {
		a, b := geom.Complex(y.Apply(c.A)), geom.Complex(y.Apply(c.B))
		for _, share := range []float64{0.01, 0.5, 0.99} {
			at := a + planar.Scale(b-a, share)
			runsThere := func(other crease) bool {
				return math.Abs(planar.Cross(other.b-other.a, b-a)) < touch && planar.Distance(at, other.a, other.b) < touch
			}
			if !slices.ContainsFunc(p.creases, runsThere) {
				return false
			}
		}
	}
	return true
}
