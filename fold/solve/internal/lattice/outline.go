package lattice

import (
	"math"
	"slices"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// Tab numbers a chain of edges that are off the lattice and meet at convex corners.
// A Surface reaches past each such chain, to be folded back over it.
type Tab int32

// NoTab is for an edge on the lattice, and for a triangle wholly inside the silhouette.
const NoTab Tab = 0

// Edge is an edge of the silhouette, which lies on its left.
type Edge struct {
	// Segment is in the problem's coordinates.
	geom.Segment
	Tab Tab
	// located is in the lattice's.
	located geom.Segment
	// before and after are its neighbours in its chain, or nil.
	before, after *Edge
	// reflex tells at which of its ends the silhouette has a reflex corner.
	reflex [2]bool
}

// edgesOf lists the silhouette's edges, and chains those that are off the lattice.
func edgesOf(silhouette, located []geom.Ring) []*Edge {
	var all []*Edge
	for r, ring := range located {
		corners := geom.Corners(silhouette[r])
		edges := make([]*Edge, len(ring))
		for i := range ring {
			next := (i + 1) % len(ring)
			edges[i] = &Edge{
				Segment: geom.Segment{A: corners[i], B: corners[next]},
				located: geom.Segment{A: ring[i], B: ring[next]},
				reflex:  [2]bool{geom.Corner(ring, i) < 0, geom.Corner(ring, next) < 0},
			}
			if !onLattice(edges[i].located) {
				edges[i].Tab = Tab(len(all) + i + 1)
			}
		}
		for i, e := range edges {
			before := edges[(i+len(edges)-1)%len(edges)]
			if e.Tab != NoTab && before.Tab != NoTab && geom.Corner(ring, i) > 0 {
				e.before, before.after = before, e
			}
		}
		all = append(all, edges...)
	}
	for _, e := range all {
		for next := e.after; next != nil && next != e; next = next.after {
			next.Tab = e.Tab
		}
	}
	return all
}

func onLattice(s geom.Segment) bool {
	normal := normalOf(s.B.Sub(s.A))
	if normal == askew {
		return false
	}
	offset := geom.Dot(s.A, Normals[normal].Exact()).Div(exact.Int(2))
	return exact.Floor(offset).Equal(offset)
}

// beyond returns 1 if p is on the outer side of the edge's line, -1 if on the inner, and else 0.
func (e *Edge) beyond(p Point) int { return -geom.Orient(e.located.A, e.located.B, p.Exact()) }

// trianglesInside lists the triangles whose middles lie in the silhouette. No middle
// lies on a line of the lattice, so floats are enough for all that no edge crosses.
func trianglesInside(located []geom.Ring) []Triangle {
	rings := make([][]complex128, len(located))
	for i, ring := range located {
		for _, p := range ring {
			rings[i] = append(rings[i], geom.Complex(p))
		}
	}
	low, high := planar.Bounds(rings...)
	centreAbove := func(x float64) int32 { return 2*int32(math.Floor(x/2)) + 1 }
	var inside []Triangle
	for y := centreAbove(imag(low)); float64(y-1) < imag(high); y += 2 {
		for side := range Side(4) {
			crossings := crossingsAt(rings, imag(TriangleOf(Point{1, y}, side).Middle()))
			for x := centreAbove(real(low)); float64(x-1) < real(high); x += 2 {
				t := TriangleOf(Point{x, y}, side)
				if before, _ := slices.BinarySearch(crossings, real(t.Middle())); before%2 == 1 {
					inside = append(inside, t)
				}
			}
		}
	}
	return inside
}

// crossingsAt returns where the rings cross the line at height y, from the left.
func crossingsAt(rings [][]complex128, y float64) []float64 {
	var crossings []float64
	for _, ring := range rings {
		for a, b := range geom.Sides(ring) {
			if (imag(a) > y) != (imag(b) > y) {
				crossings = append(crossings, real(a)+real(b-a)*(y-imag(a))/imag(b-a))
			}
		}
	}
	slices.Sort(crossings)
	return crossings
}
