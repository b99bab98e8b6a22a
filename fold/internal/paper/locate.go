package paper

import (
	"slices"

	"github.com/stumper/stumper/internal/geom"
)

// Locate returns where a point of the flat paper lies, and a facet that it is part of. It
// returns false for a point outside the square. The facets must be convex.
func (m Mesh) Locate(p geom.Point) (place geom.Point, facet []int, found bool) {
	i := slices.IndexFunc(m.Facets, func(facet []int) bool { return geom.Covers(geom.Pick(m.Source, facet), p) })
	if i < 0 {
		return place, nil, false
	}
	facet = m.Facets[i]
	a, b := facet[0], facet[1]
	motion := geom.Carry(m.Source[a], m.Source[b], m.Destination[a], m.Destination[b], m.Mirrored(facet))
	return motion.Apply(p), facet, true
}

// FlapAt returns a vertex that moves with a point of the flat paper, in a fold along the
// line. It returns false if there is no such point, or it does not lie on the left.
func (m Mesh) FlapAt(p geom.Point, line geom.Segment) (vertex int, found bool) {
	isLeft := func(place geom.Point) bool { return geom.Orient(line.A, line.B, place) > 0 }
	if v := slices.IndexFunc(m.Source, p.Equal); v >= 0 {
		return v, isLeft(m.Destination[v])
	}
	place, facet, found := m.Locate(p)
	if !found || !isLeft(place) {
		return 0, false
	}
	// A convex facet with a point on the left has a corner there too.
	corner := slices.IndexFunc(facet, func(v int) bool { return isLeft(m.Destination[v]) })
	return facet[corner], true
}
