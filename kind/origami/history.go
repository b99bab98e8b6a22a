package origami

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/paper"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/render"
)

// step is one fold of a history.
type step struct {
	line geom.Segment
	// after lists its facets from the bottom layer up.
	after paper.Mesh
	// moved tells, by facet of after, which ones the fold moved.
	moved []bool
	// under says that the flap went below the rest. Settled says that real paper can
	// make this fold and all before it, so that the order of the layers is known.
	under, settled bool
}

func historyOf(recipe kind.Recipe) ([]step, geom.Isometry, error) {
	r, err := styles.Parse(recipe)
	if err != nil {
		return nil, geom.Isometry{}, err
	}
	history, ok := styles.HistoryOf(r)
	if !ok {
		return nil, geom.Isometry{}, fmt.Errorf("a puzzle of style %s is drawn as a crease pattern, and has no fold sequence", r.Style)
	}
	var steps []step
	mesh, settled := paper.Square(), true
	for _, f := range history.Folds {
		// Vertex numbers depend on the order of the facets, so each fold is made
		// on the mesh as the style had it, and the layers are followed beside it.
		next, _ := mesh.Fold(f)
		layers := paper.Square()
		if len(steps) > 0 {
			layers = steps[len(steps)-1].after
		}
		if f.Flap != paper.AllLayers {
			f.Flap = slices.IndexFunc(layers.Source, mesh.Source[f.Flap].Equal)
		}
		s := foldLayers(layers, f)
		settled = settled && s.settled
		s.settled = settled
		steps, mesh = append(steps, s), next
	}
	if len(steps) == 0 {
		return nil, geom.Isometry{}, errors.New("the recipe makes no fold")
	}
	return steps, history.Turn, nil
}

// foldLayers folds the flap over the rest if nothing lies on it, or else under the
// rest if nothing lies below it.
func foldLayers(before paper.Mesh, f paper.Fold) step {
	after, _ := before.Fold(f)
	s := step{line: geom.Segment{A: f.A, B: f.B}, after: after}
	type piece struct {
		ring  []complex128
		layer int
	}
	var flap, rest []piece
	for _, facet := range after.Facets {
		moved := slices.ContainsFunc(facet, func(v int) bool {
			return v < len(before.Source) && !before.Destination[v].Equal(after.Destination[v])
		})
		ring, source := floats(geom.Pick(after.Destination, facet)), floats(geom.Pick(after.Source, facet))
		layer := slices.IndexFunc(before.Facets, func(old []int) bool {
			return planar.Contains(floats(geom.Pick(before.Source, old)), (source[0]+source[1]+source[2])/3)
		})
		if s.moved = append(s.moved, moved); moved {
			flap = append(flap, piece{lifted(ring, s.line, -1), layer})
		} else {
			rest = append(rest, piece{ring, layer})
		}
	}
	covered, covering := false, false
	for _, p := range flap {
		for _, q := range rest {
			if overlap(p.ring, q.ring) {
				covered, covering = covered || q.layer > p.layer, covering || q.layer < p.layer
			}
		}
	}
	if s.settled, s.under = !covered || !covering, covered && !covering; s.under {
		s.after.Facets = slices.Concat(after.Facets[len(rest):], after.Facets[:len(rest)])
		slices.Reverse(s.moved)
	}
	return s
}

func floats(ring geom.Ring) []complex128 {
	out := make([]complex128, len(ring))
	for i, p := range ring {
		out[i] = geom.Complex(p)
	}
	return out
}

func overlap(a, b []complex128) bool {
	if planar.Area(b) < 0 {
		b = slices.Clone(b)
		slices.Reverse(b)
	}
	return math.Abs(planar.Area(planar.Intersect(a, b))) > 1e-12
}

// lifted returns a folded ring as seen from above while it swings about the line:
// at 1 it has landed, and at -1 it has not left.
func lifted(ring []complex128, line geom.Segment, at float64) []complex128 {
	origin, along := geom.Complex(line.A), geom.Complex(line.B.Sub(line.A))
	out := make([]complex128, len(ring))
	for i, p := range ring {
		local := (p - origin) / along
		out[i] = origin + along*complex(real(local), imag(local)*at)
	}
	return out
}

// Animate implements kind.Animator.
func (Kind) Animate(recipe kind.Recipe) ([]render.Frame, error) {
	const framesPerFold = 10
	steps, turn, err := historyOf(recipe)
	if err != nil {
		return nil, err
	}
	var frames []render.Frame
	var everywhere [][]complex128
	for i, s := range steps {
		for f := min(i, 1); f <= framesPerFold; f++ {
			shapes := s.draw(-math.Cos(math.Pi*float64(f)/framesPerFold), geom.Complex(turn.Turn))
			for _, shape := range shapes {
				everywhere = append(everywhere, shape.Rings...)
			}
			picture := render.Picture{Caption: fmt.Sprintf("fold %d of %d", i+1, len(steps)), Panels: []render.Panel{{Shapes: shapes}}}
			frames = append(frames, render.Frame{Picture: picture, Shown: 60 * time.Millisecond})
		}
		frames[len(frames)-1].Shown = 350 * time.Millisecond
	}
	frames[0].Shown, frames[len(frames)-1].Shown = 700*time.Millisecond, 2500*time.Millisecond
	// An unseen shape around all frames keeps the scale still.
	low, high := planar.Bounds(everywhere...)
	for _, frame := range frames {
		panel := &frame.Picture.Panels[0]
		panel.Shapes = append(panel.Shapes, render.Shape{Rings: [][]complex128{{low, high}}})
	}
	return frames, nil
}

// draw shows the paper while the flap swings from -1 to 1.
func (s step) draw(at float64, turn complex128) []render.Shape {
	var flap, rest []render.Shape
	for i, facet := range s.after.Facets {
		ring, down := floats(geom.Pick(s.after.Destination, facet)), s.after.Mirrored(facet)
		if s.moved[i] {
			ring, down = lifted(ring, s.line, at), down != (at < 0)
		}
		for k := range ring {
			ring[k] *= turn
		}
		shape := render.Shape{Rings: [][]complex128{ring}, Fill: render.Paper, Stroke: render.Ink, Width: 1.4}
		if down {
			shape.Fill = render.Back
		}
		if s.moved[i] {
			flap = append(flap, shape)
		} else {
			rest = append(rest, shape)
		}
	}
	if at < 0 {
		slices.Reverse(flap)
	}
	if s.under {
		return append(flap, rest...)
	}
	return append(rest, flap...)
}
