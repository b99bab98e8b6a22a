package foldfile

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// In millimetres. The square and its margins fit across A4 and Letter.
const printedSide, printedMargin = 180, 5

// WriteSVG is WritePattern as a picture, which prints as a square of 18 cm. It uses the colours
// that origami tools read, and dashes that tell mountain from valley in black and white.
func WriteSVG(w io.Writer, s fold.Solution, order layers.Order) error {
	if err := s.ValidateAnySize(); err != nil {
		return err
	}
	mm, edges := unitsPerMillimetre(s), s.Edges()
	styles := map[layers.Sign]string{
		layers.Border:   "stroke:#000000",
		layers.Mountain: fmt.Sprintf("stroke:#ff0000;stroke-dasharray:%.0f %.0f %.0f %.0[2]f", 4*mm, mm, 0.6*mm),
		layers.Valley:   fmt.Sprintf("stroke:#0000ff;stroke-dasharray:%.0f %.0f", 2.5*mm, 1.5*mm),
		layers.Unknown:  "stroke:#ff00ff",
		layers.Flat:     "stroke:#ffff00",
	}
	const whole = printedSide + 2*printedMargin
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]dmm" height="%[1]dmm" `+
		`viewBox="%.0[2]f %.0[2]f %.0[3]f %.0[3]f" stroke-width="%.0[4]f">`+"\n", whole, -printedMargin*mm, whole*mm, 0.4*mm)
	side := printedSide * mm
	for i, sign := range order.Signs(s) {
		a := planar.Scale(geom.Complex(s.Source[edges[i].Ends[0]]), side)
		b := planar.Scale(geom.Complex(s.Source[edges[i].Ends[1]]), side)
		fmt.Fprintf(&out, `<line x1="%.3f" y1="%.3f" x2="%.3f" y2="%.3f" style="%s"/>`+"\n",
			real(a), side-imag(a), real(b), side-imag(b), styles[sign])
	}
	out.WriteString("</svg>\n")
	_, err := io.WriteString(w, out.String())
	return err
}

// unitsPerMillimetre keeps each vertex well clear of the edges that it does not end. Origami
// Simulator merges whatever lies within 3 units.
func unitsPerMillimetre(s fold.Solution) float64 {
	const least, most, clearance = 10, 10_000, 10
	nearest := math.Inf(1)
	for _, facet := range s.Facets {
		ring := geom.Floats(geom.Pick(s.Source, facet))
		for a, b := range geom.Sides(ring) {
			for _, p := range ring {
				if p != a && p != b {
					nearest = min(nearest, planar.Distance(p, a, b))
				}
			}
		}
	}
	units := float64(least)
	for units < most && nearest*printedSide*units < clearance {
		units *= 10
	}
	return units
}
