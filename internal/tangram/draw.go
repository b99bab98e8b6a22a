package tangram

import (
	"slices"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/scene"
	"github.com/stumper/stumper/internal/text"
)

// Draw shows the shape beside the loose pieces, at one scale, or beside their assembly.
func (p *problem) Draw(answer string) scene.Picture {
	outline := scene.Shape{Fill: scene.Blend(scene.Ink, scene.Back, 0.15), Stroke: scene.Ink, Width: 2.2}
	for _, ring := range p.rings {
		outline.Rings = append(outline.Rings, ring)
	}
	shape, beside := scene.Panel{Label: "shape", Shapes: []scene.Shape{outline}}, scene.Panel{Label: "assembly"}
	pieces, err := p.placed(answer)
	if err != nil {
		pieces, beside.Label = inRows(p.pieces), text.Count(len(p.pieces), "piece")
		// An unseen square around the shape shrinks it to the scale of the pieces.
		low, high := planar.Bounds(slices.Concat(pieces...))
		half := complex(1, 1) * complex(max(real(high-low), imag(high-low))/2, 0)
		low, high = planar.Bounds(p.rings[0])
		shape.Shapes = append(shape.Shapes, scene.Shape{Rings: [][]complex128{{(low+high)/2 - half, (low+high)/2 + half}}})
	} else {
		beside.Shapes = []scene.Shape{{Rings: outline.Rings, Fill: scene.Missing}}
	}
	for i, piece := range pieces {
		beside.Shapes = append(beside.Shapes, scene.Shape{Rings: [][]complex128{piece}, Fill: scene.Hue(i), Stroke: scene.Ink, Width: 1.6})
	}
	return scene.Picture{Panels: []scene.Panel{shape, beside}}
}
