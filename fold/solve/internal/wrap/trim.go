package wrap

import (
	"slices"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// maxTrimSize is the size at which trimming gives up: shrinking never saves that much.
const maxTrimSize = 2 * paper.SizeLimit

// Permission says whether the flap with a point of the paper may be folded over the edge
// with a given index.
type Permission func(edge int, source geom.Point) bool

// Anywhere permits every fold.
func Anywhere(int, geom.Point) bool { return true }

// Trim goes round the edges, and folds to its left each flap that lies across one, until
// none does. It stops early if the mesh grows far too large, or the meter runs over.
func Trim(m paper.Mesh, edges []geom.Segment, may Permission, meter *budget.Meter) paper.Mesh {
	for i, clean := 0, 0; clean < len(edges); {
		e := edges[i]
		work := budget.Work(len(m.Source)) * skeleton.Cost(e.A)
		if !meter.Spend(work / 3) {
			break
		}
		flap, found := sticksOut(m, e, func(v int) bool { return may(i, m.Source[v]) })
		if !found {
			i, clean = (i+1)%len(edges), clean+1
			continue
		}
		if m.Size() > maxTrimSize {
			break
		}
		m, _ = m.Fold(paper.Fold{A: e.B, B: e.A, Flap: flap})
		meter.Add(work)
		clean = 0
	}
	return m
}

// sticksOut returns a vertex that may move, on the right of an edge, of a facet that lies across that edge.
func sticksOut(m paper.Mesh, e geom.Segment, mayMove func(vertex int) bool) (vertex int, found bool) {
	sides := make([]int, len(m.Destination))
	for v, p := range m.Destination {
		sides[v] = geom.Orient(e.A, e.B, p)
	}
	for _, facet := range m.Facets {
		if !slices.ContainsFunc(facet, func(v int) bool { return sides[v] > 0 }) {
			continue
		}
		beyond := slices.IndexFunc(facet, func(v int) bool { return sides[v] < 0 && mayMove(v) })
		if beyond >= 0 && !separated(geom.Pick(m.Destination, facet), e) {
			return facet[beyond], true
		}
	}
	return 0, false
}

// separated reports whether some side of a convex ring has all of a segment outside.
func separated(ring geom.Ring, s geom.Segment) bool {
	inward := geom.Direction(ring)
	for a, b := range geom.Sides(ring) {
		if geom.Orient(a, b, s.A) != inward && geom.Orient(a, b, s.B) != inward {
			return true
		}
	}
	return false
}
