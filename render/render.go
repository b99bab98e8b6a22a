// Package render draws pictures of puzzles as PNG, SVG and animated GIF.
package render

import (
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"strings"

	"github.com/stumper/stumper/internal/planar"
)

// Format is a file format for a still picture.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
)

// FormatOf returns the format that a file's extension asks for.
func FormatOf(path string) (Format, error) {
	switch format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); format {
	case PNG, SVG:
		return format, nil
	}
	return "", fmt.Errorf("%s: the extension picks the format, and must be .png or .svg", path)
}

// canvas is a surface in pixels, with y downwards.
type canvas interface {
	shape(s Shape)
	// text draws a line with its baseline starting at the given point.
	text(s string, at complex128, style textStyle)
	// image fits one into the square with the given top left corner.
	image(i *Image, corner complex128, side float64)
	encode(w io.Writer) error
}

type textStyle struct {
	size  float64
	bold  bool
	mono  bool
	color color.NRGBA
	// centred puts the middle of the line where it would have started.
	centred bool
	font    *Font
}

var (
	background = color.NRGBA{0xfb, 0xf8, 0xf2, 0xff}
	muted      = color.NRGBA{0x66, 0x6e, 0x7a, 0xff}
)

func newCanvas(format Format, width, height float64) (canvas, error) {
	switch format {
	case PNG:
		return newRaster(width, height), nil
	case SVG:
		return newVector(width, height), nil
	}
	return nil, fmt.Errorf("unknown picture format %q", format)
}

// Measures of a picture, in pixels.
const (
	panelSide     = 480
	margin        = 32
	labelHeight   = 26
	captionHeight = 60
)

// Write draws one picture.
func Write(w io.Writer, format Format, p Picture) error {
	if err := p.checkLetters(format); err != nil {
		return err
	}
	width, height := measure(p)
	c, err := newCanvas(format, width, height)
	if err != nil {
		return err
	}
	draw(c, p)
	return c.encode(w)
}

func measure(p Picture) (width, height float64) {
	width, height = margin+float64(len(p.Panels))*(panelSide+margin), 2*margin+panelSide
	if labelled(p) {
		height += labelHeight
	}
	if p.Title != "" || p.Caption != "" {
		height += captionHeight
	}
	return width, height
}

func labelled(p Picture) bool { return len(p.Panels) > 0 && p.Panels[0].Label != "" }

func draw(c canvas, p Picture) {
	width, _ := measure(p)
	top := float64(margin)
	if labelled(p) {
		top += labelHeight
	}
	for i, panel := range p.Panels {
		left := margin + float64(i)*(panelSide+margin)
		write(c, panel.Label, complex(left, margin+6), panelSide, textStyle{size: 14, color: muted})
		drawPanel(c, panel, complex(left, top), panelSide)
	}
	write(c, p.Title, complex(margin, top+panelSide+42), width-2*margin,
		textStyle{size: 21, bold: true, color: Ink, font: p.Font})
	write(c, p.Caption, complex(margin, top+panelSide+67), width-2*margin, textStyle{size: 15, color: muted, font: p.Font})
}

// drawPanel fits a panel into the square with the given top left corner.
func drawPanel(c canvas, panel Panel, corner complex128, side float64) {
	if panel.Image != nil {
		c.image(panel.Image, corner, side)
	}
	drawLines(c, panel.Lines, corner, side)
	var rings [][]complex128
	for _, s := range panel.Shapes {
		rings = append(rings, s.Rings...)
	}
	low, high := planar.Bounds(rings...)
	scale := side / max(real(high-low), imag(high-low), 1e-300)
	place := func(p complex128) complex128 {
		p = planar.Scale(p-(low+high)/2, scale)
		return corner + complex(side/2+real(p), side/2-imag(p))
	}
	for _, s := range panel.Shapes {
		placed := make([][]complex128, len(s.Rings))
		for i, ring := range s.Rings {
			placed[i] = make([]complex128, len(ring))
			for k, p := range ring {
				placed[i][k] = place(p)
			}
		}
		s.Rings, s.Width = placed, s.Width*(0.35+0.65*side/panelSide)
		c.shape(s)
	}
	for _, m := range panel.Marks {
		// A digit is about 0.7 of its font's size high, and stands on the baseline.
		const leastSize, mostSize, drop = 5, 26, 0.35
		if size := min(m.Size*scale, mostSize); size >= leastSize {
			c.text(m.Text, place(m.At)+complex(0, drop*size), textStyle{size: size, color: Ink, centred: true})
		}
	}
}

// checkLetters refuses what a PNG would leave out. An SVG has text, which its viewer finds a font for.
func (p Picture) checkLetters(format Format) error {
	if format != PNG {
		return nil
	}
	return p.Font.Check(p.Title, p.Caption)
}
