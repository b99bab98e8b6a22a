package render

import (
	"io"
	"math"
	"strings"
)

// SheetSize is how many pictures make a full contact sheet.
const SheetSize = 48

// Measures of a cell of a contact sheet, in pixels.
const (
	cellSide                 = 200
	cellWidth                = cellSide + 28
	cellHeight               = cellSide + 51 + captionLines*lineHeight
	captionLines, lineHeight = 2, 15
)

// WriteSheet draws a contact sheet: the first panel of each picture, over its
// title and a caption of up to two lines.
func WriteSheet(w io.Writer, format Format, pictures []Picture) error {
	columns := min(max(int(math.Ceil(math.Sqrt(1.25*float64(len(pictures))))), 1), 8, max(len(pictures), 1))
	rows := max((len(pictures)+columns-1)/columns, 1)
	c, err := newCanvas(format, float64(28+columns*cellWidth), float64(20+rows*cellHeight))
	if err != nil {
		return err
	}
	for i, p := range pictures {
		if err := p.checkLetters(format); err != nil {
			return err
		}
		corner := complex(float64(28+i%columns*cellWidth), float64(24+i/columns*cellHeight))
		if len(p.Panels) > 0 {
			drawPanel(c, p.Panels[0], corner, cellSide)
		}
		write(c, p.Title, corner+complex(0, cellSide+22), cellSide+16,
			textStyle{size: 13, bold: true, color: Ink, font: p.Font})
		for n, line := range strings.SplitN(p.Caption, "\n", captionLines) {
			at := corner + complex(0, float64(cellSide+39+n*lineHeight))
			write(c, line, at, cellSide+16, textStyle{size: 11.5, color: muted, font: p.Font})
		}
	}
	return c.encode(w)
}
