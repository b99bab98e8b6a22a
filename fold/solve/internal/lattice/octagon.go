package lattice

import (
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// octagon is a convex region of the lattice. It bounds the dot product with each of
// the Normals, and then with the opposite of each.
type octagon [8]int32

func outward(i int) Point {
	if i >= len(Normals) {
		return Point{}.Sub(Normals[i-len(Normals)])
	}
	return Normals[i]
}

// lineAbove returns the least even number that is at least x.
func lineAbove(x exact.Rat) int32 {
	return -2 * int32(exact.Floor(x.Div(exact.Int(-2))).Float64())
}

// hullOf returns the least octagon around a segment.
func hullOf(s geom.Segment) (o octagon) {
	for i := range o {
		n := outward(i).Exact()
		o[i] = lineAbove(exact.Max(geom.Dot(s.A, n), geom.Dot(s.B, n)))
	}
	return o
}

// reach returns the edge's hull, grown at each end to take in the neighbour there. That leaves
// no notch in a tab where two of its edges meet. At a reflex end, the edge is first
// carried on by some half cells, its root.
func (e *Edge) reach(root int64) octagon {
	s, along := e.located, e.located.B.Sub(e.located.A)
	along = along.Scale(exact.Int(root).Div(exact.Max(exact.Abs(along.X), exact.Abs(along.Y))))
	if e.reflex[0] {
		s.A = s.A.Sub(along)
	}
	if e.reflex[1] {
		s.B = s.B.Add(along)
	}
	reach := hullOf(s)
	for end, neighbour := range []*Edge{e.before, e.after} {
		if neighbour == nil {
			continue
		}
		toEnd := e.located.A.Sub(e.located.B)
		if end == 1 {
			toEnd = e.located.B.Sub(e.located.A)
		}
		for i, bound := range hullOf(neighbour.located) {
			if geom.Dot(toEnd, outward(i).Exact()).Sign() > 0 {
				reach[i] = max(reach[i], bound)
			}
		}
	}
	return reach
}

func (o octagon) holds(t Triangle) bool {
	for i, bound := range o {
		if n := outward(i); max(t[0].Dot(n), t[1].Dot(n), t[2].Dot(n)) > bound {
			return false
		}
	}
	return true
}

// triangles lists those inside the octagon.
func (o octagon) triangles() []Triangle {
	var inside []Triangle
	for y := 1 - o[6]; y < o[2]; y += 2 {
		for x := 1 - o[4]; x < o[0]; x += 2 {
			for side := range Side(4) {
				if t := TriangleOf(Point{x, y}, side); o.holds(t) {
					inside = append(inside, t)
				}
			}
		}
	}
	return inside
}
