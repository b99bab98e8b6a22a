package paper

import (
	"slices"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Shrink returns the same folding, normalized and as short as we can write it.
func (m Mesh) Shrink() Mesh {
	m = m.Normalized()
	m.Source = shortestSymmetry(m.Source).ApplyAll(m.Source)
	return m
}

// Normalized merges facets that no fold separates, drops vertices that are not
// corners, and gives the most used vertices the shortest indices.
//
// The angles at a vertex alternate face up and face down and add up to a half
// turn each way, so a merged facet is convex: it has no hole and no pinch.
func (m Mesh) Normalized() Mesh {
	m.Facets = m.Counterclockwise()
	mirrored := make([]bool, len(m.Facets))
	for f, facet := range m.Facets {
		mirrored[f] = geom.Direction(geom.Pick(m.Destination, facet)) < 0
	}
	groups := newPartition(len(m.Facets))
	flat := map[Edge]bool{}
	edges, beside := m.Edges()
	for i, pair := range beside {
		if pair[1] >= 0 && mirrored[pair[0]] == mirrored[pair[1]] {
			groups.join(pair[0], pair[1])
			flat[edges[i]] = true
		}
	}
	outlines := make([][][2]int, len(m.Facets))
	for f, facet := range m.Facets {
		group := groups.find(f)
		for a, b := range geom.Sides(facet) {
			if !flat[edgeOf(a, b)] {
				outlines[group] = append(outlines[group], [2]int{a, b})
			}
		}
	}
	m.Facets = nil
	next := make([]int, len(m.Source))
	for _, outline := range outlines {
		if len(outline) > 0 {
			m.Facets = append(m.Facets, m.corners(outline, next))
		}
	}
	return m.renumbered()
}

// corners chains the directed edges of one outline, using next as scratch space.
func (m Mesh) corners(outline [][2]int, next []int) []int {
	for _, edge := range outline {
		next[edge[0]] = edge[1]
	}
	facet := make([]int, 0, len(outline))
	v := outline[0][0]
	for range outline {
		w := next[v]
		if geom.Orient(m.Source[v], m.Source[w], m.Source[next[w]]) != 0 {
			facet = append(facet, w)
		}
		v = w
	}
	return facet
}

// renumbered changes the facets in place.
func (m Mesh) renumbered() Mesh {
	uses := make([]int, len(m.Source))
	var order []int
	for _, facet := range m.Facets {
		for _, v := range facet {
			uses[v]++
			if uses[v] == 1 {
				order = append(order, v)
			}
		}
	}
	slices.SortStableFunc(order, func(v, w int) int { return uses[w] - uses[v] })
	number := uses
	for i, v := range order {
		number[v] = i
	}
	for _, facet := range m.Facets {
		for i, v := range facet {
			facet[i] = number[v]
		}
	}
	return Mesh{geom.Pick(m.Source, order), m.Facets, geom.Pick(m.Destination, order)}
}

// shortestSymmetry returns the symmetry of the unit square under which the points
// take the fewest characters. Swapping the axes saves none, so four are enough.
func shortestSymmetry(points []geom.Point) geom.Isometry {
	var savedX, savedY int
	one := exact.Int(1)
	for _, p := range points {
		savedX += exact.TextLen(p.X) - exact.TextLen(one.Sub(p.X))
		savedY += exact.TextLen(p.Y) - exact.TextLen(one.Sub(p.Y))
	}
	best := geom.Identity()
	if savedX > 0 {
		best.Turn.X, best.Shift.X = one.Neg(), one
	}
	if savedY > 0 {
		best.Shift.Y = one
	}
	best.Mirror = savedX > 0 != (savedY > 0)
	return best
}
