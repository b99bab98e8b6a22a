package booklet

import (
	"cmp"
	"slices"

	"github.com/stumper/stumper/render"
)

// tile is a panel in the middle of a box, with any heading above that and its label below.
type tile struct {
	render.Panel
	heading       string
	width, height float64
	startsRow     bool
	// scale is in millimetres to a unit of the panel, and weight to a pixel of a stroke.
	scale, weight float64
}

func (b *booklet) tileAtScale(panel render.Panel) tile {
	const weight = 0.2
	low, high := bounds(panel)
	t := tile{Panel: panel, scale: float64(b.Scale), weight: weight}
	t.width, t.height = real(high-low)*t.scale, imag(high-low)*t.scale
	t.width = max(t.width, min(b.measure(panel.Label, labelFont)+gap, b.width))
	return t
}

// atScale places the tallest first, which wastes less of each row.
func (b *booklet) atScale(panels []render.Panel) {
	var tiles []tile
	for _, panel := range panels {
		tiles = append(tiles, b.tileAtScale(panel))
	}
	slices.SortStableFunc(tiles, func(s, t tile) int { return cmp.Compare(t.height, s.height) })
	b.place(tiles...)
}

// fitted makes a panel as large as a square may be, with so many in a row.
func (f *pageLayout) fitted(panel render.Panel, inRow float64) tile {
	const weight = 0.16
	side := (f.width+gap)/inRow - gap
	low, high := bounds(panel)
	scale := (side - gap) / max(real(high-low), imag(high-low), 1e-300)
	return tile{Panel: panel, width: side, height: side - gap, scale: scale, weight: weight}
}

func (t tile) headroom() float64 {
	if t.heading == "" {
		return 0
	}
	return headingFont.leading + gap/2
}

func (f *pageLayout) heightOf(t tile) float64 {
	return t.headroom() + t.height + float64(len(f.lines(t.Label, t.width, labelFont)))*labelFont.leading
}

func (f *pageLayout) place(tiles ...tile) {
	const noise = 1e-6
	for _, t := range tiles {
		if t.startsRow || f.x+t.width > f.width+noise {
			f.skip(0)
		}
		f.need(f.heightOf(t))
		left, top := margin+f.x, f.y+t.headroom()
		f.text(f.clipped(t.heading, t.width, headingFont), complex(left, f.y+headingFont.ascent()), headingFont)
		f.draw(t, complex(left+t.width/2, top+t.height/2))
		for i, line := range f.lines(t.Label, t.width, labelFont) {
			baseline := top + t.height + float64(i+1)*labelFont.leading
			f.text(line, complex(left+(t.width-f.measure(line, labelFont))/2, baseline), labelFont)
		}
		f.x, f.rowHeight = f.x+t.width+gap, max(f.rowHeight, f.heightOf(t)+gap)
	}
}
