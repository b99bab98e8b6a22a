package styles

import (
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Moves that draw creases straight on the paper. X Y is a point, and each pair
// after it is the direction of a ray from there. A ray runs to the border, and
// bends at each crease that it meets so that the paper still folds flat there.
const (
	// rays X Y DX DY … starts at a point of the border.
	raysOp Op = "rays"
	// hub X Y DX DY … starts inside with an odd number of rays. The one that lets
	// them fold flat is added.
	hubOp Op = "hub"
	// twist X Y AX AY DX DY draws a square with the corner X Y and the side AX AY,
	// and a pleat from each side; the first is along DX DY.
	twistOp Op = "twist"
)

const (
	// sidesOfPaper is how many of a pattern's first creases are the border.
	sidesOfPaper = 4
	maxBends     = 24
	// maxBits bounds the numbers of a vertex.
	maxBits = 7
	// touch is the distance within which floats take two things to meet. Vertices
	// have short numbers, so what does not meet is much further apart.
	touch = 1e-9
)

// pattern is a crease pattern that folds flat, with no sequence of folds behind it.
// Real paper might have to pass through itself.
type pattern struct {
	lattice  int64
	creases  []crease
	vertices []geom.Point
	draw     drawing
}

// drawing is a style's way to suggest a move.
type drawing func(*pattern, *rand.Rand) Move

type crease struct {
	geom.Segment
	a, b complex128
}

func newCrease(a, b geom.Point) crease {
	return crease{geom.Segment{A: a, B: b}, geom.Complex(a), geom.Complex(b)}
}

func newPattern(lattice int64, draw drawing) *pattern {
	p := &pattern{lattice: lattice, draw: draw}
	for a, b := range geom.Sides(geom.Rectangle(geom.Pt(1, 1))) {
		p.creases = append(p.creases, newCrease(a, b))
		p.vertices = append(p.vertices, a)
	}
	return p
}

func (p *pattern) suggest(rng *rand.Rand) Move { return p.draw(p, rng) }

func (p *pattern) blank() bool { return len(p.creases) == sidesOfPaper }

func (p *pattern) fork() design {
	other := *p
	other.creases = slices.Clip(p.creases)
	other.vertices = slices.Clip(p.vertices)
	return &other
}

// checkpoint returns a function that takes back all that is drawn from now on.
func (p *pattern) checkpoint() func() {
	creases, vertices := len(p.creases), len(p.vertices)
	return func() { p.creases, p.vertices = p.creases[:creases], p.vertices[:vertices] }
}

func (p *pattern) size() int {
	size := 0
	for _, v := range p.vertices {
		size += 2*geom.TextLen(v) + 4
	}
	return size + len(p.creases)
}

func (p *pattern) apply(m Move) bool {
	if len(m.Args) < 4 || len(m.Args)%2 != 0 {
		return false
	}
	at := latticePoint(p.lattice, m.Args[0], m.Args[1])
	var directions []geom.Point
	for i := 2; i < len(m.Args); i += 2 {
		directions = append(directions, geom.Pt(m.Args[i], m.Args[i+1]))
	}
	undo := p.checkpoint()
	ok := inSquare(at) && !slices.ContainsFunc(directions, geom.Point{}.Equal) && p.addVertex(at)
	switch {
	case m.Op == raysOp && onBorder(at):
		ok = ok && p.traceAll(at, directions)
	case m.Op == hubOp && !onBorder(at) && len(directions)%2 == 1:
		ok = ok && p.traceAll(at, directions) && p.close(at)
	case m.Op == twistOp && len(directions) == 2 && p.blank():
		ok = ok && p.twist(at, directions[0].Scale(exact.Frac(1, p.lattice)), directions[1])
	default:
		ok = false
	}
	if !ok {
		undo()
	}
	return ok
}

func inSquare(p geom.Point) bool {
	z := geom.Complex(p)
	return min(real(z), imag(z)) >= 0 && max(real(z), imag(z)) <= 1
}

func onBorder(p geom.Point) bool {
	z := geom.Complex(p)
	return min(real(z), imag(z)) == 0 || max(real(z), imag(z)) == 1
}

func (p *pattern) addVertex(at geom.Point) bool {
	if geom.Bits(at) > maxBits {
		return false
	}
	if !slices.Contains(p.vertices, at) { // short numbers have one representation
		p.vertices = append(p.vertices, at)
	}
	return true
}

func (p *pattern) twist(corner, side, pleat geom.Point) bool {
	var corners []geom.Point
	for range 4 {
		next := corner.Add(side)
		if !inSquare(next) || onBorder(next) || !p.addVertex(next) {
			return false
		}
		p.creases = append(p.creases, newCrease(corner, next))
		corners = append(corners, corner)
		corner, side = next, geom.Perp(side)
	}
	for _, corner := range corners {
		if !p.trace(corner, pleat) || !p.close(corner) {
			return false
		}
		pleat = geom.Perp(pleat)
	}
	return true
}

func (p *pattern) traceAll(from geom.Point, directions []geom.Point) bool {
	return !slices.ContainsFunc(directions, func(d geom.Point) bool { return !p.trace(from, d) })
}

func (p *pattern) key() (fold.Solution, bool) {
	if p.blank() {
		return fold.Solution{}, false
	}
	segments := make([]geom.Segment, 0, len(p.creases))
	for _, c := range p.creases[sidesOfPaper:] {
		segments = append(segments, c.Segment)
	}
	key, err := fold.FromCreases(segments)
	return key, err == nil
}
