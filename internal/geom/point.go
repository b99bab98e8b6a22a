// Package geom is exact plane geometry over the rationals.
package geom

import (
	"github.com/stumper/stumper/internal/exact"
)

// Point is a point of the plane, or a vector.
type Point struct{ X, Y exact.Rat }

// Segment is the straight line between two points.
type Segment struct{ A, B Point }

// Pt returns the point with whole coordinates x and y.
func Pt(x, y int64) Point { return Point{exact.Int(x), exact.Int(y)} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X.Add(q.X), p.Y.Add(q.Y)} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X.Sub(q.X), p.Y.Sub(q.Y)} }

// Scale returns k times p.
func (p Point) Scale(k exact.Rat) Point { return Point{p.X.Mul(k), p.Y.Mul(k)} }

// Equal reports whether p and q are the same point.
func (p Point) Equal(q Point) bool { return p.X.Equal(q.X) && p.Y.Equal(q.Y) }

// String writes p as x,y.
func (p Point) String() string { return string(AppendPoint(nil, p)) }

// AppendPoint appends the text of p to buf.
func AppendPoint(buf []byte, p Point) []byte {
	return exact.Append(append(exact.Append(buf, p.X), ','), p.Y)
}

// TextLen returns the length of p.String().
func TextLen(p Point) int { return exact.TextLen(p.X) + 1 + exact.TextLen(p.Y) }

// Bits returns the length of the longest integer in p.
func Bits(p Point) int { return max(exact.Bits(p.X), exact.Bits(p.Y)) }

// Compare orders points by x, then by y. Along a line, that is their order on it.
func Compare(p, q Point) int {
	if c := p.X.Cmp(q.X); c != 0 {
		return c
	}
	return p.Y.Cmp(q.Y)
}

// CompareSegments orders segments by their first points, then by their second.
func CompareSegments(s, t Segment) int {
	if c := Compare(s.A, t.A); c != 0 {
		return c
	}
	return Compare(s.B, t.B)
}

// Dot returns the dot product.
func Dot(p, q Point) exact.Rat { return p.X.Mul(q.X).Add(p.Y.Mul(q.Y)) }

// Cross returns the cross product.
func Cross(p, q Point) exact.Rat { return p.X.Mul(q.Y).Sub(p.Y.Mul(q.X)) }

// Perp returns p turned a quarter counterclockwise.
func Perp(p Point) Point { return Point{p.Y.Neg(), p.X} }

// Distance2 returns the square of the distance between p and q.
func Distance2(p, q Point) exact.Rat {
	d := p.Sub(q)
	return Dot(d, d)
}

// Lerp returns the point that lies the share t of the way from p to q.
func Lerp(p, q Point, t exact.Rat) Point { return p.Add(q.Sub(p).Scale(t)) }

// Complex returns p in floats, for guiding a search or drawing.
func Complex(p Point) complex128 { return complex(p.X.Float64(), p.Y.Float64()) }

// PointSet numbers distinct points in the order of their first appearance.
type PointSet struct {
	Points []Point
	index  map[uint64]int
}

// Find returns the number of p, and whether it is in the set.
func (s *PointSet) Find(p Point) (int, bool) {
	for key := exact.Mix(exact.Hash(p.X), exact.Hash(p.Y)); ; key++ {
		if i, taken := s.index[key]; !taken || s.Points[i].Equal(p) {
			return i, taken
		}
	}
}

// Add returns the number of p, and whether p is new.
func (s *PointSet) Add(p Point) (int, bool) {
	if s.index == nil {
		s.index = make(map[uint64]int, 32)
	}
	for key := exact.Mix(exact.Hash(p.X), exact.Hash(p.Y)); ; key++ {
		i, taken := s.index[key]
		if !taken {
			s.index[key] = len(s.Points)
			s.Points = append(s.Points, p)
			return len(s.Points) - 1, true
		}
		if s.Points[i].Equal(p) {
			return i, false
		}
	}
}
