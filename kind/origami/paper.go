package origami

import (
	"context"
	"image/color"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/render"
)

const (
	tooNarrow  kind.Rejection = "a facet too narrow to fold"
	notByHand  kind.Rejection = "a fold that no hand can make"
	unfoldable kind.Rejection = "paper cannot fold it"
)

// paperFault says why a key does not suit --paper.
func paperFault(key fold.Solution, r styles.Recipe) kind.Rejection {
	// A candidate whose order takes longer than this is not worth waiting for.
	const steps = 200 * budget.Millisecond
	if styles.HasNarrowFacet(key) {
		return tooNarrow
	}
	if h, hasFolds := styles.HistoryOf(r); hasFolds {
		if !h.IsByHand() {
			return notByHand
		}
		return "" // such folds leave an order
	}
	found, _ := layers.Solve(context.Background(), layers.Pattern{Solution: key}, layers.Options{Steps: steps})
	if !found.Foldable {
		return unfoldable
	}
	return ""
}

// Folds implements kind.Folder.
func (origami) Folds(key string) (folds, isKnown bool) {
	s, err := stack(context.Background(), key, "")
	return s.Foldable, err == nil
}

// DrawFolded implements kind.Folder.
func (origami) DrawFolded(ctx context.Context, design string, recipe kind.Recipe) (render.Picture, error) {
	s, err := stack(ctx, design, recipe)
	if err != nil {
		return render.Picture{}, err
	}
	if !s.Foldable {
		return render.Picture{}, kind.ErrUnfoldable
	}
	frame := geom.FrameOf(s.Destination)
	red := render.Blend(render.Thick, render.Paper, 0.25)
	above := render.Panel{
		Label: "from above; the back of the paper is red", Shapes: drawLook(s.Order.View(false), frame.MapRing, red),
	}
	turnedOver := func(ring geom.Ring) []complex128 {
		mapped := frame.MapRing(ring)
		for i, p := range mapped {
			mapped[i] = complex(-real(p), imag(p))
		}
		return mapped
	}
	below := render.Panel{Label: "turned over", Shapes: drawLook(s.Order.View(true), turnedOver, red)}
	return render.Picture{Caption: s.note, Panels: []render.Panel{above, below}}, nil
}

func drawLook(look layers.View, place func(geom.Ring) []complex128, ofBack color.NRGBA) []render.Shape {
	// A thin stroke hides the seams between the cells of one colour.
	const seam = 0.8
	front := render.Shape{Fill: render.Front, Stroke: render.Front, Width: seam}
	back := render.Shape{Fill: ofBack, Stroke: ofBack, Width: seam}
	edges := render.Shape{Stroke: render.Ink, Width: edgeWidth}
	for _, ring := range look.Front {
		front.Rings = append(front.Rings, place(ring))
	}
	for _, ring := range look.Back {
		back.Rings = append(back.Rings, place(ring))
	}
	for _, e := range look.Edges {
		edges.Rings = append(edges.Rings, place(geom.Ring{e.A, e.B}))
	}
	return []render.Shape{back, front, edges}
}
