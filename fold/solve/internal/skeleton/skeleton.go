// Package skeleton splits a problem's skeleton at its crossings, exactly, and gives
// the result in the floats and residues that the searches run on.
package skeleton

import (
	"math"
	"math/cmplx"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// maxCrossings is many times what a solution of 5,000 bytes gives in practice.
const maxCrossings = 50_000

// Skeleton is the plane graph of a problem. It does not change once made.
type Skeleton struct {
	*geom.Arrangement
	Arithmetic
	// Places has each vertex less the silhouette's first, which keeps floats in range.
	Places []FastPoint
	// Lines describes each run.
	Lines []Line
	// Outline is the silhouette, shifted like Places.
	Outline [][]complex128
	// Area is the silhouette's.
	Area float64
	// Cost is about the work of one exact operation on two points.
	Cost budget.Work
}

// Line is the direction of a run.
type Line struct {
	Unit  complex128
	Angle float64
	// Spin is Unit squared: the turn of the reflection in the line. Unlike Unit,
	// it is always rational.
	Spin FastPoint
	// Rational says that lengths along the line are, so it may carry the paper's border.
	Rational bool
	level    FastPoint
}

// New returns nil if the problem is wider than folded paper can be, has too many
// crossings, or the meter runs over first.
//
// It costs one exact arrangement of the segments: see geom.Arrange.
func New(p fold.Problem, meter *budget.Meter) *Skeleton {
	low, high := geom.Bounds(p.Silhouette...)
	if size := geom.Complex(high.Sub(low)); max(real(size), imag(size)) > 1.5 {
		return nil
	}
	s := &Skeleton{}
	origin := p.Silhouette[0][0]
	var strokes []geom.Stroke
	for _, ring := range p.Silhouette {
		strokes = geom.Outline(strokes, ring, geom.Winding{1})
		outline := make([]complex128, len(ring))
		for i, v := range ring {
			outline[i] = geom.Complex(v.Sub(origin))
		}
		s.Outline, s.Area = append(s.Outline, outline), s.Area+planar.Area(outline)
	}
	for _, segment := range p.Skeleton {
		strokes = append(strokes, geom.Stroke{A: segment.A, B: segment.B})
	}
	for _, stroke := range strokes {
		s.Cost += Cost(stroke.A)
	}
	meter.Add(s.Cost)
	s.Cost /= budget.Work(len(strokes))
	crossings := 0
	s.Arrangement = geom.Arrange(strokes, func(at geom.Point) bool {
		crossings++
		return meter.Spend(2*Cost(at)) && crossings <= maxCrossings
	})
	if s.Arrangement == nil {
		return nil
	}
	for _, field := range exact.Fields() {
		s.Arithmetic = (Arithmetic{field})
		if s.convertPoints(origin, meter) {
			return s
		}
	}
	return nil
}

// Cost estimates the work of an exact product of two points like p. The formulas are fitted
// to timings: short numbers stay in machine words, and for longer ones math/big allocates,
// and takes quadratic time to reduce. Other exact steps are charged as multiples of it.
func Cost(p geom.Point) budget.Work {
	bits := budget.Work(geom.Bits(p))
	if bits < 24 {
		return 300 + 30*bits
	}
	return 1500 + 35*bits + bits*bits/40
}

func (s *Skeleton) convertPoints(origin geom.Point, meter *budget.Meter) bool {
	s.Places, s.Lines = make([]FastPoint, len(s.Points)), make([]Line, len(s.Runs))
	for v, p := range s.Points {
		var ok bool
		s.Places[v], ok = s.FastPoint(p.Sub(origin))
		if !ok || !meter.Spend(pointWork+Cost(p)/2) {
			return false
		}
	}
	for i, run := range s.Runs {
		d := run.B.Sub(run.A)
		// Dividing by the longer coordinate keeps a tiny run's direction from underflowing.
		along := geom.Point{X: exact.Int(1)}
		if exact.Abs(d.Y).Cmp(d.X) > 0 {
			along = geom.Point{X: d.X.Div(exact.Abs(d.Y)), Y: exact.Int(int64(d.Y.Sign()))}
		} else {
			along.Y = d.Y.Div(d.X)
		}
		shadow, ok := s.FastPoint(along)
		if !ok || !meter.Spend(lineWork+Cost(d)) {
			return false
		}
		unit := planar.Scale(shadow.Float, 1/planar.Abs(shadow.Float))
		square := s.Times(shadow, shadow).Mod
		scale := s.Inverse(s.Times(shadow, s.Conj(shadow)).Mod.X)
		spin := FastPoint{unit * unit, Residues{s.Mul(square.X, scale), s.Mul(square.Y, scale)}}
		line := Line{Unit: unit, Angle: cmplx.Phase(unit), Spin: spin}
		if length, rational := exact.Sqrt(geom.Dot(along, along)); rational {
			shrink, _ := s.FastPoint(geom.Point{X: exact.Int(1).Div(length)}) // its residue squared is scale
			line.Rational, line.level = true, s.Times(s.Conj(shadow), shrink)
		}
		s.Lines[i] = line
	}
	return true
}

// Inside reports whether the silhouette lies on the left of half h.
func (s *Skeleton) Inside(h int) bool { return geom.First(s.Halves[h].Left) }

// Heading returns the unit vector and the angle of half h.
func (s *Skeleton) Heading(h int) (complex128, float64) {
	line := &s.Lines[s.Halves[h].Run]
	if h%2 == 1 {
		return -line.Unit, line.Angle + math.Pi
	}
	return line.Unit, line.Angle
}

// ExactSpin returns the exact Spin of the line of half h.
func (s *Skeleton) ExactSpin(h int) geom.Point {
	run := s.Runs[s.Halves[h].Run]
	return geom.Rotation(run.B.Sub(run.A)).Turn
}

// Level returns the turn that lays half h, of rational length, along the x axis.
func (s *Skeleton) Level(h int) FastPoint {
	turn := s.Lines[s.Halves[h].Run].level
	if h%2 == 1 {
		return s.Minus(FastPoint{}, turn)
	}
	return turn
}

// ExactLevel returns the exact turn that Level stands for.
func (s *Skeleton) ExactLevel(h int) geom.Point {
	d := s.Points[s.To(h)].Sub(s.Points[s.Halves[h].From])
	length, _ := exact.Sqrt(geom.Dot(d, d))
	return geom.Conj(d).Scale(exact.Int(1).Div(length))
}

// StraightOn returns the half that leaves h's vertex in the opposite direction, or -1.
func (s *Skeleton) StraightOn(h int) int {
	back := h - 1
	if h%2 == 1 {
		back = h + 1
	}
	if back < 0 || back >= len(s.Halves) || s.Halves[back].Run != s.Halves[h].Run {
		return -1
	}
	return back
}
