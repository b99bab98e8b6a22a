package lattice

import (
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// Frame places a lattice under the silhouette, and gives the paper's size on it.
type Frame struct {
	// Origin is an even corner, and Unit is half a cell's lower side.
	Origin, Unit geom.Point
	// Axis is the direction, on the lattice, of the paper's lower side. It is 1,0 if
	// Unit has a rational length. Otherwise the paper must lie askew, so that facets
	// turn by rational angles.
	Axis Point
	// Span is how much the dot product with Axis grows across the paper.
	Span exact.Rat
}

// Exact returns p in rationals.
func (p Point) Exact() geom.Point { return geom.Pt(int64(p.X), int64(p.Y)) }

// Place returns where a vertex of the lattice lies in the problem.
func (f Frame) Place(p Point) geom.Point { return f.Origin.Add(geom.Times(f.Unit, p.Exact())) }

// Locate returns where the rings of the problem lie on the lattice.
func (f Frame) Locate(rings []geom.Ring) []geom.Ring {
	scale := geom.Over(geom.Pt(1, 0), f.Unit)
	located := make([]geom.Ring, len(rings))
	for i, ring := range rings {
		for _, p := range geom.Corners(ring) {
			located[i] = append(located[i], geom.Times(p.Sub(f.Origin), scale))
		}
	}
	return located
}

// Aligned reports whether the paper's sides can lie along lines of the lattice.
func (f Frame) Aligned() bool { return f.Axis.X == 1 }

// Across returns about how many cells lie across the paper.
func (f Frame) Across() float64 { return f.Span.Float64() / (2 * planar.Abs(f.Axis.Complex())) }

// Sheet is the paper at one place of a lattice.
type Sheet struct {
	Frame
	// Low is the paper's origin, Along the axis.
	Low Point
}

// Source returns where a vertex of the lattice lies on the unit square.
func (s Sheet) Source(p Point) geom.Point {
	return p.Along(s.Axis).Sub(s.Low).Exact().Scale(exact.Int(1).Div(s.Span))
}

// At returns about where a point of the unit square lies on the lattice.
func (s Sheet) At(source complex128) complex128 {
	projected := source*complex(s.Span.Float64(), 0) + s.Low.Complex()
	return projected * s.Axis.Complex() / complex(float64(s.Axis.Dot(s.Axis)), 0)
}
