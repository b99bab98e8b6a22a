package foldfile

import (
	"errors"
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Floats only suggest the rationals. A pattern is taken if those fold flat exactly.

// snapping is how far a coordinate may move, and the largest denominator that it may get. Any number is
// near some fraction, so the two are tied: by chance, one in a hundred passes the first, and under half the last.
type snapping struct {
	noise       float64
	denominator int64
}

var snappings = []snapping{{1e-12, 100_000}, {1e-9, 5000}, {1e-7, 1000}, {1e-6, 600}, {1e-5, 180}, {loosest, 64}}

// snappings starts with the tightest, unless the file has few decimals. 0.3333 then means a third.
func (d *drawing) snappings() []snapping {
	isLong := func(p complex128) bool {
		const millionths, noise = 1e6, 1e-6
		x, y := real(p)*millionths, imag(p)*millionths
		return math.Abs(x-math.Round(x)) > noise || math.Abs(y-math.Round(y)) > noise
	}
	ordered := slices.Clone(snappings)
	if !slices.ContainsFunc(d.points, isLong) {
		slices.Reverse(ordered)
	}
	return ordered
}

// simplest returns the first convergent of x's continued fraction that is near enough.
//
// The cost is logarithmic in the denominator.
func (s snapping) simplest(x float64) (fold.Rat, bool) {
	x = min(max(x, 0), 1)
	numerators, denominators, rest := [2]int64{0, 1}, [2]int64{1, 0}, x
	for rest <= float64(s.denominator) {
		whole := int64(rest)
		numerators = [2]int64{numerators[1], whole*numerators[1] + numerators[0]}
		denominators = [2]int64{denominators[1], whole*denominators[1] + denominators[0]}
		if denominators[1] > s.denominator {
			break
		}
		if math.Abs(float64(numerators[1])/float64(denominators[1])-x) <= s.noise {
			return exact.Frac(numerators[1], denominators[1]), true
		}
		rest = 1 / (rest - float64(whole))
	}
	return fold.Rat{}, false
}

// snapped returns the creases as segments, unless some vertex has no rationals.
func (d *drawing) snapped(s snapping) (segments []geom.Segment, ok bool) {
	for _, c := range d.creases {
		var ends [2]geom.Point
		for i, v := range c.ends {
			x, hasX := s.simplest(real(d.points[v]))
			y, hasY := s.simplest(imag(d.points[v]))
			if !hasX || !hasY {
				return nil, false
			}
			ends[i] = geom.Point{X: x, Y: y}
		}
		segments = append(segments, geom.Segment{A: ends[0], B: ends[1]})
	}
	return segments, true
}

// mostBits are those of the longest number in a valid solution.
const mostBits = 20_000

// given returns the creases by the file's own rationals, unless an editor has moved a vertex since.
func (d *drawing) given() (segments []geom.Segment, ok bool) {
	const noise = 1e-12
	isStale := func(written [2]fold.Rat, drawn complex128) bool {
		p := geom.Point{X: written[0], Y: written[1]}
		isInside := exact.Min(p.X, p.Y).Sign() >= 0 && exact.Max(p.X, p.Y).Cmp(exact.Int(1)) <= 0
		return !isInside || geom.Bits(p) > mostBits || cmplx.Abs(geom.Complex(p)-drawn) > noise
	}
	if !slices.EqualFunc(d.exact, d.points, func(w [2]fold.Rat, p complex128) bool { return !isStale(w, p) }) {
		return nil, false
	}
	at := func(v int) geom.Point { return geom.Point{X: d.exact[v][0], Y: d.exact[v][1]} }
	for _, c := range d.creases {
		segments = append(segments, geom.Segment{A: at(c.ends[0]), B: at(c.ends[1])})
	}
	return segments, true
}

// putBack moves a folding to where the file says that it lay, unless its creases have been changed since.
func (d *drawing) putBack(s fold.Solution) fold.Solution {
	if len(d.folded) != len(d.exact) || len(s.Source) == 0 {
		return s
	}
	var written geom.PointSet
	var places []geom.Point
	for v, p := range d.exact {
		if _, isNew := written.Add(geom.Point{X: p[0], Y: p[1]}); isNew {
			places = append(places, geom.Point{X: d.folded[v][0], Y: d.folded[v][1]})
		}
	}
	moved := fold.Solution{Source: s.Source, Facets: s.Facets}
	for _, p := range s.Source {
		v, isNew := written.Add(p)
		if isNew || geom.Bits(places[v]) > mostBits {
			return s
		}
		moved.Destination = append(moved.Destination, places[v])
	}
	if moved.ValidateAnySize() != nil || !isFoldedAlike(s, moved) {
		return s
	}
	return moved
}

// isFoldedAlike reports whether two foldings of the same facets have the same ones face down, or all the others.
func isFoldedAlike(s, t fold.Solution) bool {
	one, other := s.FaceDown(), t.FaceDown()
	return slices.EqualFunc(one, other, func(a, b bool) bool { return a == b == (one[0] == other[0]) })
}

func (d *drawing) fold() (Imported, error) {
	var tried []geom.Segment
	if segments, ok := d.given(); ok {
		if imported, err := d.foldAlong(segments); !errors.Is(err, ErrNotFlat) {
			imported.Solution = d.putBack(imported.Solution)
			return imported, err
		}
	}
	for _, s := range d.snappings() {
		segments, ok := d.snapped(s)
		isSame := func(a, b geom.Segment) bool { return geom.CompareSegments(a, b) == 0 }
		if ok && (tried == nil || !slices.EqualFunc(segments, tried, isSame)) {
			tried = segments
			if imported, err := d.foldAlong(segments); !errors.Is(err, ErrNotFlat) {
				return imported, err
			}
		}
	}
	return Imported{}, d.diagnosis()
}
