package tangram

import (
	"slices"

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
	shape, beside := render.Panel{Label: "shape", Shapes: []render.Shape{outline}}, render.Panel{Label: "assembly"}
	pieces, err := p.placed(answer)
	if err != nil {
		pieces, beside.Label = inRows(p.pieces), text.Count(len(p.pieces), "piece")
		// An unseen square around the shape shrinks it to the scale of the pieces.
		low, high := planar.Bounds(slices.Concat(pieces...))
		half := complex(1, 1) * complex(max(real(high-low), imag(high-low))/2, 0)
		low, high = planar.Bounds(slices.Concat(p.rings...))
		shape.Shapes = append(shape.Shapes, render.Shape{Rings: [][]complex128{{(low+high)/2 - half, (low+high)/2 + half}}})
	} else {
		beside.Shapes = []render.Shape{{Rings: outline.Rings, Fill: render.Missing}}
	}
	for i, piece := range pieces {
		beside.Shapes = append(beside.Shapes, render.Shape{
			Rings: [][]complex128{piece}, Fill: render.Hue(i), Stroke: render.Ink, Width: 1.6,
		})
	}
	return render.Picture{Panels: []render.Panel{shape, beside}}
}
