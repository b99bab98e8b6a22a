package paper

import (
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// MirrorOut takes a folding of the rectangle from the origin to far, with convex
// facets. It returns the folding of the unit square that pleats it down to that
// rectangle first. Its facets along the pleats may need merging.
func (m Mesh) MirrorOut(far geom.Point) Mesh {
	return m.mirrorAcross(far.X).transposed().mirrorAcross(far.Y).transposed()
}

func (m Mesh) transposed() Mesh {
	source := make([]geom.Point, len(m.Source))
	for v, p := range m.Source {
		source[v] = geom.Point{X: p.Y, Y: p.X}
	}
	m.Source = source
	return m
}

func (m Mesh) mirrorAcross(width exact.Rat) Mesh {
	one := exact.Int(1)
	if width.Equal(one) {
		return m
	}
	var whole Builder
	source := make([]geom.Point, len(m.Source))
	for left, flip := (exact.Rat{}), false; left.Cmp(one) < 0; left, flip = left.Add(width), !flip {
		for v, p := range m.Source {
			if flip {
				p.X = width.Sub(p.X)
			}
			source[v] = geom.Point{X: p.X.Add(left), Y: p.Y}
		}
		for _, facet := range m.Facets {
			if from, to := trim(facet, source, m.Destination); len(from) >= 3 && geom.Direction(from) != 0 {
				whole.Add(from, to)
			}
		}
	}
	return whole.Mesh()
}

// trim cuts off the part of a facet beyond the square's right side.
func trim(facet []int, source, destination []geom.Point) (from, to geom.Ring) {
	one := exact.Int(1)
	for a, b := range geom.Sides(facet) {
		p, q := source[a], source[b]
		if p.X.Cmp(one) <= 0 {
			from, to = append(from, p), append(to, destination[a])
		}
		if p.X.Cmp(one)*q.X.Cmp(one) < 0 {
			t := one.Sub(p.X).Div(q.X.Sub(p.X))
			from = append(from, geom.Lerp(p, q, t))
			to = append(to, geom.Lerp(destination[a], destination[b], t))
		}
	}
	return from, to
}
