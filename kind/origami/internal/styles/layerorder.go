package styles

import (
	"cmp"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// Step is one fold of a History, with the order of the layers followed.
type Step struct {
	Line fold.Segment
	// From is the vertex that the fold takes to To.
	From, To fold.Point
	// After lists its facets from the bottom layer up, and Moved tells which of them the fold moved.
	After fold.Solution
	Moved []bool
	// IsUnder says that the flap went below the rest, and IsTrapped that it had paper on both sides.
	IsUnder, IsTrapped bool
	// IsByHand says that no flap so far was trapped, so that the order of the layers is true.
	IsByHand bool
}

// piece is a facet after a fold, and where it was before.
type piece struct {
	facet []int
	// ring is its place before the fold, counterclockwise, and layer the facet that it was part of.
	ring  geom.Ring
	layer int
}

// next lays the flap over the rest if nothing lies on it, or else under the rest if nothing lies below it.
func (s Step) next(after fold.Solution, line fold.Segment, from fold.Point) Step {
	mirror := geom.Reflection(line.A, line.B)
	flap, rest := s.cut(after, mirror)
	isCovered, isCovering := false, false
	for _, p := range flap {
		for _, q := range rest {
			if geom.InteriorsMeet(p.ring, q.ring) {
				isCovered = isCovered || q.layer > p.layer
				isCovering = isCovering || q.layer < p.layer
			}
		}
	}
	next := Step{Line: line, From: from, To: mirror.Apply(from), After: after}
	next.IsUnder, next.IsTrapped = isCovered && !isCovering, isCovered && isCovering
	next.IsByHand = s.IsByHand && !next.IsTrapped
	next.After.Facets = nil
	slices.Reverse(flap) // it lands upside down
	if next.IsUnder {
		next.lay(flap, true)
		next.lay(rest, false)
	} else {
		next.lay(rest, false)
		next.lay(flap, true)
	}
	return next
}

func (s *Step) lay(pieces []piece, moved bool) {
	for _, p := range pieces {
		s.After.Facets = append(s.After.Facets, p.facet)
		s.Moved = append(s.Moved, moved)
	}
}

// cut parts the facets after a fold into those that moved and the rest, each from the bottom up.
func (s Step) cut(after fold.Solution, mirror geom.Isometry) (flap, rest []piece) {
	before := s.After
	hasMoved := func(v int) bool { return v < len(before.Source) && !before.Destination[v].Equal(after.Destination[v]) }
	olds := make([][]complex128, len(before.Facets))
	for f, facet := range before.Facets {
		olds[f] = geom.Floats(geom.Pick(before.Source, facet))
	}
	for _, facet := range after.Facets {
		inside := planar.Middle(geom.Floats(geom.Pick(after.Source, facet)))
		wasPartOf := func(old []complex128) bool { return planar.Contains(old, inside) }
		p := piece{facet, geom.Pick(after.Destination, facet), slices.IndexFunc(olds, wasPartOf)}
		side := &rest
		if slices.ContainsFunc(facet, hasMoved) {
			side, p.ring = &flap, mirror.ApplyAll(p.ring)
		}
		if geom.Direction(p.ring) < 0 {
			slices.Reverse(p.ring)
		}
		*side = append(*side, p)
	}
	byLayer := func(p, q piece) int { return cmp.Compare(p.layer, q.layer) }
	slices.SortFunc(flap, byLayer)
	slices.SortFunc(rest, byLayer)
	return flap, rest
}

// HasNarrowFacet reports whether a facet is under 5 mm wide on a sheet of 18 cm. All must be convex.
func HasNarrowFacet(s fold.Solution) bool {
	const widthsAcross = 180 / 5
	leastSquared := fold.NewRat(1, widthsAcross*widthsAcross)
	for _, facet := range s.Facets {
		ring := geom.Pick(s.Source, facet)
		// A convex polygon is narrowest across one of its sides.
		for a, b := range geom.Sides(ring) {
			side := b.Sub(a)
			bound := leastSquared.Mul(geom.Dot(side, side))
			isFar := func(p fold.Point) bool {
				height := geom.Cross(side, p.Sub(a))
				return height.Mul(height).Cmp(bound) >= 0
			}
			if !slices.ContainsFunc(ring, isFar) {
				return true
			}
		}
	}
	return false
}
