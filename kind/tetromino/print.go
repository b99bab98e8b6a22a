package tetromino

import (
	"context"
	"image/color"
	"slices"
	"strconv"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/render"
)

// Handbook implements kind.Printer.
func (tiling) Handbook() kind.Handbook {
	return kind.Handbook{Unit: "a cell", Rules: []string{
		"Each puzzle is a grid. Cover all its white cells, and no dark one, with pieces of four cells that do not overlap.",
		"Use only the shapes that are printed after the grid, and only the way up that they are printed: " +
			"the arrow must point to the top of the page. You may not turn a piece round or over.",
		"If a shape says how many there are, draw it into the grid with a pencil up to that often. " +
			"Otherwise every piece is printed, for you to cut out. Some may be left over.",
	}}
}

// Print implements kind.Printer.
func (tiling) Print(ctx context.Context, puzzle kind.Problem, key string, _ kind.Recipe) (kind.Printout, error) {
	p, ok := puzzle.(*problem)
	if !ok {
		return kind.Printout{}, kind.ErrForeign
	}
	out := kind.Printout{Target: p.printedGrid(), CutOuts: p.printedStock(), Handy: 10, Least: 3}
	out.Target.Shapes = append(out.Target.Shapes, p.Rules(), p.Frame())
	if key == "" {
		return out, nil
	}
	c, err := p.lay(ctx, key)
	answer := p.printedGrid()
	answer.Shapes = append(answer.Shapes, render.Shape{Rings: p.borders(c), Stroke: render.Ink, Width: 1.8})
	out.Answer = []render.Panel{answer}
	return out, err
}

func (p *problem) printedGrid() render.Panel {
	return p.paint("", func(i int) color.NRGBA {
		if p.region[i] {
			return color.NRGBA{}
		}
		return render.Blend(render.Ink, render.Front, 0.55)
	})
}

// printedStock has every piece if they are few enough to cut out, and otherwise one of each shape.
func (p *problem) printedStock() (pieces []render.Panel) {
	const mostCut = 60
	total := 0
	for _, most := range p.caps[1:] {
		total += min(most, mostCut+1)
	}
	for shape := 1; shape <= shapeCount; shape++ {
		piece := cells.Shape(shapes[shape][:]).Oriented(6).CutOut("↑") // rows count downwards
		copies := min(p.caps[shape], 1)
		switch {
		case total <= mostCut:
			copies = p.caps[shape]
		case p.caps[shape] == unlimited:
			piece.Label = "any number"
		default:
			piece.Label = "up to " + strconv.Itoa(p.caps[shape])
		}
		pieces = append(pieces, slices.Repeat([]render.Panel{piece}, copies)...)
	}
	return pieces
}
