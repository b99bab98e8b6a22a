package render

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

const (
	outlineWidth = 2.2
	creaseWidth  = 1.1
)

// Problem shows the silhouette and the skeleton, and nothing of any solution.
func Problem(p fold.Problem) Picture {
	if isEmpty(p) {
		return nothing("the problem has no silhouette")
	}
	frame := geom.FrameOf(p.Silhouette...)
	fill := Shape{Rings: mapRings(frame, p.Silhouette), Fill: Paper}
	label := "silhouette and skeleton" + across(frame)
	return Picture{Panels: []Panel{{Label: label, Shapes: append([]Shape{fill}, lines(frame, p)...)}}}
}

// Solution shows a valid solution folded, shaded by its layers, beside its crease pattern.
func Solution(s fold.Solution) Picture {
	if len(s.Facets) == 0 {
		return nothing("the solution has no facets")
	}
	a := geom.Arrange(foldedStrokes(s), nil)
	p := fold.Problem{Silhouette: a.Rings(geom.First), Skeleton: a.Runs}
	frame := geom.FrameOf(p.Silhouette...)
	shapes, deepest := layers(frame, a)
	label := fmt.Sprintf("silhouette and skeleton%s, darkest at depth %d", across(frame), deepest)
	return Picture{Panels: []Panel{{Label: label, Shapes: append(shapes, lines(frame, p)...)}, creasePattern(s)}}
}

// Answer shows a problem beside the crease pattern of a valid solution. If the
// solution is not exact, the first panel shows where the two differ. One that is not valid is left out.
func Answer(p fold.Problem, s fold.Solution) Picture {
	verdict := fold.Judge(p, s)
	if !verdict.Valid {
		return Problem(p)
	}
	if verdict.Exact() {
		picture := Solution(s)
		frame := geom.FrameOf(p.Silhouette...)
		shapes := picture.Panels[0].Shapes
		picture.Panels[0].Shapes = append(shapes[:len(shapes)-2], lines(frame, p)...)
		return picture
	}
	strokes := foldedStrokes(s)
	for _, ring := range p.Silhouette {
		strokes = geom.Outline(strokes, ring, geom.Winding{0, 1})
	}
	a := geom.Arrange(strokes, nil)
	frame := geom.FrameOf(a.Points)
	region := func(answer, problem bool) [][]complex128 {
		return mapRings(frame, a.Rings(func(w geom.Winding) bool { return w[0] > 0 == answer && w[1] > 0 == problem }))
	}
	overlay := Panel{Label: "blue is missing from the answer, red is extra", Shapes: []Shape{
		{Rings: region(true, true), Fill: Paper},
		{Rings: mapRings(frame, p.Silhouette), Stroke: Ink, Width: creaseWidth},
		// The strokes keep a difference in sight however thin it is.
		{Rings: region(false, true), Fill: Missing, Stroke: Missing, Width: outlineWidth},
		{Rings: region(true, false), Fill: Extra, Stroke: Extra, Width: outlineWidth},
	}}
	return Picture{Panels: []Panel{overlay, creasePattern(s)}}
}

func isEmpty(p fold.Problem) bool { return len(p.Silhouette) == 0 || len(p.Silhouette[0]) == 0 }

// nothing is a blank picture that says why.
func nothing(why string) Picture { return Picture{Panels: []Panel{{Label: why}}} }

// foldedStrokes outlines each facet where it lies, so that region 0 counts layers of paper.
func foldedStrokes(s fold.Solution) []geom.Stroke {
	var strokes []geom.Stroke
	for _, facet := range s.Facets {
		ring := geom.Pick(s.Destination, facet)
		strokes = geom.Outline(strokes, ring, geom.Winding{int32(geom.Direction(ring))})
	}
	return strokes
}

func across(frame geom.Frame) string {
	if side := frame.Side.Float64(); side > 0 && !math.IsInf(side, 0) {
		return fmt.Sprintf(", %.3g across", side)
	}
	return ""
}

func mapRings(frame geom.Frame, rings []geom.Ring) [][]complex128 {
	mapped := make([][]complex128, len(rings))
	for i, ring := range rings {
		mapped[i] = frame.MapRing(ring)
	}
	return mapped
}

// lines draws the skeleton and the outline. A segment far outside the silhouette,
// which only a hand-made file has, is left out so that it cannot shrink the rest.
func lines(frame geom.Frame, p fold.Problem) []Shape {
	skeleton := Shape{Stroke: Hint, Width: creaseWidth}
	for _, s := range p.Skeleton {
		if a, b := frame.Map(s.A), frame.Map(s.B); planar.Abs(a) < 4 && planar.Abs(b) < 4 {
			skeleton.Rings = append(skeleton.Rings, []complex128{a, b})
		}
	}
	return []Shape{skeleton, {Rings: mapRings(frame, p.Silhouette), Stroke: Ink, Width: outlineWidth}}
}

// layers paints each depth over the shallower ones, so that no seam shows between faces.
func layers(frame geom.Frame, a *geom.Arrangement) (shapes []Shape, deepest int32) {
	present := map[int32]bool{}
	for _, half := range a.Halves {
		if half.Left[0] > 0 {
			present[half.Left[0]] = true
		}
	}
	depths := slices.Sorted(maps.Keys(present))
	shallowest, deepest := depths[0], depths[len(depths)-1]
	for _, depth := range depths {
		shade := math.Pow(float64(depth-shallowest)/float64(max(deepest-shallowest, 3)), 0.85)
		rings := a.Rings(func(w geom.Winding) bool { return w[0] >= depth })
		shapes = append(shapes, Shape{Rings: mapRings(frame, rings), Fill: Blend(Paper, Thick, shade)})
	}
	return shapes, deepest
}

func creasePattern(m fold.Solution) Panel {
	square := [][]complex128{Box(0, 0, 1, 1)}
	frame := geom.FrameOf(m.Source)
	back := Shape{Fill: Back}
	for f, isDown := range m.FaceDown() {
		if isDown {
			back.Rings = append(back.Rings, frame.MapRing(geom.Pick(m.Source, m.Facets[f])))
		}
	}
	creases := Shape{Stroke: Ink, Width: creaseWidth}
	for _, edge := range m.Edges() {
		creases.Rings = append(creases.Rings, frame.MapRing(geom.Pick(m.Source, edge.Ends[:])))
	}
	return Panel{Label: "crease pattern, blue facets face down", Shapes: []Shape{
		{Rings: square, Fill: Front}, back, creases, {Rings: square, Stroke: Ink, Width: outlineWidth},
	}}
}
