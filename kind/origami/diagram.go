package origami

import (
	"fmt"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/render"
)

// diagrams shows the paper before each fold, and then as it ends.
func (h history) diagrams() (panels []render.Panel) {
	before := styles.Step{After: fold.Sheet{}.Pieces(), IsByHand: true}
	for i, step := range h.steps {
		paper := drawLayers(before)
		low, high := planar.Bounds(geom.Floats(before.After.Destination))
		size := max(real(high-low), imag(high-low))
		label := fmt.Sprintf("%d. %s", i+1, instruction(step))
		panels = append(panels, render.Panel{Label: label, Shapes: append(paper, drawFold(step, size)...)})
		before = step
	}
	end := render.Panel{Label: fmt.Sprintf("%d. Lay it on the shape", len(h.steps)+1), Shapes: drawLayers(before)}
	for i, s := range end.Shapes {
		end.Shapes[i].Rings = planar.Turned(s.Rings, h.turn)
	}
	return append(panels, end)
}

func instruction(s styles.Step) string {
	switch {
	case s.IsTrapped:
		return "Tuck the flap in"
	case s.IsUnder:
		return "Fold the back flap behind"
	case leavesLayers(s):
		return "Fold only the top flap"
	}
	return "Fold all layers"
}

// leavesLayers reports whether some paper stays on the side of the line from which the flap comes.
func leavesLayers(s styles.Step) bool {
	side := geom.Orient(s.Line.A, s.Line.B, s.From)
	return slices.ContainsFunc(s.After.Destination, func(p fold.Point) bool {
		return geom.Orient(s.Line.A, s.Line.B, p) == side
	})
}

// drawLayers paints from the bottom up, or shows all edges once that order is lost.
func drawLayers(s styles.Step) (shapes []render.Shape) {
	for f, isDown := range s.After.FaceDown() {
		ring := geom.Floats(geom.Pick(s.After.Destination, s.After.Facets[f]))
		shape := render.Shape{Rings: [][]complex128{ring}, Stroke: render.Ink, Width: 1}
		switch {
		case !s.IsByHand:
			shape.Stroke = render.Hint
		case isDown:
			shape.Fill = render.Faint
		default:
			shape.Fill = render.Front
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

// drawFold marks a step on paper of some size: the flap, the line where it is creased, and an arrow.
func drawFold(s styles.Step, size float64) []render.Shape {
	mirror := geom.Reflection(s.Line.A, s.Line.B)
	var strokes []geom.Stroke
	for f, facet := range s.After.Facets {
		if s.Moved[f] {
			ring := mirror.ApplyAll(geom.Pick(s.After.Destination, facet))
			strokes = geom.Outline(strokes, ring, geom.Winding{int32(geom.Direction(ring))})
		}
	}
	sign := layers.Valley
	if s.IsUnder {
		sign = layers.Mountain
	}
	flap := render.Shape{Stroke: render.Ink, Width: 2.8}
	crease := render.Shape{Stroke: render.Ink, Width: 2.2}
	under := render.Shape{Stroke: render.Front, Width: 3.5} // an edge beneath would fill the gaps of the crease
	for _, ring := range geom.Arrange(strokes, nil).Rings(geom.First) {
		for a, b := range geom.Sides(ring) {
			side := geom.Floats(geom.Ring{a, b})
			if isCrease := mirror.Apply(a).Equal(a) && mirror.Apply(b).Equal(b); isCrease {
				under.Rings = append(under.Rings, side)
				crease.Rings = append(crease.Rings, dashed(side[0], side[1], sign, size/24)...)
			} else {
				flap.Rings = append(flap.Rings, side)
			}
		}
	}
	return append([]render.Shape{under, flap, crease}, arrow(geom.Complex(s.From), geom.Complex(s.To), size, s.IsUnder)...)
}

// arrow is an arc from a dot to a head, which is hollow for a fold to the back.
func arrow(from, to complex128, size float64, isHollow bool) []render.Shape {
	const pieces, bulge = 12, 0.18
	at := func(t float64) complex128 { return from + (to-from)*complex(t, 4*bulge*t*(1-t)) }
	arc := render.Shape{Stroke: render.Ink, Width: 1.5}
	dot := render.Shape{Rings: [][]complex128{render.Disc(from, size/55)}, Fill: render.Ink}
	for i := range pieces {
		t := float64(i) / pieces
		arc.Rings = append(arc.Rings, []complex128{at(t), at(t + 1.0/pieces)})
	}
	back := cmplx.Rect(min(size/14, planar.Abs(to-from)/2), cmplx.Phase(at(0.85)-to))
	head := render.Shape{Rings: [][]complex128{{to, to + back*(1+0.35i), to + back*(1-0.35i)}}, Fill: render.Ink}
	if isHollow {
		head.Fill, head.Stroke, head.Width = render.Front, render.Ink, 1.2
	}
	return []render.Shape{arc, dot, head}
}
