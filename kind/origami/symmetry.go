package origami

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// anySymmetry asks for each of symmetriesInTurn.
const anySymmetry kind.Symmetry = "any"

func symmetriesInTurn() []kind.Symmetry {
	return []kind.Symmetry{kind.Mirror, kind.HalfTurn, kind.QuarterTurn, kind.NoSymmetry}
}

// symmetryFor returns the symmetry that a slot's puzzle must have, or "" if it may have any or none.
func (k origami) symmetryFor(b kind.Brief) kind.Symmetry {
	switch {
	case k.symmetry == anySymmetry:
		return symmetriesInTurn()[max(b.Setting, 0)%len(symmetriesInTurn())]
	case k.symmetry == "" && b.IsRising:
		return risingSymmetry(b)
	}
	return k.symmetry
}

// risingSymmetry gives most slots of the default round a symmetry. The solver sees through that, so the
// slots that must take it longest have none.
func risingSymmetry(b kind.Brief) kind.Symmetry {
	if b.Level != kind.Medium {
		return kind.NoSymmetry
	}
	return []kind.Symmetry{kind.Mirror, kind.QuarterTurn, kind.Mirror, kind.HalfTurn}[max(b.Niche, 0)%4]
}

// paperSymmetry returns the symmetry of the square that folds to that of a slot. A mirror is the square's
// diagonal for one niche in three.
func (k origami) paperSymmetry(b kind.Brief) styles.Symmetry {
	switch k.symmetryFor(b) {
	case kind.Mirror:
		if max(b.Niche, 0)%3 == 2 {
			return styles.Diagonal
		}
		return styles.Mirror
	case kind.HalfTurn:
		return styles.Half
	case kind.QuarterTurn:
		return styles.Quarter
	}
	return styles.NoSymmetry
}

// symmetries are those that both the silhouette and the skeleton have.
func (p problem) symmetries() []geom.Isometry {
	segments := slices.Clone(p.Skeleton)
	for _, ring := range p.Silhouette {
		for a, b := range geom.Sides(geom.Corners(ring)) {
			segments = append(segments, geom.Segment{A: a, B: b})
		}
	}
	return geom.Symmetries(slices.DeleteFunc(segments, func(s geom.Segment) bool { return s.A.Equal(s.B) }))
}

// Symmetry implements kind.Symmetric.
func (p problem) Symmetry() kind.Symmetry {
	switch all := p.symmetries(); {
	case slices.ContainsFunc(all, geom.Isometry.IsQuarterTurn):
		return kind.QuarterTurn
	case slices.ContainsFunc(all, isMirror):
		return kind.Mirror
	case len(all) > 0:
		return kind.HalfTurn
	}
	return kind.NoSymmetry
}

func isMirror(m geom.Isometry) bool { return m.Mirror }

// Upright implements kind.Symmetric. A mirror that is upright already stays so, and any other gets its
// heavier end at the bottom.
func (p problem) Upright() complex128 {
	mirrors := slices.DeleteFunc(p.symmetries(), func(m geom.Isometry) bool { return !m.Mirror })
	isUpright := func(m geom.Isometry) bool { return m.Turn.Equal(geom.Pt(-1, 0)) }
	if len(mirrors) == 0 || slices.ContainsFunc(mirrors, isUpright) {
		return 1
	}
	axis := cmplx.Sqrt(geom.Complex(mirrors[0].Turn))
	turn := 1i / axis
	outline := planar.Turned(p.outline(), turn)
	if low, high := planar.Bounds(outline...); imag(centroid(outline)) > imag(low+high)/2 {
		return -turn
	}
	return turn
}

// outline returns the silhouette in floats, within the unit square.
func (p problem) outline() (rings [][]complex128) {
	frame := geom.FrameOf(p.Silhouette...)
	for _, ring := range p.Silhouette {
		rings = append(rings, frame.MapRing(ring))
	}
	return rings
}

func centroid(rings [][]complex128) complex128 {
	var sum complex128
	area := 0.0
	for _, ring := range rings {
		for a, b := range geom.Sides(ring) {
			sum += planar.Scale(a+b, planar.Cross(a, b))
			area += planar.Cross(a, b)
		}
	}
	return planar.Scale(sum, 1/(3*area))
}

// plainness charges for what makes a picture dull, and is zero for one that has none of it:
//
//   - a few long sides, which leave all the detail in one corner;
//   - dents that are few, or shallow;
//   - a thin shape, which leaves most of its picture empty;
//   - no hole, if one is wanted.
func (p problem) plainness(features kind.Numbers, wantsHole bool) float64 {
	const enoughSides, enoughDents, enoughDeficit, enoughFill, holeCharge = 13, 4, 0.14, 0.4, 1.5
	outline := p.outline()
	middle := centroid(outline)
	var perimeter, squares, area, radius float64
	for _, ring := range outline {
		area += planar.Area(ring)
		for a, b := range geom.Sides(ring) {
			perimeter += planar.Abs(b - a)
			squares += planar.Dot(b-a, b-a)
			radius = max(radius, planar.Abs(a-middle))
		}
	}
	shortfall := func(value, enough float64) float64 { return max(1-value/enough, 0) }
	// For sides of one length, this is their number. It is less where a few are much longer than the rest.
	sides := perimeter * perimeter / squares
	charge := 5*shortfall(sides, enoughSides) + 2*shortfall(features["reflex_vertices"], enoughDents) +
		2*shortfall(features["hull_deficit"], enoughDeficit) + 4*shortfall(area/(math.Pi*radius*radius), enoughFill)
	if wantsHole && features["holes"] == 0 {
		charge += holeCharge
	}
	return charge
}
