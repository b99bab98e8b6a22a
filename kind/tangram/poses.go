package tangram

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/internal/planar"
)

// group is the pieces of one shape.
type group struct {
	pieces []int
	left   int
	shape  polygon
	parts  []polygon
	poses  []pose
}

// pose is a shape with one corner at the origin, and the edge after it along the x axis.
type pose struct {
	outline polygon
	parts   []polygon
	angle   measure
}

func newGroup(shape polygon) group {
	g := group{shape: shape, parts: convexParts(shape)}
	for _, flip := range []bool{false, true} {
		p := placement{flip: flip}.apply(shape)
		for i := range p {
			turn := cmplx.Conj(unit(p.at(i+1) - p[i]))
			outline := slices.Concat(p[i:], p[:i]).moved(turn, -p[i]*turn)
			isSame := func(o pose) bool { return agree(o.outline, outline, tolerance/20) }
			if p.angle(i) > math.Pi || slices.ContainsFunc(g.poses, isSame) {
				continue
			}
			posed := pose{outline: outline, angle: measure{value: p.angle(i), error: angleError(p, i)}}
			for _, part := range g.parts {
				posed.parts = append(posed.parts, placement{flip: flip}.apply(part).moved(turn, -p[i]*turn))
			}
			g.poses = append(g.poses, posed)
		}
	}
	return g
}

func unit(v complex128) complex128 { return planar.Scale(v, 1/planar.Abs(v)) }

func (p polygon) moved(turn, shift complex128) polygon {
	out := make(polygon, len(p))
	for i, v := range p {
		out[i] = v*turn + shift
	}
	return out
}

func agree(p, q polygon, within float64) bool {
	return slices.EqualFunc(p, q, func(a, b complex128) bool { return planar.Abs(a-b) <= within })
}

// fit returns the placement that lays a piece on a polygon, by least squares.
func fit(piece, target polygon, within float64) (placement, bool) {
	mismatch := math.Abs(planar.Perimeter(piece) - planar.Perimeter(target))
	if len(piece) != len(target) || mismatch > 2*within*float64(len(piece)) {
		return placement{}, false
	}
	for _, flip := range []bool{false, true} {
		p := placement{flip: flip}.apply(piece)
		from, to := p.middle(), target.middle()
		for start := range target {
			var turn complex128
			for i, v := range p {
				turn += (target.at(start+i) - to) * cmplx.Conj(v-from)
			}
			turn = unit(turn)
			if agree(p.moved(turn, to-from*turn), slices.Concat(target[start:], target[:start]), within) {
				return placement{flip, -cmplx.Phase(turn), to - from*turn}, true
			}
		}
	}
	return placement{}, false
}

func (p polygon) middle() (sum complex128) {
	for _, v := range p {
		sum += v
	}
	return planar.Scale(sum, 1/float64(len(p)))
}
