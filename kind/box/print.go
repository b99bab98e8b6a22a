package box

import (
	"context"
	"strconv"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// Handbook implements kind.Printer.
func (k box) Handbook() kind.Handbook {
	turning := "You may turn a piece round, but not over: its number must stay on top."
	if k.orientations > 4 {
		turning = "You may turn a piece round, and turn it over."
	}
	return kind.Handbook{Unit: "a cell", Rules: []string{
		"Each puzzle has a box and some numbered pieces. Cut out the pieces, and lay them all in the box.",
		"Pieces keep to the grid. They may not overlap, stick out of the box, or cover a dark cell.",
		turning,
	}}
}

// Print implements kind.Printer.
func (box) Print(_ context.Context, puzzle kind.Problem, key string, _ kind.Recipe) (kind.Printout, error) {
	p, ok := puzzle.(*problem)
	if !ok {
		return kind.Printout{}, kind.ErrForeign
	}
	out := kind.Printout{Target: p.printedBox(nil), Handy: 10, Least: 4}
	for i, item := range p.items {
		out.CutOuts = append(out.CutOuts, item.CutOut(strconv.Itoa(i)))
	}
	if key == "" {
		return out, nil
	}
	placed, err := p.placements(key)
	out.Answer = []render.Panel{p.printedBox(placed)}
	return out, err
}

func (p *problem) printedBox(placed []placement) render.Panel {
	panel := render.Panel{Shapes: p.emptyBox().Shapes}
	for _, at := range placed {
		piece := p.covered(at).CutOut(strconv.Itoa(at.item))
		panel.Shapes = append(panel.Shapes, piece.Shapes...)
		panel.Marks = append(panel.Marks, piece.Marks...)
	}
	panel.Shapes = append(panel.Shapes, p.Frame())
	return panel
}
