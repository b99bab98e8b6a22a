package foldfile

import (
	"cmp"
	"errors"
	"fmt"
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

// snapped returns the creases as segments, or else a vertex that has no rationals.
func (d *drawing) snapped(s snapping) (segments []geom.Segment, vertex int, ok bool) {
	for _, c := range d.creases {
		var ends [2]geom.Point
		for i, v := range c.ends {
			x, hasX := s.simplest(real(d.points[v]))
			y, hasY := s.simplest(imag(d.points[v]))
			if !hasX || !hasY {
				return nil, v, false
			}
			ends[i] = geom.Point{X: x, Y: y}
		}
		segments = append(segments, geom.Segment{A: ends[0], B: ends[1]})
	}
	return segments, 0, true
}

// given returns the creases by the file's own rationals, unless an editor has moved a vertex since.
func (d *drawing) given() (segments []geom.Segment, ok bool) {
	const noise, mostBits = 1e-12, 20_000 // the bits are those of the longest number in a valid solution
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

func (d *drawing) fold() (Imported, error) {
	var tried []geom.Segment
	if segments, ok := d.given(); ok {
		if imported, err := d.foldAlong(segments); !errors.Is(err, ErrNotFlat) {
			return imported, err
		}
	}
	culprit := -1
	for _, s := range d.snappings() {
		segments, vertex, ok := d.snapped(s)
		isSame := func(a, b geom.Segment) bool { return geom.CompareSegments(a, b) == 0 }
		if !ok {
			culprit = cmp.Or(max(culprit, 0), vertex)
		} else if tried == nil || !slices.EqualFunc(segments, tried, isSame) {
			tried = segments
			if imported, err := d.foldAlong(segments); !errors.Is(err, ErrNotFlat) {
				return imported, err
			}
		}
	}
	return Imported{}, d.diagnosis(culprit)
}

// diagnosis takes a vertex that some snapping failed on, or -1.
func (d *drawing) diagnosis(unsnapped int) error {
	if v, why := d.bentVertex(); why != "" {
		return fmt.Errorf("%w: at vertex %d, %s", ErrNotFlat, v, why)
	}
	if unsnapped < 0 {
		return fmt.Errorf("%w: its creases do not close up exactly", ErrNotFlat)
	}
	p := d.points[unsnapped]
	return fmt.Errorf("%w: no short fractions near its vertices fold flat. Vertex %d, at %.9g, %.9g of the side, is one; "+
		"angles of 22.5° or 30° do this", ErrNotRational, unsnapped, real(p), imag(p))
}

// bentVertex finds an inner vertex that plainly cannot lie flat.
func (d *drawing) bentVertex() (vertex int, why string) {
	// Four decimals on a crease a fiftieth of the side long are off by less than this, in radians.
	const plainly = 0.02
	angles := make([][]float64, len(d.points))
	for _, c := range d.creases {
		along := d.points[c.ends[1]] - d.points[c.ends[0]]
		angles[c.ends[0]] = append(angles[c.ends[0]], cmplx.Phase(along))
		angles[c.ends[1]] = append(angles[c.ends[1]], cmplx.Phase(-along))
	}
	for v, p := range d.points {
		if len(angles[v]) == 0 || isOnOneSide(real(p), real(p)) || isOnOneSide(imag(p), imag(p)) {
			continue
		}
		if len(angles[v])%2 != 0 {
			return v, fmt.Sprintf("an odd number of creases meet, %d", len(angles[v]))
		}
		slices.Sort(angles[v])
		sum := 0.0
		for pair := range slices.Chunk(angles[v], 2) {
			sum += pair[1] - pair[0]
		}
		if math.Abs(sum-math.Pi) > plainly {
			return v, fmt.Sprintf("every other angle adds up to %.1f°, not 180°", sum*180/math.Pi)
		}
	}
	return 0, ""
}
