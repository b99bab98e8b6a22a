package paper

import (
	"slices"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// maxTurns bounds the work of Settled on a mesh whose facets lie every which way.
const maxTurns = 6

// Settled moves the folded shape to where its vertices are short to write. A
// setter may choose that, and a solver may not. It tries laying each facet square
// to the axes, and then the best shift and direction of each axis alone.
func (m Mesh) Settled() Mesh {
	var turns geom.PointSet
	best, bestSize := m.Destination, textLen(m.Destination)
	for _, facet := range m.Facets {
		a, b := facet[0], facet[1]
		turn := geom.Carry(m.Destination[a], m.Destination[b], m.Source[a], m.Source[b], m.Mirrored(facet))
		unit := turn.Turn
		if turn.Mirror {
			unit = geom.Conj(unit)
		}
		for unit.X.Sign() <= 0 || unit.Y.Sign() < 0 {
			unit = geom.Perp(unit)
		}
		if i, fresh := turns.Add(unit); !fresh || i >= maxTurns {
			continue
		}
		points := turn.ApplyAll(m.Destination)
		settleAxis(points, func(p *geom.Point) *exact.Rat { return &p.X })
		settleAxis(points, func(p *geom.Point) *exact.Rat { return &p.Y })
		if size := textLen(points); size < bestSize {
			best, bestSize = points, size
		}
	}
	m.Destination = best
	return m
}

func settleAxis(points []geom.Point, axis func(*geom.Point) *exact.Rat) {
	values, counts := []exact.Rat{{}}, []int{0}
	for i := range points {
		x := *axis(&points[i])
		if k := slices.IndexFunc(values, x.Equal); k >= 0 {
			counts[k]++
		} else {
			values, counts = append(values, x), append(counts, 1)
		}
	}
	var bestZero exact.Rat
	bestFlip, bestSize := false, -1
	for _, zero := range values {
		size, minuses := 0, 0
		for k, x := range values {
			d := x.Sub(zero)
			size, minuses = size+counts[k]*exact.TextLen(d), minuses-counts[k]*d.Sign()
		}
		if size -= max(minuses, 0); bestSize < 0 || size < bestSize {
			bestZero, bestFlip, bestSize = zero, minuses > 0, size
		}
	}
	for i := range points {
		x := axis(&points[i])
		if *x = x.Sub(bestZero); bestFlip {
			*x = x.Neg()
		}
	}
}
