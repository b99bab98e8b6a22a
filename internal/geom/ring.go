package geom

import (
	"iter"
	"slices"

	"github.com/stumper/stumper/internal/exact"
)

// Ring is a closed polygon: its last vertex joins its first.
type Ring []Point

// Sides yields the ends of each edge of a closed polygon.
func Sides[Polygon ~[]V, V any](polygon Polygon) iter.Seq2[V, V] {
	return func(yield func(V, V) bool) {
		for i, v := range polygon {
			if !yield(v, polygon[(i+1)%len(polygon)]) {
				return
			}
		}
	}
}

// Pick returns the ring through the points with the given indices.
func Pick(points []Point, indices []int) Ring {
	ring := make(Ring, len(indices))
	for i, index := range indices {
		ring[i] = points[index]
	}
	return ring
}

// Corner returns the Orient of r at vertex i: 1 for a left turn.
func Corner(r Ring, i int) int {
	return Orient(r[(i+len(r)-1)%len(r)], r[i], r[(i+1)%len(r)])
}

// Direction returns 1 if the simple ring r runs counterclockwise, -1 if clockwise.
func Direction(r Ring) int { return Corner(r, least(r)) }

func least(r Ring) int {
	best := 0
	for i, p := range r {
		if Compare(p, r[best]) < 0 {
			best = i
		}
	}
	return best
}

// Corners returns r without the vertices that lie along a straight edge,
// starting from its least vertex.
func Corners(r Ring) Ring {
	var corners Ring
	start := least(r)
	for k := range r {
		if i := (start + k) % len(r); Corner(r, i) != 0 {
			corners = append(corners, r[i])
		}
	}
	return corners
}

// Convex reports whether a region without crossing rings is one convex polygon.
func Convex(rings []Ring) bool {
	if len(rings) != 1 {
		return false
	}
	for i := range rings[0] {
		if Corner(rings[0], i) < 0 {
			return false
		}
	}
	return true
}

// Hull returns the corners of the convex hull of the rings, counterclockwise.
func Hull(rings ...Ring) Ring {
	points := slices.Concat(rings...)
	slices.SortFunc(points, Compare)
	var hull Ring
	for range 2 {
		base := len(hull)
		for _, p := range points {
			for len(hull) >= base+2 && Orient(hull[len(hull)-2], hull[len(hull)-1], p) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

// Bounds returns the lower left and upper right corners of the box around the rings.
func Bounds(rings ...Ring) (low, high Point) {
	low, high = rings[0][0], rings[0][0]
	for _, ring := range rings {
		for _, p := range ring {
			low = Point{exact.Min(low.X, p.X), exact.Min(low.Y, p.Y)}
			high = Point{exact.Max(high.X, p.X), exact.Max(high.Y, p.Y)}
		}
	}
	return low, high
}

// Rectangle returns the counterclockwise ring from the origin to the far corner.
func Rectangle(far Point) Ring { return Ring{{}, {X: far.X}, far, {Y: far.Y}} }

// Covers reports whether a point is inside a convex ring or on its edge. The ring may run either way.
func Covers(r Ring, p Point) bool {
	isLeft, isRight := false, false
	for a, b := range Sides(r) {
		side := Orient(a, b, p)
		isLeft = isLeft || side > 0
		isRight = isRight || side < 0
	}
	return !isLeft || !isRight
}

// InteriorsMeet takes convex rings that run counterclockwise. The first may be a segment.
func InteriorsMeet(r, s Ring) bool { return !isPartedBy(r, s) && !isPartedBy(s, r) }

// isPartedBy reports whether some side of r has nothing of s on its left.
func isPartedBy(r, s Ring) bool {
	for a, b := range Sides(r) {
		if !slices.ContainsFunc(s, func(p Point) bool { return Orient(a, b, p) > 0 }) {
			return true
		}
	}
	return false
}

// Floats rounds each point of a ring.
func Floats(r Ring) []complex128 {
	rounded := make([]complex128, len(r))
	for i, p := range r {
		rounded[i] = Complex(p)
	}
	return rounded
}
