package origami

import (
	"math"
	"slices"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// finest is the least width of a detail, as a share of the picture: 7 pixels of a preview.
const finest = 0.015

// legible reports whether a preview shows all of a silhouette: no vertex comes
// near an edge without touching it, and some dent or hole is plain to see, if it has any.
func legible(silhouette []geom.Ring) bool {
	frame := geom.FrameOf(silhouette...)
	var edges [][2]complex128
	for _, ring := range silhouette {
		for a, b := range geom.Sides(frame.MapRing(ring)) {
			edges = append(edges, [2]complex128{a, b})
		}
	}
	hull, deepest := frame.MapRing(geom.Hull(silhouette...)), 0.0
	for _, at := range edges {
		if slices.ContainsFunc(edges, func(e [2]complex128) bool {
			d := planar.Distance(at[0], e[0], e[1])
			return 1e-12 < d && d < finest
		}) {
			return false
		}
		depth := math.Inf(1)
		for a, b := range geom.Sides(hull) {
			depth = min(depth, planar.Distance(at[0], a, b))
		}
		deepest = max(deepest, depth)
	}
	return deepest >= 3*finest || geom.Convex(silhouette)
}
