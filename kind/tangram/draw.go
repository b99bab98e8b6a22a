package tangram

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/render"
)

// Draw shows the shape beside the loose pieces, at one scale, or beside their assembly.
func (p *problem) Draw(answer string) render.Picture {
	outline := render.Shape{Fill: render.Blend(render.Ink, render.Back, 0.15), Stroke: render.Ink, Width: 2.2}
	for _, ring := range p.rings {
		outline.Rings = append(outline.Rings, ring)
	}
	shape := render.Panel{Label: "shape", Shapes: []render.Shape{outline}}
	beside := render.Panel{Label: "assembly"}
	pieces, err := p.placed(answer)
	if err != nil {
		pieces, beside.Label = inRows(p.pieces), text.Count(len(p.pieces), "piece")
		shape.Label = "a shape to make of " + beside.Label
		// An unseen square around the shape shrinks it to the scale of the pieces.
		low, high := planar.Bounds(slices.Concat(pieces...))
		half := complex(1, 1) * complex(max(real(high-low), imag(high-low))/2, 0)
		low, high = planar.Bounds(slices.Concat(p.rings...))
		shape.Shapes = append(shape.Shapes, render.Shape{Rings: [][]complex128{{(low+high)/2 - half, (low+high)/2 + half}}})
	} else {
		beside.Shapes = []render.Shape{{Rings: outline.Rings, Fill: render.Missing}}
	}
	return render.Picture{Panels: []render.Panel{shape, withPieces(beside, pieces, render.Hue)}}
}

// DrawInvalid implements kind.InvalidDrawer.
func (p *problem) DrawInvalid(answer string) (render.Picture, bool) {
	pieces, err := p.placed(answer)
	if err != nil {
		return render.Picture{}, false
	}
	picture := p.Draw(answer)
	outline := picture.Panels[0].Shapes[0]
	outline.Fill = color.NRGBA{}
	laid := withPieces(render.Panel{Label: "the pieces and the outline; overlaps are darker"}, pieces,
		func(int) color.NRGBA { return render.Translucent(render.Extra) })
	laid.Shapes = append(laid.Shapes, outline)
	picture.Panels[1] = laid
	return picture, true
}

// withPieces numbers each piece in its largest convex part.
func withPieces(panel render.Panel, pieces []polygon, fill func(piece int) color.NRGBA) render.Panel {
	for i, piece := range pieces {
		panel.Shapes = append(panel.Shapes, render.Shape{
			Rings: [][]complex128{piece}, Fill: fill(i), Stroke: render.Ink, Width: 1.6,
		})
		mark := render.Mark{Text: strconv.Itoa(i)}
		for _, part := range convexParts(piece) {
			// This is 1.5 times the radius of a triangle's incircle.
			if size := 3 * planar.Area(part) / planar.Perimeter(part); size > mark.Size {
				mark.Size, mark.At = size, planar.Middle(part)
			}
		}
		panel.Marks = append(panel.Marks, mark)
	}
	return panel
}
