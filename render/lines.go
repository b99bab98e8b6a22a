package render

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stumper/stumper/internal/text"
)

// TextPanel shows the start of a text.
func TextPanel(label, content string) Panel {
	const mostLines, mostLetters = 48, 96
	p := Panel{Label: label, Lines: []string{}}
	for line := range strings.Lines(content) {
		if len(p.Lines) == mostLines {
			p.Lines[mostLines-1] = "…"
			break
		}
		line = strings.ReplaceAll(strings.TrimRight(line[:min(len(line), 8*mostLetters)], " \r\n"), "\t", " ")
		p.Lines = append(p.Lines, text.Clip(text.Printable(strings.ToValidUTF8(line, "?")), mostLetters))
	}
	return p
}

// drawLines takes the largest letters at which all lines fit the square, and cuts the text if those could not be read.
func drawLines(c canvas, lines []string, corner complex128, side float64) {
	// A letter's width and a line's height are shares of the font's size.
	const letterWidth, leading, fewestLines, padding, leastSize = 0.61, 1.25, 14, 0.03, 8
	if lines == nil {
		return
	}
	c.shape(Shape{Rings: [][]complex128{Box(real(corner), imag(corner), side, side)}, Fill: Front, Stroke: Faint,
		Width: 1})
	longest := 1
	for _, line := range lines {
		longest = max(longest, utf8.RuneCountInString(line))
	}
	room := side * (1 - 2*padding)
	size := min(room/(letterWidth*float64(longest)), room/(leading*float64(max(len(lines), fewestLines))))
	size = max(size, leastSize)
	if fitting := int(room/(leading*size) + 1e-6); fitting < len(lines) {
		lines = append(slices.Clone(lines[:fitting-1]), "…")
	}
	for i, line := range lines {
		if fitting := int(room/(letterWidth*size) + 1e-6); utf8.RuneCountInString(line) > fitting {
			line = text.Clip(line, fitting-1)
		}
		at := corner + complex(side*padding, side*padding+size*(1+leading*float64(i)))
		c.text(line, at, textStyle{size: size, mono: true, color: Ink})
	}
}
