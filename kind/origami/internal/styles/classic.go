package styles

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/kind"
)

// classic turns and shifts the square, and then folds a vertex onto a vertex or
// onto a point of an edge, again and again. It keeps only folds whose new vertices
// are short to write: bytes then buy facets, and lengths and angles repeat.
type classic struct{}

// Classic is the name of the style that makes simple folds alone.
const Classic kind.Style = "classic"

func (classic) name() kind.Style { return Classic }
func (classic) lattices() []int64 {
	return []int64{16, 12, 20, 18, 24}
}

func (classic) start(lattice int64) design {
	var flat fold.Sheet
	return &folding{lattice: lattice, sheet: flat, pieces: flat.Pieces()}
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
	// allLayersShare of the folds go through all layers. They cost many facets each.
	allLayersShare = 0.1
	// shiftSteps divides the unit for a shift. The turns have fifths already, so it adds no digits.
	shiftSteps = 5
)

func randomTurn(rng *rand.Rand) Move {
	v := oneOf(rng, [2]int64{2, 1}, [2]int64{1, 2}, [2]int64{3, 1}, [2]int64{1, 3})
	way := oneOf[int64](rng, 1, -1)
	x, y := 1+rng.Int64N(shiftSteps), 1+rng.Int64N(shiftSteps)
	return Move{turnOp, []int64{v[0], way * v[1], x, y}}
}

// folding folds the square where it lies, where numbers are shortest, and turns it
// last. That gives the same paper as turning it first.
type folding struct {
	lattice int64
	sheet   fold.Sheet
	// pieces are those of the sheet.
	pieces fold.Solution
	// history has each fold so far, and the turn if one was asked for.
	history History
}

func latticePoint(lattice, x, y int64) fold.Point {
	return fold.Point{X: fold.NewRat(x, lattice), Y: fold.NewRat(y, lattice)}
}

func (f *folding) apply(m Move) bool {
	if len(m.Args) != 4 {
		return false
	}
	a := m.Args
	switch m.Op {
	case turnOp:
		return f.turn(a[0], a[1], latticePoint(shiftSteps, a[2], a[3]))
	case flapOp, allOp:
		return f.fold(m.Op, latticePoint(f.lattice, a[0], a[1]), latticePoint(f.lattice, a[2], a[3]))
	}
	return false
}

// turn asks for twice the angle of the vector p, q. That of its square has a whole length.
func (f *folding) turn(p, q int64, shift fold.Point) bool {
	if f.history.isTurned() || p == 0 {
		return false
	}
	f.history.Turn, f.history.Shift = fold.Pt(p*p-q*q, 2*p*q), shift
	return true
}

// fold takes a vertex onto a vertex or an edge. Both are named by their places on the flat paper.
func (f *folding) fold(op Op, vertex, target fold.Point) bool {
	v := slices.IndexFunc(f.pieces.Source, vertex.Equal)
	if v < 0 {
		return false
	}
	next, found := f.onto(f.pieces.Destination[v], target)
	if !found {
		return false
	}
	if op == flapOp {
		next = next.OfFlap(vertex)
	}
	sheet, err := f.sheet.Fold(next)
	if err != nil {
		return false
	}
	pieces := sheet.Pieces()
	added := pieces.Source[len(f.pieces.Source):]
	if slices.ContainsFunc(added, isLong) || slices.ContainsFunc(pieces.Destination, isLong) {
		return false
	}
	f.record(next, f.pieces.Destination[v], sheet, pieces)
	return true
}

// record takes a fold, a point that it moves, and the sheet after it with its pieces.
func (f *folding) record(made fold.Fold, from fold.Point, sheet fold.Sheet, pieces fold.Solution) {
	previous := f.history.last()
	step := func() Step { return previous().next(pieces, made.Line(), from) }
	f.history.steps = append(f.history.steps, sync.OnceValue(step))
	f.history.Folds = append(f.history.Folds, made)
	f.sheet, f.pieces = sheet, pieces
}

// isLong reports whether p takes too many digits to write.
func isLong(p fold.Point) bool { return geom.Bits(p) > maxFoldedBits }

// onto returns the fold that takes a place onto a point of the paper, if that is a vertex or on an edge.
func (f *folding) onto(place, target fold.Point) (fold.Fold, bool) {
	flat, folded := f.pieces.Source, f.pieces.Destination
	if v := slices.IndexFunc(flat, target.Equal); v >= 0 {
		return fold.Onto(place, folded[v]), true
	}
	for _, facet := range f.pieces.Facets {
		for a, b := range geom.Sides(facet) {
			if geom.Between(flat[a], target, flat[b]) {
				along := flat[b].Sub(flat[a])
				share := geom.Dot(target.Sub(flat[a]), along).Div(geom.Dot(along, along))
				return fold.OntoEdge(place, fold.Segment{A: folded[a], B: folded[b]}, share), true
			}
		}
	}
	return fold.Fold{}, false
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
	return f.suggestAlong(foldDirections(rng), rng)
}

// suggestAlong takes any direction if none is wanted.
func (f *folding) suggestAlong(wanted []direction, rng *rand.Rand) Move {
	const maxDraws = 200
	for range maxDraws {
		vertex := f.vertexAt(rng.IntN(len(f.pieces.Source)))
		target := f.pointOfAnEdge(rng)
		// Folded places can lie at half steps of the lattice.
		way := nearestStep((target.folded - vertex.folded) * complex(float64(f.lattice), 0) * 2)
		if wanted != nil && !slices.ContainsFunc(wanted, way.runsAlong) {
			continue
		}
		op := flapOp
		if rng.Float64() < allLayersShare {
			op = allOp
		}
		from, to := nearestStep(vertex.flat), nearestStep(target.flat)
		return Move{op, []int64{from[0], from[1], to[0], to[1]}}
	}
	return Move{}
}

// spot is a point of the flat paper in steps of the lattice, and the place where it lies.
type spot struct{ flat, folded complex128 }

func (f *folding) vertexAt(v int) spot {
	scale := complex(float64(f.lattice), 0)
	return spot{geom.Complex(f.pieces.Source[v]) * scale, geom.Complex(f.pieces.Destination[v])}
}

// pointOfAnEdge draws an edge, and a point a whole number of steps along it.
func (f *folding) pointOfAnEdge(rng *rand.Rand) spot {
	facet := oneOf(rng, f.pieces.Facets...)
	i := rng.IntN(len(facet))
	a, b := f.vertexAt(facet[i]), f.vertexAt(facet[(i+1)%len(facet)])
	side := nearestStep(b.flat - a.flat)
	steps := max(side[0], -side[0], side[1], -side[1], 1)
	share := complex(float64(rng.Int64N(steps))/float64(steps), 0)
	return spot{a.flat + (b.flat-a.flat)*share, a.folded*(1-share) + b.folded*share}
}

func nearestStep(z complex128) direction {
	return direction{int64(math.Round(real(z))), int64(math.Round(imag(z)))}
}

func (f *folding) fork() design {
	other := *f
	other.history.Folds = slices.Clip(f.history.Folds)
	other.history.steps = slices.Clip(f.history.steps)
	return &other
}

func (f *folding) size() int {
	size := f.pieces.Size()
	if f.history.isTurned() {
		// A turn adds a digit to most numerators and some denominators.
		size += 2 * len(f.pieces.Source)
	}
	return size
}

func (f *folding) key() (fold.Solution, bool) {
	return f.history.Place(f.sheet).Solution(), len(f.history.Folds) > 0
}
