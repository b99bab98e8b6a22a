package geom

import "github.com/stumper/stumper/internal/exact"

// Orient returns 1 if c lies left of the line from a to b, -1 if right, 0 if on it.
//
//	Orient(a, b, c) == Orient(b, c, a) == -Orient(b, a, c)
//	Orient(a, a, c) == 0
func Orient(a, b, c Point) int { return Turn(a, b, a, c) }

// Turn returns the sign of the cross product of b-a and d-c.
func Turn(a, b, c, d Point) int {
	return exact.DetSign(&exact.Diff{b.X, a.X}, &exact.Diff{d.Y, c.Y}, &exact.Diff{b.Y, a.Y}, &exact.Diff{d.X, c.X})
}

// Between reports whether p lies on the segment ab and is neither of its ends.
func Between(a, p, b Point) bool {
	return Compare(a, p)*Compare(p, b) > 0 && Orient(a, b, p) == 0
}

// Crosses reports whether the segments ab and cd cross at a point inside both.
func Crosses(a, b, c, d Point) bool {
	return Orient(a, b, c)*Orient(a, b, d) < 0 && Orient(c, d, a)*Orient(c, d, b) < 0
}

// Meet returns the point common to the lines ab and cd, which must not be parallel.
func Meet(a, b, c, d Point) Point {
	u, v := b.Sub(a), d.Sub(c)
	return a.Add(u.Scale(Cross(c.Sub(a), v).Div(Cross(u, v))))
}
