package strip

import (
	"math"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

const (
	// A strip pays only on a lattice with from fewestCells to mostCells across the paper.
	fewestCells, mostCells = 10, 48
	// widest is the most mean width of an outline's strokes, in cells.
	widest = 2
)

// frameOf returns the coarsest lattice that has a corner at each of the silhouette's, and a line along each edge.
// It returns false if there is none with cells of a rational size, or the silhouette is not thin on it.
func frameOf(silhouette []geom.Ring) (lattice.Frame, bool) {
	var edges []geom.Point
	var offsets []geom.Point
	origin := geom.Corners(silhouette[0])[0]
	for _, ring := range silhouette {
		for a, b := range geom.Sides(geom.Corners(ring)) {
			edges, offsets = append(edges, b.Sub(a)), append(offsets, a.Sub(origin))
		}
	}
	side := edges[0]
	length, isRational := exact.Sqrt(geom.Dot(side, side))
	if !isRational {
		side = geom.Times(side, geom.Pt(1, 1))
		length, isRational = exact.Sqrt(geom.Dot(side, side))
	}
	if !isRational {
		return lattice.Frame{}, false
	}
	side = side.Scale(exact.Int(1).Div(length))
	var cell exact.Rat
	for i, e := range edges {
		e = geom.Over(e, side)
		offset := geom.Over(offsets[i], side)
		cell = exact.GCD(exact.GCD(cell, offset.X), offset.Y)
		isOnLine := e.X.Sign() == 0 || e.Y.Sign() == 0 || e.X.Mul(e.X).Cmp(e.Y.Mul(e.Y)) == 0
		if !isOnLine || cell.Sign() > 0 && cell.Float64()*mostCells < 1 {
			return lattice.Frame{}, false
		}
	}
	f := lattice.Frame{
		Origin: origin, Unit: side.Scale(cell.Div(exact.Int(2))), Axis: lattice.Point{X: 1}, Span: exact.Int(2).Div(cell),
	}
	return f, f.Across() >= fewestCells && meanWidth(f.Locate(silhouette)) <= widest
}

// meanWidth takes rings in half cells, and returns cells.
func meanWidth(rings []geom.Ring) float64 {
	var area, perimeter float64
	for _, ring := range rings {
		area += planar.Area(geom.Floats(ring))
		perimeter += planar.Perimeter(geom.Floats(ring))
	}
	return math.Abs(area) / perimeter
}
