package booklet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stumper/stumper/render"
)

// Measures of a page, in millimetres. Home printers reach to within 6 mm of an edge.
const (
	margin = 12
	footer = 24
	gap    = 4
)

// flow fills pages row by row.
type flow struct {
	*pen
	// width is that between the margins, and bottom is where the footer starts.
	width, bottom float64
	// The next tile goes x from the margin, into the row that starts at y.
	x, y, rowHeight float64
	// turnedPage heads a page that the flow has to start, if it is set.
	turnedPage string
	title      string
}

func newFlow(page Page, title string) (*flow, error) {
	size, ok := map[Page]complex128{A4: 210 + 297i, Letter: 215.9 + 279.4i}[page]
	if !ok {
		return nil, fmt.Errorf("the page must be %s or %s, not %q", A4, Letter, page)
	}
	return &flow{pen: newPen(size, title), width: real(size) - 2*margin, bottom: imag(size) - footer, title: title}, nil
}

// newPage does nothing on a page that is still empty.
func (f *flow) newPage() {
	if f.y == margin && f.x == 0 {
		return
	}
	f.pdf.AddPage()
	f.x, f.y, f.rowHeight = 0, margin, 0
	const rulerTop, titleLeft = 9, 115
	f.ruler(complex(margin, f.bottom+rulerTop))
	number := fmt.Sprintf(" · page %d", f.pdf.PageCount())
	line := f.clipped(f.title, f.width-titleLeft-f.measure(number, labelFont), labelFont) + number
	f.text(line, complex(margin+f.width-f.measure(line, labelFont), f.bottom+rulerTop+1), labelFont)
}

// skip ends the row, and leaves some room below it.
func (f *flow) skip(height float64) { f.x, f.y, f.rowHeight = 0, f.y+f.rowHeight+height, 0 }

// need turns the page unless it has some height left.
func (f *flow) need(height float64) {
	if f.y+height <= f.bottom {
		return
	}
	f.newPage()
	if f.turnedPage != "" {
		f.paragraph(f.turnedPage, headingFont)
	}
}

func (f *flow) paragraph(s string, style font) {
	f.skip(0)
	for _, line := range f.lines(s, f.width, style) {
		f.need(style.leading)
		f.text(line, complex(margin, f.y+style.ascent()), style)
		f.y += style.leading
	}
	f.y += gap / 2
}

// section keeps a heading with its first tile, and gives its tiles rows of their own.
func (f *flow) section(heading, note string, tiles []tile) {
	f.skip(0)
	height := headingFont.leading + float64(len(f.lines(note, f.width, bodyFont)))*bodyFont.leading + gap
	if len(tiles) > 0 {
		height += f.heightOf(tiles[0])
	}
	f.need(height)
	f.paragraph(f.clipped(heading, f.width, headingFont), headingFont)
	if note != "" {
		f.paragraph(note, bodyFont)
	}
	f.turnedPage = f.clipped(heading, f.width/2, headingFont) + ", continued"
	f.place(tiles...)
	f.turnedPage = ""
	f.skip(gap)
}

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
func (f *flow) fitted(panel render.Panel, inRow float64) tile {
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

func (f *flow) heightOf(t tile) float64 {
	return t.headroom() + t.height + float64(len(f.lines(t.Label, t.width, labelFont)))*labelFont.leading
}

func (f *flow) place(tiles ...tile) {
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
