package tangram

import (
	"context"
	"image/color"
	"math"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// Handbook implements kind.Printer.
func (tangram) Handbook() kind.Handbook {
	return kind.Handbook{Unit: "a unit of the puzzle's file", Rules: []string{
		"Each puzzle has a grey shape and some numbered pieces. Cut out the pieces, and lay them all on the shape.",
		"They must cover it exactly, with no gap and no overlap. You may turn a piece round, and turn it over.",
	}}
}

// Print implements kind.Printer.
func (tangram) Print(_ context.Context, puzzle kind.Problem, key string, _ kind.Recipe) (kind.Printout, error) {
	p, ok := puzzle.(*problem)
	if !ok {
		return kind.Printout{}, kind.ErrForeign
	}
	// These are the sides of a square as large as the average piece.
	const handy, least = 30, 6
	side := math.Sqrt(p.area() / float64(len(p.pieces)))
	out := kind.Printout{MayTurn: true, Handy: kind.Millimetres(handy / side), Least: kind.Millimetres(least / side)}
	outline := render.Shape{Fill: render.Faint, Stroke: render.Ink, Width: 1.6}
	for _, ring := range p.rings {
		outline.Rings = append(outline.Rings, ring)
	}
	out.Target.Shapes = []render.Shape{outline}
	pale := func(int) color.NRGBA { return render.Pale }
	loose := withPieces(render.Panel{}, p.pieces, pale)
	for i := range p.pieces {
		out.CutOuts = append(out.CutOuts, render.Panel{Shapes: loose.Shapes[i : i+1], Marks: loose.Marks[i : i+1]})
	}
	if key == "" {
		return out, nil
	}
	placed, err := p.placed(key)
	out.Answer = []render.Panel{withPieces(render.Panel{}, placed, pale)}
	return out, err
}
