package origami

import (
	"math"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
)

// finest is the least width of a detail, as a share of the picture: 7 pixels of a preview.
const finest = 0.015

// legible reports whether a preview shows all of a silhouette.
func legible(silhouette []geom.Ring) bool {
	why, _, _ := illegibility(silhouette)
	return why == ""
}

// illegibility finds a vertex that comes near an edge without touching it, or that no dent or hole is plain to
// see in a silhouette that has any. It returns the distance and the least allowed, as shares of the picture.
func illegibility(silhouette []geom.Ring) (why kind.Rejection, distance, least float64) {
	frame := geom.FrameOf(silhouette...)
	var edges [][2]complex128
	for _, ring := range silhouette {
		for a, b := range geom.Sides(frame.MapRing(ring)) {
			edges = append(edges, [2]complex128{a, b})
		}
	}
	hull, deepest := frame.MapRing(geom.Hull(silhouette...)), 0.0
	for _, at := range edges {
		for _, e := range edges {
			if d := planar.Distance(at[0], e[0], e[1]); 1e-12 < d && d < finest {
				return tooFine, d, finest
			}
		}
		depth := math.Inf(1)
		for a, b := range geom.Sides(hull) {
			depth = min(depth, planar.Distance(at[0], a, b))
		}
		deepest = max(deepest, depth)
	}
	if deepest < 3*finest && !geom.Convex(silhouette) {
		return tooShallow, deepest, 3 * finest
	}
	return "", 0, 0
}
