// Package chart draws lines and dots against two axes, as SVG.
package chart

import (
	"fmt"
	"html"
	"io"
	"strings"
)

// Point is a point of a series. Both numbers must be finite.
type Point struct{ X, Y float64 }

// Look is how a series is drawn.
type Look uint8

const (
	// Line joins the points, and marks them too if they are few.
	Line Look = iota
	// Dots only marks them.
	Dots
	// Guide joins them in grey.
	Guide
)

// Series is some points. One with a name is in the legend.
type Series struct {
	Name   string
	Look   Look
	Points []Point
}

// Chart is some series, each with a colour and a mark of its own.
type Chart struct {
	X, Y   Axis
	Series []Series
}

// Measures in pixels. The plot lies between left, right, top and bottom.
const (
	width                    = 560
	left, right, top, bottom = 76, 536, 16, 336
	legendTop, legendRow     = 404, 20
	// inset keeps a mark at the end of an axis clear of the frame.
	inset = 6
	// mostMarks is how many points of a line can be told apart.
	mostMarks = 60
)

// colours are Okabe and Ito's, which the colour-blind can tell apart, less the yellow.
var colours = [...]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}

// marks are a circle, a square, a triangle and a diamond, drawn from their centres.
var marks = [...]string{
	"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z", "m0-4l4 7h-8z", "m0-4l4 4-4 4-4-4z",
}

// drawing is a chart being written.
type drawing struct {
	strings.Builder
	x, y scale
	// named counts the entries of the legend so far.
	named int
}

// WriteSVG draws the chart.
func (c Chart) WriteSVG(w io.Writer) error {
	var xs, ys []float64
	for _, s := range c.Series {
		for _, p := range s.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	d := &drawing{x: c.X.fit(xs), y: c.Y.fit(ys)}
	d.axes()
	for i, s := range c.Series {
		d.series(s, colours[i%len(colours)], marks[i%len(marks)])
	}
	height := legendTop + legendRow*((d.named+1)/2)
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="system-ui, sans-serif" font-size="13" fill="#1f2a3a">`+
		`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>\n", width, height, d.String())
	return err
}

func (d *drawing) across(v float64) float64 { return left + inset + d.x.share(v)*(right-left-2*inset) }
func (d *drawing) down(v float64) float64   { return bottom - inset - d.y.share(v)*(bottom-top-2*inset) }

func (d *drawing) text(x, y float64, attributes, s string) {
	fmt.Fprintf(d, `<text x="%.1f" y="%.1f" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(s))
}

func (d *drawing) axes() {
	const grid, centred = `stroke="#e4e6ea"`, `text-anchor="middle"`
	for _, v := range d.x.ticks() {
		fmt.Fprintf(d, `<path d="M%.1f %dV%d" %s/>`, d.across(v), top, bottom, grid)
		d.text(d.across(v), bottom+18, centred, tickLabel(v))
	}
	for _, v := range d.y.ticks() {
		fmt.Fprintf(d, `<path d="M%d %.1fH%d" %s/>`, left, d.down(v), right, grid)
		d.text(left-6, d.down(v)+4, `text-anchor="end"`, tickLabel(v))
	}
	fmt.Fprintf(d, `<path d="M%d %dV%dH%d" fill="none" stroke="#1f2a3a"/>`, left, top, bottom, right)
	d.text((left+right)/2, bottom+40, centred, d.x.Label)
	d.text(-(top+bottom)/2, 16, centred+` transform="rotate(-90)"`, d.y.Label)
}

func (d *drawing) series(s Series, colour, mark string) {
	var line, dots strings.Builder
	for _, p := range s.Points {
		fmt.Fprintf(&line, "%.1f,%.1f ", d.across(p.X), d.down(p.Y))
		fmt.Fprintf(&dots, "M%.1f %.1f%s", d.across(p.X), d.down(p.Y), mark)
	}
	if s.Look == Guide {
		colour = "#8a919c"
	}
	if s.Look != Dots {
		fmt.Fprintf(d, `<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`+"\n", line.String(), colour)
	}
	if isMarked := s.Look == Dots || s.Look == Line && len(s.Points) <= mostMarks; isMarked {
		fmt.Fprintf(d, `<path d="%s" fill="%s" fill-opacity="0.8"/>`+"\n", dots.String(), colour)
	}
	if s.Name != "" {
		d.legend(s.Name, colour, mark)
	}
}

// legend adds an entry below the plot, in two columns.
func (d *drawing) legend(name, colour, mark string) {
	x := float64(left + d.named%2*(right-left)/2)
	y := float64(legendTop + d.named/2*legendRow)
	fmt.Fprintf(d, `<path d="M%g %gh24M%g %[2]g%[4]s" fill="%[5]s" stroke="%[5]s" stroke-width="2"/>`,
		x, y-4, x+12, mark, colour)
	d.text(x+30, y, "", name)
	d.named++
}
