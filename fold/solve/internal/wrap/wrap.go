// Package wrap ignores the skeleton, and folds paper around a polygon, an edge at a
// time. That solves a convex problem, and approximates any other.
package wrap

import (
	"math/cmplx"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// pleatWork is that of making one vertex of pleated paper.
const pleatWork = 2500

// around folds the mesh along the edges of a counterclockwise convex polygon until
// none of it sticks out. A fold only moves paper nearer to every point inside, so
// this ends. It gives up when the mesh grows past the size limit.
func around(m paper.Mesh, polygon geom.Ring, meter *budget.Meter) (paper.Mesh, bool) {
	for folded := true; folded; {
		folded = false
		for a, b := range geom.Sides(polygon) {
			next, creased := m.Fold(paper.Fold{A: b, B: a, Flap: paper.AllLayers})
			if !meter.Spend(budget.Work(sideWork * len(m.Source))) {
				return m, false
			}
			if !creased {
				continue
			}
			m, folded = next, true
			meter.Add(budget.Work(len(m.Source)) * skeleton.Cost(m.Destination[len(m.Destination)-1]))
			if m.Size() > paper.SizeLimit*6/5 { // shrinking may yet save a little
				return m, false
			}
		}
	}
	return m, true
}

// pleated returns the square pleated down to the box from low to high, with the
// leftover strips along the sides away from the given corner of the box.
func pleated(low, high geom.Point, corner int) (paper.Mesh, bool) {
	size := high.Sub(low)
	if f := geom.Complex(size); real(f)*imag(f) < 1.0/300 || exact.Max(size.X, size.Y).Cmp(exact.Int(1)) > 0 {
		return paper.Mesh{}, false
	}
	box := geom.Rectangle(size)
	top := paper.Mesh{Source: box, Facets: [][]int{{0, 1, 2, 3}}, Destination: fromCorner(box, low, high, corner)}
	return top.MirrorOut(size), true
}

// flat returns the square laid over the box, with one corner on the box's.
func flat(low, high geom.Point, corner int) paper.Mesh {
	m := paper.Square()
	m.Destination = fromCorner(m.Source, low, high, corner)
	return m
}

func fromCorner(points []geom.Point, low, high geom.Point, corner int) []geom.Point {
	laid := make([]geom.Point, len(points))
	for i, p := range points {
		laid[i] = low.Add(p)
		if corner&1 != 0 {
			laid[i].X = high.X.Sub(p.X)
		}
		if corner&2 != 0 {
			laid[i].Y = high.Y.Sub(p.Y)
		}
	}
	return laid
}

// smallest wraps a polygon whose box fits the square, in several ways, and returns
// the one that is shortest after the motion back.
func smallest(polygon geom.Ring, back geom.Isometry, meter *budget.Meter) (best paper.Mesh, found bool) {
	low, high := geom.Bounds(polygon)
	if size, one := high.Sub(low), exact.Int(1); size.X.Cmp(one) > 0 || size.Y.Cmp(one) > 0 {
		return best, false
	}
	bestSize := paper.SizeLimit + 1
	try := func(m paper.Mesh) {
		if m, ok := around(m, polygon, meter); ok {
			meter.Add(budget.Work(len(m.Source)) * (shrinkWork + skeleton.Cost(back.Turn)))
			m = m.Moved(back).Shrink()
			if m.Size() < bestSize {
				best, bestSize, found = m, m.Size(), true
			}
		}
	}
	for corner := range 4 {
		if m, ok := pleated(low, high, corner); ok && meter.Spend(budget.Work(pleatWork*len(m.Source))) {
			try(m)
		}
		try(flat(low, high, corner))
	}
	return best, found
}

// shortVectors lists the directions (x, y) with 0 ≤ y < x ≤ limit, the shortest
// first. Twice their angles are the rational turns of less than a right angle.
func shortVectors(limit int64) []geom.Point {
	vectors := []geom.Point{geom.Pt(1, 0)}
	for x := int64(2); x <= limit; x++ {
		for y := int64(1); y < x; y++ {
			if exact.Frac(y, x).Big().Num().Int64() == y {
				vectors = append(vectors, geom.Pt(x, y))
			}
		}
	}
	return vectors
}

// turned returns the polygon in the axes of a square that is turned by the unit vector.
func turned(polygon []complex128, unit complex128) []complex128 {
	out := make([]complex128, len(polygon))
	for i, p := range polygon {
		out[i] = p * cmplx.Conj(unit)
	}
	return out
}

func extent(polygon []complex128) complex128 {
	low, high := planar.Bounds(polygon)
	return high - low
}
