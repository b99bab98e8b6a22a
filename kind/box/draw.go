package box

import (
	"fmt"
	"math"

	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/render"
)

// Draw shows the items, and beside them the box as the answer packs it.
func (p *problem) Draw(answer string) render.Picture {
	style := func(item int) render.Shape {
		return render.Shape{Fill: render.Hue(item), Stroke: render.Ink, Width: min(1.6, 30/float64(max(p.Width, p.Height)))}
	}
	items := render.Panel{Label: fmt.Sprintf("%d items for a box of %s", len(p.items), p.Board)}
	placed, _ := p.placements(answer)
	left := map[int]bool{}
	for i := range p.items {
		left[i] = len(placed) > 0
	}
	box := render.Panel{Label: "the box", Shapes: []render.Shape{{Rings: p.Frame().Rings, Fill: render.Front}}}
	box.Shapes = append(box.Shapes, p.blocked.Draw(render.Shape{Fill: render.Hint})...)
	for _, at := range placed {
		left[at.item], box.Shapes = false, append(box.Shapes, p.covered(at).Draw(style(at.item))...)
	}
	for i, shift := range p.shelves() {
		s := style(i)
		if left[i] {
			s.Fill = render.Extra
			items.Label = fmt.Sprintf("%d of %d items are packed; the red ones are not", len(placed), len(p.items))
		}
		items.Shapes = append(items.Shapes, p.items[i].Plus(shift).Draw(s)...)
	}
	if len(placed) == 0 && p.blocked == nil {
		return render.Picture{Panels: []render.Panel{items}}
	}
	box.Shapes = append(box.Shapes, p.Frame())
	return render.Picture{Panels: []render.Panel{items, box}}
}

// shelves lays the items out in rows that make about a square.
func (p *problem) shelves() []cells.Cell {
	area := 0.0
	for _, item := range p.items {
		area += float64(item.Extent().Width+1) * float64(item.Extent().Height+1)
	}
	var shifts []cells.Cell
	x, top, tallest := 0, 0, 0
	for _, item := range p.items {
		extent := item.Extent()
		if x > 0 && float64(x+extent.Width) > 1.15*math.Sqrt(area) {
			x, top, tallest = 0, top-tallest-1, 0
		}
		shifts = append(shifts, cells.Cell{X: x, Y: top - extent.Height})
		x, tallest = x+extent.Width+1, max(tallest, extent.Height)
	}
	return shifts
}
