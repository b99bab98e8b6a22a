package booklet

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// leastGiven is about where the lines of a drawing run into each other.
const leastGiven kind.Millimetres = 1

// chooseScale also turns the targets that need it.
func (b *booklet) chooseScale() error {
	isGiven := b.Scale != 0
	if isGiven && !(b.Scale >= leastGiven && b.Scale < math.MaxFloat64) {
		return fmt.Errorf("the scale must be a length in millimetres, from %g up, not %g", leastGiven, b.Scale)
	}
	wanted := b.Scale
	if !isGiven {
		wanted = kind.Millimetres(math.Inf(1))
		for _, p := range b.puzzles {
			wanted = min(wanted, p.Handy)
		}
	}
	fitting, largest := b.fit(b.handbook.CutOuts...), "the page to cut out"
	for i := range b.puzzles {
		p := &b.puzzles[i]
		if p.MayTurn && b.fit(p.Target) < wanted {
			p.Target = b.turnedToFit(p.Target)
		}
		if own := min(b.fit(p.Target), b.fit(p.CutOuts...)); own < fitting {
			fitting, largest = own, "puzzle "+p.number
		}
	}
	if isGiven {
		if fitting < wanted {
			return fmt.Errorf("%s does not fit the page at this scale: the most is %g mm", largest, rounded(fitting))
		}
		return nil
	}
	b.Scale = rounded(min(wanted, fitting))
	for _, p := range b.puzzles {
		if b.Scale < p.Least || !(b.Scale > 0) {
			return setting.Errorf("the puzzles share one scale, at which %s is %g mm, and puzzle %s needs %.3g mm to be solved "+
				"by hand. Print smaller puzzles, or insist with {scale}", b.handbook.Unit, b.Scale, p.number, p.Least)
		}
	}
	return nil
}

// rounded keeps two digits, and does not round up.
func rounded(length kind.Millimetres) kind.Millimetres {
	const noise = 1e-9
	places := 1 - int(math.Floor(math.Log10(float64(length))))
	digits := math.Floor(float64(length)*math.Pow10(places) + noise)
	if places < 0 {
		return kind.Millimetres(digits * math.Pow10(-places))
	}
	return kind.Millimetres(digits / math.Pow10(places))
}

// fit returns the largest scale at which each panel fits a page, under a heading and over its label.
func (f *pageLayout) fit(panels ...render.Panel) kind.Millimetres {
	room := f.bottom - margin - headingFont.leading - gap - 2*labelFont.leading
	most := math.Inf(1)
	for _, panel := range panels {
		low, high := bounds(panel)
		most = min(most, f.width/real(high-low), room/imag(high-low))
	}
	return kind.Millimetres(most)
}

func (f *pageLayout) turnedToFit(panel render.Panel) render.Panel {
	const turns = 180 // a degree each
	best := panel
	for i := range turns {
		if next := turned(panel, cmplx.Rect(1, math.Pi*float64(i)/turns)); f.fit(next) > f.fit(best) {
			best = next
		}
	}
	return best
}

func turned(panel render.Panel, by complex128) render.Panel {
	panel.Shapes = slices.Clone(panel.Shapes)
	panel.Marks = slices.Clone(panel.Marks)
	for i := range panel.Shapes {
		panel.Shapes[i].Rings = planar.Turned(panel.Shapes[i].Rings, by)
	}
	for i := range panel.Marks {
		panel.Marks[i].At *= by
	}
	return panel
}

func bounds(panel render.Panel) (low, high complex128) {
	var rings [][]complex128
	for _, s := range panel.Shapes {
		rings = append(rings, s.Rings...)
	}
	if rings == nil {
		return 0, 0
	}
	return planar.Bounds(rings...)
}
