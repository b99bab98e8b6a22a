package paper

import (
	"slices"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

const (
	// maxTurns bounds the work of Settled on a mesh whose facets lie every which way.
	maxTurns = 6
	// maxZeros is how many of an axis's commonest values are tried as its zero.
	maxZeros = 4
)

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

// tally is a value, and how many vertices have it.
type tally struct {
	value exact.Rat
	count int
}

func settleAxis(points []geom.Point, axis func(*geom.Point) *exact.Rat) {
	var tallies []tally
	for i := range points {
		x := *axis(&points[i])
		if k := slices.IndexFunc(tallies, func(t tally) bool { return t.value.Equal(x) }); k >= 0 {
			tallies[k].count++
		} else {
			tallies = append(tallies, tally{x, 1})
		}
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return b.count - a.count })
	var bestZero exact.Rat
	bestFlip, bestSize := false, -1
	for _, zero := range append([]tally{{}}, tallies[:min(len(tallies), maxZeros)]...) {
		size, minuses := 0, 0
		for _, t := range tallies {
			d := t.value.Sub(zero.value)
			size += t.count * exact.TextLen(d)
			minuses -= t.count * d.Sign()
		}
		size -= max(minuses, 0)
		if bestSize < 0 || size < bestSize {
			bestZero, bestFlip, bestSize = zero.value, minuses > 0, size
		}
	}
	for i := range points {
		x := axis(&points[i])
		*x = x.Sub(bestZero)
		if bestFlip {
			*x = x.Neg()
		}
	}
}
