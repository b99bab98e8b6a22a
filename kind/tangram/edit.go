package tangram

import (
	"context"
	"errors"
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/render"
)

const (
	moveTool  kind.ToolName = "move"
	leftTool  kind.ToolName = "left"
	rightTool kind.ToolName = "right"
	swingTool kind.ToolName = "swing"
	flipTool  kind.ToolName = "flip"
	cutTool   kind.ToolName = "cut"

	eighthTurn = math.Pi / 4
)

// Edit implements kind.Editor.
func (tangram) Edit(_ context.Context, d kind.Design, g kind.Gesture) (kind.Edited, error) {
	l, err := readLayout(d)
	if err != nil {
		return kind.Edited{}, err
	}
	errMissed := errors.New("start on a piece")
	if len(g.Points) == 0 {
		return kind.Edited{}, errMissed
	}
	from, to := g.Points[0], g.Points[len(g.Points)-1]
	if g.Tool == cutTool {
		return l.cutAlong(l.snapped(from, g.Reach), l.snapped(to, g.Reach))
	}
	i := l.pieceAt(from)
	if i < 0 {
		return kind.Edited{}, errMissed
	}
	piece, others := l[i], slices.Delete(slices.Clone(l), i, i+1)
	middle := planar.Middle(piece)
	turned := func(angle float64) polygon { return piece.moved(1, -middle).moved(cmplx.Rect(1, angle), middle) }
	switch g.Tool {
	case moveTool:
		piece = piece.moved(1, to-from)
	case leftTool:
		piece = turned(eighthTurn)
	case rightTool:
		piece = turned(-eighthTurn)
	case swingTool:
		piece = turned(others.snappedAngle(piece, cmplx.Phase(to-middle)-cmplx.Phase(from-middle)))
	case flipTool:
		piece = placement{flip: true}.apply(piece.moved(1, -middle)).moved(1, middle)
	default:
		return kind.Edited{}, adapter.ErrNoTool
	}
	l[i] = piece.moved(1, others.snapShift(piece, g.Reach))
	_, err = readLayout(l.design()) // it may have been dragged out of bounds
	return kind.Edited{Design: l.design()}, err
}

// pieceAt returns the last that has a point, which is drawn on top, or -1.
func (l layout) pieceAt(p complex128) int {
	for i, piece := range slices.Backward(l) {
		if planar.Contains(piece, p) {
			return i
		}
	}
	return -1
}

// shortest keeps the shortest of the shifts that it is offered, within some reach.
type shortest struct {
	shift complex128
	reach float64
}

func (s *shortest) offer(shift complex128) {
	if length := planar.Abs(shift); length < s.reach {
		s.shift, s.reach = shift, length
	}
}

// snapShift returns a short shift that lays a piece against another, and then along that to a corner or to the middle
// of an edge. However large the reach is, a piece moves by only a part of its own size.
func (l layout) snapShift(piece polygon, reach float64) complex128 {
	const edgeShare, pointShare = 0.4, 0.2
	size := math.Sqrt(planar.Area(piece))
	toEdge := shortest{reach: min(reach, edgeShare*size)}
	for _, other := range l {
		for _, e := range regionOf(other) {
			for _, own := range piece {
				toEdge.offer(e.nearest(own) - own)
			}
		}
		for _, e := range regionOf(piece) {
			for _, corner := range other {
				toEdge.offer(corner - e.nearest(corner))
			}
		}
	}
	toPoint := shortest{reach: min(1.5*reach, pointShare*size)}
	for _, e := range regionOf(l...) {
		for _, own := range regionOf(piece.moved(1, toEdge.shift)) {
			toPoint.offer(e.from - own.from)
			toPoint.offer(e.middle() - own.from)
			toPoint.offer(e.from - own.middle())
			toPoint.offer(e.middle() - own.middle())
		}
	}
	return toEdge.shift + toPoint.shift
}

func (e edge) middle() complex128 { return (e.from + e.to) / 2 }

func (e edge) nearest(p complex128) complex128 {
	share := real((p - e.from) / (e.to - e.from))
	return e.from + planar.Scale(e.to-e.from, min(max(share, 0), 1))
}

// snappedAngle returns the nearest turn that makes an edge parallel to another's or to an axis, if one is near.
func (l layout) snappedAngle(piece polygon, angle float64) float64 {
	const near = 0.1 // about 6°
	best := shortest{reach: near}
	for _, own := range regionOf(piece) {
		heading := cmplx.Phase(own.to-own.from) + angle
		best.offer(complex(math.Remainder(-heading, math.Pi/2), 0))
		for _, e := range regionOf(l...) {
			best.offer(complex(math.Remainder(cmplx.Phase(e.to-e.from)-heading, math.Pi), 0))
		}
	}
	return angle + real(best.shift)
}

// snapped returns a corner or the middle of an edge, if one is within reach.
func (l layout) snapped(p complex128, reach float64) complex128 {
	best := shortest{reach: reach}
	for _, e := range regionOf(l...) {
		best.offer(e.from - p)
		best.offer(e.middle() - p)
	}
	return p + best.shift
}

// cutAlong cuts the convex piece that has the middle of a stroke.
func (l layout) cutAlong(from, to complex128) (kind.Edited, error) {
	const leastShare = 0.03 // of its area, for each part
	line := render.Shape{Rings: [][]complex128{{from, to}}, Stroke: render.Missing, Width: 2}
	edited := kind.Edited{Overlay: []render.Shape{line}}
	i := l.pieceAt((from + to) / 2)
	switch {
	case i < 0 || same(from, to):
		return edited, errors.New("drag a line right across one piece")
	case len(convexParts(l[i])) > 1:
		return edited, errors.New("a piece with a notch cannot be cut")
	}
	left := polygon(planar.Clip(l[i], from, to)).corners()
	right := polygon(planar.Clip(l[i], to, from)).corners()
	if min(planar.Area(left), planar.Area(right)) < leastShare*planar.Area(l[i]) {
		return edited, errors.New("that would cut off only a sliver")
	}
	l[i] = left
	edited.Design = append(l, right).design()
	_, err := readLayout(edited.Design)
	return edited, err
}
