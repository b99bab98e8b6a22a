package origami

import (
	"context"
	"slices"

	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// Handbook implements kind.Printer.
func (origami) Handbook() kind.Handbook {
	square := render.Shape{Rings: [][]complex128{render.Box(0, 0, 1, 1)}, Stroke: render.Ink, Width: edgeWidth}
	return kind.Handbook{
		Unit: "the side of the square",
		Rules: []string{
			"Each puzzle is a grey shape. Fold a square of paper flat, so that it covers exactly that shape. " +
				"You may fold any way you like, but you may not cut or tear.",
			"The thin lines inside a shape are a hint: the edges and creases of our answer lie there, on one layer or " +
				"another. Yours need not.",
			"Cut out the square on the next page, or use it to mark other paper. Thin paper folds best.",
		},
		Legend: []string{
			"A dashed line is a valley: fold towards you. A line of dashes and dots is a mountain: fold away from you.",
			"In a step, the bold outline is the flap that moves, and the arrow takes a corner to its new place. " +
				"The paper starts with its white side up. Each picture is as large as its space allows.",
		},
		CutOuts: []render.Panel{{Label: "Each puzzle takes one square of this size.", Shapes: []render.Shape{square}}},
	}
}

// Print implements kind.Printer.
func (origami) Print(ctx context.Context, puzzle kind.Problem, key string, recipe kind.Recipe) (kind.Printout, error) {
	p, ok := puzzle.(problem)
	if !ok {
		return kind.Printout{}, kind.ErrForeign
	}
	out := kind.Printout{Target: p.printed(), MayTurn: true, Handy: 180, Least: 100}
	if key == "" {
		return out, nil
	}
	s, err := stack(ctx, key, recipe)
	if err != nil {
		return out, err
	}
	if h, err := historyOf(recipe); err == nil {
		out.Steps = h.diagrams()
		if h.steps[len(h.steps)-1].IsByHand {
			return out, nil
		}
		out.Note = "From the step that tucks a flap in, the pictures show the paper as if it were clear. " +
			"It may be easier to make all the creases of the pattern first."
	}
	out.Answer = []render.Panel{printedPattern(s)}
	if !s.Foldable {
		out.Note = "Real paper cannot fold this answer, as it would pass through itself. Another answer may exist."
		return out, nil
	}
	look := drawLook(s.Order.View(false), geom.FrameOf(s.Destination).MapRing, render.Faint)
	out.Answer = append(out.Answer, render.Panel{Label: "Folded", Shapes: look})
	return out, nil
}

// printed has the paper's side as its unit.
func (p problem) printed() render.Panel {
	frame := geom.FrameOf(p.Silhouette...)
	shapes := render.Problem(p.Problem).Panels[0].Shapes
	for i := range shapes {
		shapes[i].Rings = planar.Turned(shapes[i].Rings, complex(frame.Side.Float64(), 0))
		shapes[i].Width *= 0.75
	}
	shapes[0].Fill = render.Pale
	return render.Panel{Shapes: shapes}
}

func printedPattern(s stacking) render.Panel {
	const dash = 0.018
	lines := map[layers.Sign][][]complex128{}
	edges := s.Edges()
	for i, sign := range s.Order.Signs(s.Solution) {
		ends := geom.Floats(geom.Pick(s.Source, edges[i].Ends[:]))
		lines[sign] = append(lines[sign], dashed(ends[0], ends[1], sign, dash)...)
	}
	return render.Panel{Label: "The creases", Shapes: []render.Shape{
		{Rings: slices.Concat(lines[layers.Valley], lines[layers.Unknown]), Stroke: render.Ink, Width: 1},
		{Rings: slices.Concat(lines[layers.Mountain], lines[layers.Border]), Stroke: render.Ink, Width: 2},
	}}
}

// dashed returns a line as origami books draw one of its sign, with dashes of about the given length.
func dashed(from, to complex128, sign layers.Sign, dash float64) (dashes [][]complex128) {
	// A pattern has the start and end of each stroke, and then its own length.
	pattern := map[layers.Sign][]float64{
		layers.Valley: {0.3, 1.3, 1.6}, layers.Mountain: {0.25, 1.65, 2.2, 2.25, 2.55},
	}[sign]
	if pattern == nil {
		return [][]complex128{{from, to}}
	}
	period := pattern[len(pattern)-1]
	repeats := max(int(planar.Abs(to-from)/(dash*period)+0.5), 1)
	for i := range repeats {
		at := func(x float64) complex128 {
			return from + planar.Scale(to-from, (float64(i)+x/period)/float64(repeats))
		}
		for stroke := range slices.Chunk(pattern[:len(pattern)-1], 2) {
			dashes = append(dashes, []complex128{at(stroke[0]), at(stroke[1])})
		}
	}
	return dashes
}
