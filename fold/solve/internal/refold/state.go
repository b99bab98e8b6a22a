package refold

import (
	"math"
	"math/bits"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// maxVertices is about what a key of 2,500 bytes has.
const maxVertices = 128

// vertex numbers one of the paper's.
type vertex = uint8

// vertexSet has a bit for each vertex.
type vertexSet struct{ low, high uint64 }

func only(v vertex) vertexSet { return vertexSet{1 << v, 1 << (v - 64)} }

func (s vertexSet) has(v vertex) bool         { return s.meets(only(v)) }
func (s vertexSet) meets(o vertexSet) bool    { return s.low&o.low|s.high&o.high != 0 }
func (s vertexSet) and(o vertexSet) vertexSet { return vertexSet{s.low & o.low, s.high & o.high} }
func (s vertexSet) or(o vertexSet) vertexSet  { return vertexSet{s.low | o.low, s.high | o.high} }

// first must not be asked of the empty set.
func (s vertexSet) first() vertex {
	if s.low != 0 {
		return vertex(bits.TrailingZeros64(s.low))
	}
	return vertex(64 + bits.TrailingZeros64(s.high))
}

// facet is convex, and its corners run counterclockwise on the flat paper.
type facet struct {
	set vertexSet
	// The corners lie in the facet itself, as states without pointers cost the collector little.
	list       [maxCorners]vertex
	count      uint8
	isFaceDown bool
}

const maxCorners = 14

func (f *facet) corners() []vertex { return f.list[:f.count] }

func (f *facet) add(v vertex) {
	f.list[f.count], f.count, f.set = v, f.count+1, f.set.or(only(v))
}

// paperState is folded paper in floats, with what it takes to fold it again exactly. It does not change.
type paperState struct {
	vertices []complex128
	// flat has where each vertex lay in the start's square. Only a symmetric search keeps it.
	flat   []complex128
	facets []facet
	start  *start
	// parent is nil for a flat square. Otherwise a fold on line cut some of its edges, which
	// gave the last vertices in order, and mirrored those that moved.
	parent *paperState
	line   *line
	cuts   [][2]vertex
	moved  vertexSet
	folds  int
}

func flatState(s *start) *paperState {
	square := facet{list: [maxCorners]vertex{0, 1, 2, 3}, count: 4, set: vertexSet{low: 15}}
	return &paperState{vertices: s.corners(), facets: []facet{square}, start: s}
}

// sidesOf fills in each vertex's distance to the left of a line, and returns those on each side.
func (p *paperState) sidesOf(l *line, distances *[maxVertices]float64) (left, right vertexSet) {
	for v, at := range p.vertices {
		d := planar.Cross(l.unit, at) - l.offset
		switch {
		case d > slack:
			left = left.or(only(vertex(v)))
		case d < -slack:
			right = right.or(only(vertex(v)))
		default:
			d = 0
		}
		distances[v%maxVertices] = d
	}
	return left, right
}

// crossing returns where the edge from a to b meets the line that the distances are from.
func (p *paperState) crossing(a, b vertex, distances *[maxVertices]float64) complex128 {
	return p.vertices[a] + planar.Scale(p.vertices[b]-p.vertices[a], distances[a]/(distances[a]-distances[b]))
}

// covers reports whether a facet lies on a point.
func (p *paperState) covers(facet int, point complex128) bool {
	f := &p.facets[facet]
	for a, b := range geom.Sides(f.corners()) {
		if isRight := planar.Cross(p.vertices[b]-p.vertices[a], point-p.vertices[a]) < 0; isRight != f.isFaceDown {
			return false
		}
	}
	return true
}

// fold mirrors some vertices, which must be whole parts of the paper as the line cuts it. It returns nil
// if that would take too many vertices.
func (p *paperState) fold(l *line, moved vertexSet) *paperState {
	var distances [maxVertices]float64
	left, right := p.sidesOf(l, &distances)
	next := &paperState{start: p.start, parent: p, line: l, moved: moved, folds: p.folds + 1}
	next.vertices = append(make([]complex128, 0, len(p.vertices)+8), p.vertices...)
	next.cuts = make([][2]vertex, 0, 8)
	next.facets = make([]facet, 0, len(p.facets)+6)
	for _, f := range p.facets {
		onLeft, onRight := f.set.and(left), f.set.and(right)
		if onLeft == (vertexSet{}) || onRight == (vertexSet{}) || onLeft.meets(moved) == onRight.meets(moved) {
			f.isFaceDown = f.isFaceDown != f.set.meets(moved)
			next.facets = append(next.facets, f)
			continue
		}
		if len(next.vertices)+2 > maxVertices || f.count == maxCorners {
			return nil
		}
		for _, isLeft := range []bool{true, false} {
			half := next.halfOf(&f, isLeft, &distances)
			half.isFaceDown = f.isFaceDown != half.set.meets(moved)
			next.facets = append(next.facets, half)
		}
	}
	if p.flat != nil {
		next.flat = append(make([]complex128, 0, len(next.vertices)), p.flat...)
		for _, cut := range next.cuts {
			a, b := cut[0], cut[1]
			next.flat = append(next.flat, p.flat[a]+planar.Scale(p.flat[b]-p.flat[a], distances[a]/(distances[a]-distances[b])))
		}
	}
	for v := range p.vertices {
		if moved.has(vertex(v)) {
			next.vertices[v] = l.mirror(p.vertices[v])
		}
	}
	return next
}

// halfOf returns the part of the parent's facet on one side of the line, and adds the vertices that it needs.
func (p *paperState) halfOf(f *facet, isLeft bool, distances *[maxVertices]float64) (half facet) {
	for a, b := range geom.Sides(f.corners()) {
		if distances[a] == 0 || distances[a] > 0 == isLeft {
			half.add(a)
		}
		if distances[a]*distances[b] < 0 {
			half.add(p.cutOf(min(a, b), max(a, b), distances))
		}
	}
	return half
}

func (p *paperState) cutOf(a, b vertex, distances *[maxVertices]float64) vertex {
	for i, cut := range p.cuts {
		if cut == [2]vertex{a, b} {
			return vertex(len(p.parent.vertices) + i)
		}
	}
	p.cuts, p.vertices = append(p.cuts, [2]vertex{a, b}), append(p.vertices, p.parent.crossing(a, b, distances))
	return vertex(len(p.vertices) - 1)
}

// edge is a side of one facet or two.
type edge struct {
	a, b vertex
	// isDrawn is false for a crease that has been opened again, which no skeleton shows.
	isDrawn bool
	// facets has the same one twice on the paper's border.
	facets [2]uint8
	unit   complex128
	length float64
}

// edgeLister finds a state's edges, with a table that it keeps between calls.
type edgeLister struct {
	// numbers has, for two vertices, the number of their edge if that is in the list.
	numbers [maxVertices][maxVertices]uint16
}

func (lister *edgeLister) list(p *paperState, edges []edge) []edge {
	edges = edges[:0]
	for n := range p.facets {
		f := &p.facets[n]
		a := f.list[f.count-1]
		for _, b := range f.corners() {
			// The facet on the other side runs the other way.
			if i := int(lister.numbers[b%maxVertices][a%maxVertices]); i < len(edges) && edges[i].a == b && edges[i].b == a {
				e := &edges[i]
				e.facets[1], e.isDrawn = uint8(n), p.facets[e.facets[0]].isFaceDown != f.isFaceDown
			} else {
				along := p.vertices[b] - p.vertices[a]
				length := math.Sqrt(planar.Dot(along, along))
				lister.numbers[a%maxVertices][b%maxVertices] = uint16(len(edges))
				edges = append(edges, edge{a, b, true, [2]uint8{uint8(n), uint8(n)}, planar.Scale(along, 1/length), length})
			}
			a = b
		}
	}
	return edges
}

// fingerprint is the same for states whose facets lie alike, in whatever order they were folded.
func (p *paperState) fingerprint() int64 {
	sum := 0.0
	for i := range p.facets {
		f := &p.facets[i]
		var corners complex128
		for _, v := range f.corners() {
			corners += p.vertices[v]
		}
		x, y := real(corners)+0.731, imag(corners)+0.377
		sum += x*x*y + 0.613*y*y + 0.291*x
	}
	return coarse(sum)
}
