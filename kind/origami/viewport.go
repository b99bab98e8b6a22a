package origami

import (
	"errors"
	"fmt"
	"math"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/render"
)

// viewport places the paper of a script's steps for drawing. It turns it as it lies, but keeps
// it near the origin, since a key may lie further off than floats can tell.
type viewport struct {
	frame geom.Frame
	turn  complex128
}

func viewportOf(s styles.Script) viewport {
	frame := geom.FrameOf(s.Last().After.Destination)
	return viewport{frame, geom.Complex(s.Pose().Turn)}
}

func (t viewport) place(p fold.Point) complex128 { return t.frame.Map(p) * t.turn }

func (t viewport) ring(r geom.Ring) []complex128 {
	return planar.Turned([][]complex128{t.frame.MapRing(r)}, t.turn)[0]
}

// drawPaper shows the paper with a dot on each vertex, and leaves room for flaps to land.
func drawPaper(s styles.Script) render.Panel {
	const room, dotRadius = 0.22, 0.009
	t, last := viewportOf(s), s.Last()
	low, high := planar.Bounds(t.ring(last.After.Destination))
	half := complex(1, 1) * complex(max(real(high-low), imag(high-low))/2+room, 0)
	shapes := []render.Shape{{Rings: [][]complex128{{(low+high)/2 - half, (low+high)/2 + half}}}}
	for f, isDown := range last.After.FaceDown() {
		facet := render.Shape{Fill: render.Paper, Stroke: render.Ink, Width: 1}
		facet.Rings = [][]complex128{t.ring(geom.Pick(last.After.Destination, last.After.Facets[f]))}
		if isDown {
			facet.Fill = render.Back
		}
		if !last.IsByHand {
			facet.Fill = render.Translucent(facet.Fill)
		}
		shapes = append(shapes, facet)
	}
	var places geom.PointSet
	dots := render.Shape{Fill: render.Ink}
	for _, p := range last.After.Destination {
		places.Add(p)
	}
	for _, p := range places.Points {
		dots.Rings = append(dots.Rings, render.Disc(t.place(p), dotRadius))
	}
	corner, _ := geom.Bounds(s.Pose().ApplyAll(last.After.Destination))
	label := fmt.Sprintf("the paper, from x = %.3g and y = %.3g", corner.X.Float64(), corner.Y.Float64())
	return render.Panel{Label: label, Shapes: append(shapes, dots)}
}

// foldByClicks takes a vertex, and then a vertex or a point of an edge.
func foldByClicks(d kind.Design, s styles.Script, g kind.Gesture, flap string) (kind.Edited, error) {
	t, paper := viewportOf(s), s.Last().After
	if len(g.Points) == 0 {
		return kind.Edited{}, errors.New("click a dot")
	}
	from, distance := t.nearest(paper.Destination, g.Points[0])
	if distance > 2*g.Reach {
		return kind.Edited{}, errors.New("click one of the dots")
	}
	ringed := func(p fold.Point) render.Shape {
		return render.Shape{Rings: [][]complex128{render.Disc(t.place(p), g.Reach*0.7)}, Stroke: render.Missing, Width: 2.5}
	}
	edited := kind.Edited{Design: d, Overlay: []render.Shape{ringed(from)}}
	if len(g.Points) == 1 {
		edited.Next = "Now click where it should land: another dot, or a point on an edge. The same dot, or Esc, lets go."
		return edited, nil
	}
	to, ok := t.target(paper, from, g.Points[1], g.Reach)
	if !ok {
		return edited, errors.New("click another dot, or a point on an edge")
	}
	pose := s.Pose()
	design, next, err := withLine(d, fmt.Sprintf("fold %s to %s%s", pose.Apply(from), pose.Apply(to), flap))
	if err != nil {
		return edited, err
	}
	edited.Design, edited.Overlay = design, append(t.drawLanding(next.Last()), ringed(from), ringed(to))
	return edited, nil
}

func (t viewport) nearest(points []fold.Point, click complex128) (best fold.Point, least float64) {
	least = math.Inf(1)
	for _, p := range points {
		if distance := planar.Abs(t.place(p) - click); distance < least {
			best, least = p, distance
		}
	}
	return best, least
}

// target prefers a vertex, then a point of an edge that lies at a multiple of 45° from the moving
// one, and then one at a sixteenth of the paper. In that order they keep a key's numbers short.
func (t viewport) target(paper fold.Solution, from fold.Point, click complex128, reach float64) (fold.Point, bool) {
	const sixteenths = 16
	var aligned, onGrid []fold.Point
	for _, edge := range paper.Edges() {
		a, b := paper.Destination[edge.Ends[0]], paper.Destination[edge.Ends[1]]
		if planar.Distance(click, t.place(a), t.place(b)) > reach {
			continue
		}
		for _, way := range []fold.Point{fold.Pt(1, 0), fold.Pt(1, 1), fold.Pt(0, 1), fold.Pt(-1, 1)} {
			aligned = append(aligned, crossing(a, b, from, way)...)
		}
		// The lines of the grid that cross the edge most steeply.
		across, along := fold.Pt(0, 1), fold.Pt(1, 0)
		if run := geom.Complex(b.Sub(a)); math.Abs(real(run)) < math.Abs(imag(run)) {
			across, along = along, across
		}
		for i := int64(-sixteenths); i <= 2*sixteenths; i++ {
			onGrid = append(onGrid, crossing(a, b, along.Scale(fold.NewRat(i, sixteenths)), across)...)
		}
	}
	for i, points := range [][]fold.Point{paper.Destination, aligned, onGrid} {
		isLastResort := i == 2 && len(points) > 0
		if p, distance := t.nearest(points, click); distance <= reach || isLastResort {
			return p, !p.Equal(from)
		}
	}
	return fold.Point{}, false
}

// crossing returns the point where a line crosses the inside of the edge from a to b, if it does.
func crossing(a, b, through, way fold.Point) []fold.Point {
	beyond := through.Add(way)
	if geom.Orient(through, beyond, a)*geom.Orient(through, beyond, b) >= 0 {
		return nil
	}
	return []fold.Point{geom.Meet(through, beyond, a, b)}
}

// drawLanding shows where a step's flap lands, and pales where it was.
func (t viewport) drawLanding(s styles.Step) (shapes []render.Shape) {
	mirror := geom.Reflection(s.Line.A, s.Line.B)
	landing := render.Missing
	landing.A = 0x38
	var landed []render.Shape
	for f, facet := range s.After.Facets {
		if ring := geom.Pick(s.After.Destination, facet); s.Moved[f] {
			was := [][]complex128{t.ring(mirror.ApplyAll(ring))}
			shapes = append(shapes, render.Shape{Rings: was, Fill: render.Translucent(render.Front)})
			landed = append(landed, render.Shape{
				Rings: [][]complex128{t.ring(ring)}, Fill: landing, Stroke: render.Missing, Width: 1.4,
			})
		}
	}
	return append(shapes, landed...)
}
