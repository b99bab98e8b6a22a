package geom

import "github.com/stumper/stumper/internal/exact"

// Frame brings points into the range of floats. It shifts and scales exactly,
// and only then rounds, so that a shape 10^600 from the origin keeps its form.
type Frame struct {
	Origin Point
	// Side is the longer side of the box that the frame maps into the unit square.
	Side exact.Rat
}

// FrameOf returns the frame around the rings.
func FrameOf(rings ...Ring) Frame {
	low, high := Bounds(rings...)
	side := exact.Max(high.X.Sub(low.X), high.Y.Sub(low.Y))
	if side.Sign() == 0 {
		side = exact.Int(1)
	}
	return Frame{low, side}
}

// Map returns the place of p in the frame.
func (f Frame) Map(p Point) complex128 {
	d := p.Sub(f.Origin)
	if side := f.Side.Float64(); 1e-100 < side && side < 1e100 {
		return complex(d.X.Float64()/side, d.Y.Float64()/side)
	}
	return complex(d.X.Div(f.Side).Float64(), d.Y.Div(f.Side).Float64())
}

// MapRing returns the places of r's vertices in the frame.
func (f Frame) MapRing(r Ring) []complex128 {
	places := make([]complex128, len(r))
	for i, p := range r {
		places[i] = f.Map(p)
	}
	return places
}
