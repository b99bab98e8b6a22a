package origami

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/render"
)

const (
	framesPerFold = 10
	// A frame is shown for swinging, but longer after a fold and at both ends.
	swinging  = 60 * time.Millisecond
	afterFold = 350 * time.Millisecond
	atStart   = 700 * time.Millisecond
	atEnd     = 2500 * time.Millisecond
	edgeWidth = 1.4
)

// Animate implements kind.Folder.
func (origami) Animate(recipe kind.Recipe) ([]render.Frame, error) {
	h, err := historyOf(recipe)
	if err != nil {
		return nil, err
	}
	var frames []render.Frame
	for i, s := range h.steps {
		caption := fmt.Sprintf("fold %d of %d", i+1, len(h.steps))
		// A fold starts where the last ended, so only the first shows its start.
		for f := min(i, 1); f <= framesPerFold; f++ {
			swing := -math.Cos(math.Pi * float64(f) / framesPerFold)
			picture := render.Picture{Caption: caption, Panels: []render.Panel{{Shapes: drawSwing(s, swing, h.turn)}}}
			frames = append(frames, render.Frame{Picture: picture, Shown: swinging})
		}
		frames[len(frames)-1].Shown = afterFold
	}
	frames[0].Shown = atStart
	frames[len(frames)-1].Shown = atEnd
	holdScale(frames)
	return frames, nil
}

// holdScale adds to each frame an unseen shape that goes around all of them.
func holdScale(frames []render.Frame) {
	var everywhere [][]complex128
	for _, frame := range frames {
		for _, shape := range frame.Picture.Panels[0].Shapes {
			everywhere = append(everywhere, shape.Rings...)
		}
	}
	low, high := planar.Bounds(everywhere...)
	for _, frame := range frames {
		panel := &frame.Picture.Panels[0]
		panel.Shapes = append(panel.Shapes, render.Shape{Rings: [][]complex128{{low, high}}})
	}
}

// drawSwing shows the paper while the flap swings from -1 to 1.
func drawSwing(s styles.Step, swing float64, turn complex128) []render.Shape {
	hasTurnedOver := swing >= 0
	var flap, rest []render.Shape
	for i, isDown := range s.After.FaceDown() {
		ring := geom.Floats(geom.Pick(s.After.Destination, s.After.Facets[i]))
		if s.Moved[i] {
			ring = lifted(ring, s.Line, swing)
			isDown = isDown == hasTurnedOver
		}
		for k := range ring {
			ring[k] *= turn
		}
		shape := render.Shape{Rings: [][]complex128{ring}, Fill: render.Paper, Stroke: render.Ink, Width: edgeWidth}
		if isDown {
			shape.Fill = render.Back
		}
		if s.Moved[i] {
			flap = append(flap, shape)
		} else {
			rest = append(rest, shape)
		}
	}
	if !hasTurnedOver {
		slices.Reverse(flap)
	}
	if s.IsUnder {
		return append(flap, rest...)
	}
	return append(rest, flap...)
}

// lifted returns a folded ring as seen from above while it swings about the line:
// at 1 it has landed, and at -1 it has not left.
func lifted(ring []complex128, line fold.Segment, at float64) []complex128 {
	origin, along := geom.Complex(line.A), geom.Complex(line.B.Sub(line.A))
	out := make([]complex128, len(ring))
	for i, p := range ring {
		local := (p - origin) / along
		out[i] = origin + along*complex(real(local), imag(local)*at)
	}
	return out
}
