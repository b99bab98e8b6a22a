// Package planar is plane geometry in floats, with points as complex numbers. It
// guides searches, measures features and draws. No verdict on origami rests on it.
package planar

import "math"

// Cross returns the cross product.
func Cross(a, b complex128) float64 { return real(a)*imag(b) - imag(a)*real(b) }

// Dot returns the dot product.
func Dot(a, b complex128) float64 { return real(a)*real(b) + imag(a)*imag(b) }

// Abs returns the length of a, which must be far from overflowing when squared.
func Abs(a complex128) float64 { return math.Sqrt(Dot(a, a)) }

// Scale returns k times a.
func Scale(a complex128, k float64) complex128 { return complex(real(a)*k, imag(a)*k) }

// Area returns the area of a polygon: positive if it runs counterclockwise.
func Area(polygon []complex128) float64 {
	twice := 0.0
	for i := 2; i < len(polygon); i++ {
		twice += Cross(polygon[i-1]-polygon[0], polygon[i]-polygon[0])
	}
	return twice / 2
}

// Perimeter returns the length of a polygon's boundary.
func Perimeter(polygon []complex128) float64 {
	length := 0.0
	for i, p := range polygon {
		length += Abs(polygon[(i+1)%len(polygon)] - p)
	}
	return length
}

// Clip returns the part of a polygon that lies left of the line from a to b. A
// concave polygon may come back with edges along the line, but with the right area.
func Clip(polygon []complex128, a, b complex128) []complex128 {
	kept := make([]complex128, 0, len(polygon)+2)
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		sp, sq := Cross(b-a, p-a), Cross(b-a, q-a)
		if sp >= 0 {
			kept = append(kept, p)
		}
		if sp*sq < 0 {
			kept = append(kept, p+Scale(q-p, sp/(sp-sq)))
		}
	}
	return kept
}

// Intersect returns the part of a polygon inside a counterclockwise convex one.
func Intersect(polygon, convex []complex128) []complex128 {
	for i, a := range convex {
		polygon = Clip(polygon, a, convex[(i+1)%len(convex)])
	}
	return polygon
}

// Contains reports whether p is inside the polygon.
func Contains(polygon []complex128, p complex128) bool {
	inside := false
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (imag(a) > imag(p)) != (imag(b) > imag(p)) && (Cross(b-a, p-a) > 0) == (imag(b) > imag(a)) {
			inside = !inside
		}
	}
	return inside
}

// Distance returns how far p is from the segment ab.
func Distance(p, a, b complex128) float64 {
	if a == b {
		return Abs(p - a)
	}
	t := min(max(Dot(p-a, b-a)/Dot(b-a, b-a), 0), 1)
	return Abs(p - a - Scale(b-a, t))
}

// Crosses reports whether segments ab and cd cross, with every end more than
// margin away from the other's line.
func Crosses(a, b, c, d complex128, margin float64) bool {
	apart := func(p, q, r, s complex128) bool {
		u, v := Cross(q-p, r-p), Cross(q-p, s-p)
		return u*v < 0 && min(u*u, v*v) > margin*margin*Dot(q-p, q-p)
	}
	return apart(a, b, c, d) && apart(c, d, a, b)
}

// Bounds returns the lower left and upper right corners of the box around the polygons.
func Bounds(polygons ...[]complex128) (low, high complex128) {
	left := math.Inf(1)
	bottom := math.Inf(1)
	right := math.Inf(-1)
	top := math.Inf(-1)
	for _, polygon := range polygons {
		for _, p := range polygon {
			left, right = min(left, real(p)), max(right, real(p))
			bottom, top = min(bottom, imag(p)), max(top, imag(p))
		}
	}
	return complex(left, bottom), complex(right, top)
}

// Middle returns the mean of a ring's vertices, which lies inside it if it is convex.
func Middle(ring []complex128) complex128 {
	var sum complex128
	for _, p := range ring {
		sum += p
	}
	return Scale(sum, 1/float64(len(ring)))
}

// Turned returns copies of the polygons, multiplied by a number.
func Turned(polygons [][]complex128, by complex128) [][]complex128 {
	turned := make([][]complex128, len(polygons))
	for i, polygon := range polygons {
		for _, p := range polygon {
			turned[i] = append(turned[i], p*by)
		}
	}
	return turned
}
