package outline

import (
	"math"
	"math/big"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// finest is the most cells across the paper that the solver takes.
const finest = 72

// scaleOption is a scale to try.
type scaleOption struct {
	scale fold.Rat
	// cover is the share of the paper's area that the shape then has.
	cover float64
}

// scaleOptions returns scales at which a shape has short numbers and could fit the paper, from the largest.
// The shape must touch both axes.
func scaleOptions(shape []fold.Ring) (options []scaleOption) {
	cell := cellOf(shape)
	area, reach := measure(shape, cell)
	add := func(size fold.Rat) {
		const noise = 1e-9
		s := size.Float64()
		if cover := area * s * s; cover <= 1+noise && reach*s <= math.Sqrt2+noise {
			options = append(options, scaleOption{size.Div(cell), cover})
		}
	}
	for cells := int64(1); cells <= finest; cells++ {
		add(exact.Frac(1, cells))
		// Whole cells part the large scales too widely.
		const fewCells, veryFewCells = 12, 4
		if cells < fewCells {
			add(exact.Frac(2, 2*cells+1))
		}
		if cells < veryFewCells {
			add(exact.Frac(4, 4*cells+1))
			add(exact.Frac(4, 4*cells+3))
		}
	}
	slices.SortFunc(options, func(a, b scaleOption) int { return b.scale.Cmp(a.scale) })
	return options
}

// cellOf returns the side of the coarsest grid that has all the vertices. If that is too fine
// for the solver, a sixth of the shape's length stands in for it.
func cellOf(shape []fold.Ring) fold.Rat {
	const standIn = 6
	side, cells := geom.FrameOf(shape...).Side, big.NewInt(1)
	for _, p := range slices.Concat(shape...) {
		for _, x := range []fold.Rat{p.X, p.Y} {
			// The cells must be a multiple of this share's denominator.
			cells.Mul(cells, x.Div(side).Mul(exact.Int(cells.Int64())).Big().Denom())
			if cells.Cmp(big.NewInt(MaxCells)) > 0 {
				return side.Div(exact.Int(standIn))
			}
		}
	}
	return side.Div(exact.Int(cells.Int64()))
}

// measure returns the area of a shape and its greatest width, in cells.
func measure(shape []fold.Ring, cell fold.Rat) (area, reach float64) {
	inCells := scaled(shape, exact.Int(1).Div(cell))
	for _, ring := range inCells {
		area += planar.Area(geom.Floats(ring))
	}
	hull := geom.Floats(geom.Hull(inCells...))
	for i, p := range hull {
		for _, q := range hull[:i] {
			reach = max(reach, planar.Abs(p-q))
		}
	}
	return area, reach
}

func scaled(shape []fold.Ring, by fold.Rat) []fold.Ring {
	return mapped(shape, func(p fold.Point) fold.Point { return p.Scale(by) })
}

func mapped(shape []fold.Ring, to func(fold.Point) fold.Point) []fold.Ring {
	rings := make([]fold.Ring, len(shape))
	for i, ring := range shape {
		for _, p := range ring {
			rings[i] = append(rings[i], to(p))
		}
	}
	return rings
}

// stripCover returns the cover at which a pleated strip would just reach along all strokes, or zero unless those are
// thin and long.
func stripCover(shape []fold.Ring) float64 {
	// An askew strip is so many times as long as the paper's side, and loses a few cells at its tips.
	const gain, tips, widest, shortest = 1.35, 2, 1.4, 16
	cell := cellOf(shape)
	area, _ := measure(shape, cell)
	length := 0.0
	for _, ring := range scaled(shape, exact.Int(1).Div(cell)) {
		length += planar.Perimeter(geom.Floats(ring)) / 2
	}
	if area > widest*length || length < shortest {
		return 0
	}
	across := (length + tips) / gain
	return area / (across * across)
}
