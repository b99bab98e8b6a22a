package cells

import (
	"cmp"
	"slices"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/render"
)

// MostRuled is the most cells across a picture that lines can tell apart.
const MostRuled = 100

// RuleWidth is that of a faint line between cells.
const RuleWidth = 0.7

// Draw returns the shape filled and outlined.
func (s Shape) Draw(style render.Shape) []render.Shape {
	fill, edge := render.Shape{Fill: style.Fill}, render.Shape{Stroke: style.Stroke, Width: style.Width}
	in := make(map[Cell]bool, len(s))
	for _, c := range s {
		in[c] = true
	}
	for _, c := range s {
		square := render.Box(float64(c.X), float64(c.Y), 1, 1)
		fill.Rings = append(fill.Rings, square)
		for side, n := range c.Neighbours() {
			if !in[n] {
				edge.Rings = append(edge.Rings, []complex128{square[(side+1)%4], square[(side+2)%4]})
			}
		}
	}
	return []render.Shape{fill, edge}
}

// Frame returns the outline of the board.
func (b Board) Frame() render.Shape {
	return render.Shape{
		Rings: [][]complex128{render.Box(0, 0, float64(b.Width), float64(b.Height))}, Stroke: render.Ink, Width: 2.2,
	}
}

// Rules returns the lines between the board's cells, or none if they would run together.
func (b Board) Rules() render.Shape {
	rules := render.Shape{Stroke: render.Faint, Width: RuleWidth}
	if max(b.Width, b.Height) > MostRuled {
		return rules
	}
	width, height := float64(b.Width), float64(b.Height)
	for x := 1.0; x < width; x++ {
		rules.Rings = append(rules.Rings, []complex128{complex(x, 0), complex(x, height)})
	}
	for y := 1.0; y < height; y++ {
		rules.Rings = append(rules.Rings, []complex128{complex(0, y), complex(width, y)})
	}
	return rules
}

func (c Cell) centre() complex128 { return complex(float64(c.X)+0.5, float64(c.Y)+0.5) }

// Mark writes in the cell of the shape that is nearest its middle.
func (s Shape) Mark(text string) render.Mark {
	const size = 0.8 // two digits fit a cell
	var middle complex128
	for _, c := range s {
		middle += planar.Scale(c.centre(), 1/float64(len(s)))
	}
	nearest := slices.MinFunc(s, func(a, b Cell) int {
		return cmp.Compare(planar.Abs(a.centre()-middle), planar.Abs(b.centre()-middle))
	})
	return render.Mark{Text: text, At: nearest.centre(), Size: size}
}

// CutOut returns the shape as a piece to print, with a text in it.
func (s Shape) CutOut(text string) render.Panel {
	shapes := s.Draw(render.Shape{Fill: render.Pale, Stroke: render.Ink, Width: 2.2})
	shapes[0].Stroke, shapes[0].Width = render.Faint, RuleWidth
	return render.Panel{Shapes: shapes, Marks: []render.Mark{s.Mark(text)}}
}
