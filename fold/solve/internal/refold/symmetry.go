package refold

import (
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// symmetry is one of the skeleton's, in the floats of a target. A search that assumes it starts only from
// squares that have it too, and makes each fold together with its images.
type symmetry struct {
	exact       geom.Isometry
	turn, shift complex128
}

func (t *target) newSymmetry(y geom.Isometry) *symmetry {
	return &symmetry{y, geom.Complex(y.Turn), t.float(y.Apply(t.corners[0]))}
}

func (y *symmetry) ofVector(d complex128) complex128 {
	if y.exact.Mirror {
		d = cmplx.Conj(d)
	}
	return y.turn * d
}

func (y *symmetry) ofPoint(p complex128) complex128 { return y.ofVector(p) + y.shift }

func isNear(p, q complex128) bool { return planar.Dot(p-q, p-q) < 100*slack*slack }

// keeps reports whether the symmetry takes a start's square onto itself.
func (y *symmetry) keeps(s *start) bool {
	corners := s.corners()
	return !slices.ContainsFunc(corners, func(corner complex128) bool {
		return !slices.ContainsFunc(corners, func(other complex128) bool { return isNear(y.ofPoint(corner), other) })
	})
}

// symmetricStarts adds to the usual starts those that the symmetry places, though all their corners and
// sides may have been folded away. It keeps the ones that have the symmetry.
func (t *target) symmetricStarts(y *symmetry, meter *budget.Meter) []*start {
	starts := t.starts()
	for _, l := range t.lines {
		if !t.Lines[l.run].Rational {
			continue
		}
		run := t.Runs[l.run]
		length, _ := exact.Sqrt(geom.Distance2(run.A, run.B))
		side := run.B.Sub(run.A).Scale(exact.Int(1).Div(length))
		toCorner := side.Add(geom.Perp(side)).Scale(exact.Frac(-1, 2))
		meter.Add(8 * t.Cost)
		for _, middle := range middlesOf(y.exact, run.A, side) {
			pose := geom.Isometry{Turn: side, Shift: middle.Add(toCorner)}
			starts = append(starts, &start{corner: t.float(pose.Shift), side: geom.Complex(side), pose: &pose})
		}
	}
	isSeen := map[[4]int64]bool{}
	return slices.DeleteFunc(starts, func(s *start) bool {
		wasSeen := isSeen[s.square()]
		isSeen[s.square()] = true
		return wasSeen || !y.keeps(s)
	})
}

// middlesOf lists places for the middle of a symmetric square with a side in the given direction: the centre of
// a turn, or the points of a mirror's axis from which that side lies on the line through the given point.
func middlesOf(y geom.Isometry, through, side geom.Point) (middles []geom.Point) {
	half := exact.Frac(1, 2)
	if !y.Mirror {
		return []geom.Point{geom.Over(y.Shift, geom.Pt(1, 0).Sub(y.Turn))}
	}
	toAxis := func(p geom.Point) geom.Point { return geom.Lerp(p, y.Apply(p), half) }
	for _, away := range []exact.Rat{half, half.Neg()} {
		p := through.Add(geom.Perp(side).Scale(away))
		q := p.Add(side)
		switch a, b := toAxis(p), toAxis(q); {
		case a.Equal(b):
			middles = append(middles, a)
		case geom.Cross(b.Sub(a), side).Sign() != 0:
			middles = append(middles, geom.Meet(p, q, a, b))
		}
	}
	return middles
}

// withImages makes the images of the fold that led to a state. It returns nil if one cannot be made.
func (s *Search) withImages(p *paperState) *paperState {
	var moved []complex128 // places on the flat paper
	for v, at := range p.flat {
		if p.moved.has(vertex(v)) {
			moved = append(moved, at)
		}
	}
	first, l := p, p.line
	for p != nil {
		n := s.lineOf(s.symmetry.ofVector(l.unit), s.symmetry.ofPoint(l.at(0)))
		if n < 0 {
			return nil
		}
		l = &s.lines[n]
		var images vertexSet
		for i := range moved {
			moved[i] = s.symmetry.ofPoint(moved[i])
			v := slices.IndexFunc(p.flat, func(at complex128) bool { return isNear(at, moved[i]) })
			if v < 0 {
				return nil
			}
			images = images.or(only(vertex(v)))
		}
		s.meter.Add(budget.Work(len(moved) * len(p.flat)))
		if l == first.line && images == first.moved {
			return p
		}
		p = s.foldParts(p, l, images)
	}
	return nil
}

// foldParts folds the parts that hold some vertices. It returns nil unless all are off the line, and some part stays.
func (s *Search) foldParts(p *paperState, l *line, held vertexSet) *paperState {
	s.state, s.isWeighed = p, false
	if !s.cut(l) {
		return nil
	}
	var parts partSet
	for n := range s.partCount {
		if s.parts[n].vertices.meets(held) {
			parts |= 1 << n
		}
	}
	moved := s.verticesOf(parts)
	if parts == 1<<s.partCount-1 || moved.and(held) != held {
		return nil
	}
	s.meter.Add(budget.Work(foldWork * len(p.facets)))
	return p.fold(l, moved)
}
