// Package strip folds thin outlines, such as rings and letters, that lie on a lattice.
//
// It pleats the paper into a strip one cell wide, and bends that along the outline's strokes. The pleats mostly run
// askew, so that the strip is 7/5 as long as the paper's side and has few layers near its ends. A bend leaves
// the outer half of its corner bare. Package fill covers what is bare, patch by patch, and saves what bytes it can.
//
// It is incomplete, and never refutes a problem. An attempt is about linear in the cells of the paper.
package strip

import (
	"math"
	"math/rand/v2"

	"github.com/stumper/stumper/fold/solve/internal/fill"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/planar"
)

const (
	// askewShare of the attempts turn the paper by the angle of a 3-4-5 triangle. The rest keep its numbers shorter.
	askewShare = 0.9
	// Each attempt takes the worth of covering a face to be between these bytes.
	leastWorth, mostWorth = 80, 400
)

// Search folds one strip after another.
type Search struct {
	task   *task.Task
	board  *fill.Board
	walker walker
	rng    *rand.Rand
	meter  *budget.Meter

	// polisher has the attempt in hand, if any.
	polisher *fill.Polisher
}

// New returns nil unless the silhouette is thin, and lies on a lattice.
func New(t *task.Task, rng *rand.Rand, meter *budget.Meter) task.Strategy {
	frame, fits := frameOf(t.Problem.Silhouette)
	if !fits {
		return nil
	}
	surface := lattice.NewSurface(frame, t.Problem.Silhouette, meter)
	if surface == nil {
		return nil
	}
	s := &Search{task: t, board: fill.NewBoard(surface, meter), rng: rng, meter: meter}
	if s.board == nil {
		return nil
	}
	s.walker = walker{surface: surface, meter: meter}
	for range surface.Faces {
		s.walker.faceKeys = append(s.walker.faceKeys, rng.Uint64())
	}
	return s
}

// Run implements task.Strategy.
func (s *Search) Run() task.Outcome {
	outcome := task.Unfinished
	for outcome != task.Solved && !s.meter.Over() {
		s.meter.Overrun(func() {
			if s.polisher == nil {
				s.polisher = fill.NewPolisher(s.lay(), s.task)
			} else if outcome = s.polisher.Step(); outcome == task.Exhausted {
				s.polisher, outcome = nil, task.Unfinished
			}
		})
	}
	return outcome
}

// lay bends a strip, with the paper at a random place.
func (s *Search) lay() *fill.Folding {
	sheet := lattice.Sheet{Frame: s.board.Frame}
	if s.rng.Float64() < askewShare {
		sheet.Axis, sheet.Span = lattice.Point{X: 4, Y: 3}, sheet.Span.Mul(exact.Int(5))
		const period = 25 // after which the paper meets the lattice as before
		sheet.Low = lattice.Point{X: 2 * s.rng.Int32N(period), Y: 2 * s.rng.Int32N(period)}
	}
	start, layers := columnsOf(sheet)
	s.walker.faceWorth = leastWorth + (mostWorth-leastWorth)*s.rng.Float64()
	columns := s.walker.walk(start, layers, s.rng)
	return fill.NewGiven(s.board, sheet, func(t lattice.Triangle) int32 {
		offset, side := t[lattice.Centre].Sub(start), t.Side()
		if isMirrored := offset.Y/2%2 != 0; isMirrored && (side == lattice.North || side == lattice.South) {
			side = lattice.North + lattice.South - side
		}
		return columns[offset.X/2].faces[side]
	}, s.rng, s.meter)
}

// columnsOf returns the centre of a cell in the first column that a sheet meets, and how many whole cells it has
// in each column.
func columnsOf(sheet lattice.Sheet) (start lattice.Point, layers []int) {
	const noise = 1e-9
	low, high := planar.Bounds([]complex128{sheet.At(0), sheet.At(1), sheet.At(1i), sheet.At(1 + 1i)})
	line := func(x float64) int32 { return 2 * int32(math.Floor(x/2+noise)) }
	start = lattice.Point{X: line(real(low)) + 1, Y: line(imag(low)) + 1}
	span := sheet.Span.Float64()
	// A cell's corners lie within this of its centre, along either side of the paper.
	reach := sheet.Axis.X + sheet.Axis.Y
	for x := start.X; float64(x-1) < real(high)-noise; x += 2 {
		count := 0
		for y := start.Y; float64(y) < imag(high); y += 2 {
			p := lattice.Point{X: x, Y: y}.Along(sheet.Axis).Sub(sheet.Low)
			if min(p.X, p.Y) >= reach && float64(max(p.X, p.Y)+reach) <= span {
				count++
			}
		}
		layers = append(layers, count)
	}
	return start, layers
}
