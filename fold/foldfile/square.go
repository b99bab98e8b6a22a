package foldfile

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/planar"
)

// loosest is the most that a coordinate may be off, as a share of the side: that of four decimals.
const loosest = 1e-4

// square takes the drawing to the unit square, by the least turn, and keeps the lines that are creases.
func (d *drawing) square(lines []line) error {
	var used []complex128
	for _, l := range lines {
		used = append(used, d.points[l.ends[0]], d.points[l.ends[1]])
	}
	origin, side := squareAround(used)
	if size := cmplx.Abs(side); !(0 < size && size < math.MaxFloat64) {
		return fmt.Errorf("%w: it has no area", ErrNotSquare)
	}
	for v, p := range d.points {
		d.points[v] = (p - origin) / side
	}
	for i, l := range lines {
		a, b := d.points[l.ends[0]], d.points[l.ends[1]]
		switch isOnBorder := isOnOneSide(real(a), real(b)) || isOnOneSide(imag(a), imag(b)); {
		case !isInSquare(a) || !isInSquare(b) || l.sign == layers.Border && !isOnBorder:
			return fmt.Errorf("%w: see edge %d, from vertex %d to %d", ErrNotSquare, i, l.ends[0], l.ends[1])
		case !isOnBorder && l.sign != layers.Flat && a != b:
			d.creases = append(d.creases, l)
		}
	}
	for _, corner := range []complex128{0, 1, 1i, 1 + 1i} {
		if !slices.ContainsFunc(d.points, func(p complex128) bool { return cmplx.Abs(p-corner) < 2*loosest }) {
			return fmt.Errorf("%w: it lacks a corner", ErrNotSquare)
		}
	}
	return nil
}

// squareAround returns a corner and a side of the square whose diagonal joins the farthest points.
func squareAround(points []complex128) (origin, side complex128) {
	farthest := func(from complex128) complex128 {
		return slices.MaxFunc(points, func(p, q complex128) int { return cmp.Compare(cmplx.Abs(p-from), cmplx.Abs(q-from)) })
	}
	one := farthest(points[0])
	other := farthest(one)
	side = (other - one) / (1 + 1i)
	for range 3 {
		if real(side) < math.Abs(imag(side))*(1-loosest) {
			side *= 1i
		}
	}
	// One that is upright must not be turned by the noise of its corners.
	if low, high := planar.Bounds(points); math.Abs(imag(side)) < loosest*real(side) {
		return low, complex(real(high-low), 0)
	}
	return (one+other)/2 - side*(1+1i)/2, side
}

func isOnOneSide(a, b float64) bool { return max(a, b) < loosest || min(a, b) > 1-loosest }

func isInSquare(p complex128) bool {
	return min(real(p), imag(p)) > -loosest && max(real(p), imag(p)) < 1+loosest
}
