package booklet

import (
	"fmt"
)

// Measures of a page, in millimetres. Home printers reach to within 6 mm of an edge.
const (
	margin = 12
	footer = 24
	gap    = 4
)

// pageLayout fills pages row by row.
type pageLayout struct {
	*canvas
	// width is that between the margins, and bottom is where the footer starts.
	width, bottom float64
	// The next tile goes x from the margin, into the row that starts at y.
	x, y, rowHeight float64
	// turnedPage heads a page that the layout has to start, if it is set.
	turnedPage string
	title      string
}

func newPageLayout(page Page, title string) (*pageLayout, error) {
	size, ok := map[Page]complex128{A4: 210 + 297i, Letter: 215.9 + 279.4i}[page]
	if !ok {
		return nil, fmt.Errorf("the page must be %s or %s, not %q", A4, Letter, page)
	}
	return &pageLayout{canvas: newCanvas(size, title), width: real(size) - 2*margin, bottom: imag(size) - footer,
		title: title}, nil
}

// newPage does nothing on a page that is still empty.
func (f *pageLayout) newPage() {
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
func (f *pageLayout) skip(height float64) { f.x, f.y, f.rowHeight = 0, f.y+f.rowHeight+height, 0 }

// need turns the page unless it has some height left.
func (f *pageLayout) need(height float64) {
	if f.y+height <= f.bottom {
		return
	}
	f.newPage()
	if f.turnedPage != "" {
		f.paragraph(f.turnedPage, headingFont)
	}
}

func (f *pageLayout) paragraph(s string, style font) {
	f.skip(0)
	for _, line := range f.lines(s, f.width, style) {
		f.need(style.leading)
		f.text(line, complex(margin, f.y+style.ascent()), style)
		f.y += style.leading
	}
	f.y += gap / 2
}

// section keeps a heading with its first tile, and gives its tiles rows of their own.
func (f *pageLayout) section(heading, note string, tiles []tile) {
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
