package wrap

import (
	"cmp"
	"math"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Wrap is the strategy that finds a rational turn under which the silhouette fits the
// square, and wraps it. That solves any convex one, and a few others.
//
// It tries the directions of the problem, and then short rational turns. Each try folds along the edges in
// turn, at a cost of the folds times the size of the mesh.
type Wrap struct {
	task   *task.Task
	meter  *budget.Meter
	hull   geom.Ring
	convex bool
	turns  []geom.Point // those still to try
	// listed counts the batches of turns made so far.
	listed int
}

// New returns the strategy.
func New(t *task.Task, meter *budget.Meter) *Wrap {
	return &Wrap{task: t, meter: meter, hull: geom.Hull(t.Problem.Silhouette...), convex: t.Problem.Convex()}
}

// Run implements task.Strategy.
func (w *Wrap) Run() task.Outcome {
	for !w.meter.Over() {
		if len(w.turns) == 0 {
			w.listed++
			switch {
			case w.listed == 1 && !w.convex:
				w.turns = w.fitting(w.problemTurns(), 1)
			case w.listed == 1:
				w.turns = w.fitting(w.problemTurns(), 12)
			case w.listed == 2 && w.convex:
				w.turns = w.fitting(shortTurns(40), 24)
				w.meter.Add(shortTurnsWork)
			default:
				return task.Exhausted
			}
			continue
		}
		back := geom.Isometry{Turn: w.turns[0], Shift: w.hull[0]}
		w.turns = w.turns[1:]
		solved := false
		w.meter.Overrun(func() { solved = w.try(back) })
		if solved {
			return task.Solved
		}
	}
	return task.Unfinished
}

// try wraps the silhouette in the axes that the motion takes to the problem's.
func (w *Wrap) try(back geom.Isometry) bool {
	hull := back.Inverse().ApplyAll(w.hull)
	if w.convex {
		m, ok := smallest(hull, back, w.meter)
		return ok && w.task.Offer(m, w.meter)
	}
	// Pleats leave narrow strips over, whose ends may stay put while the rest is folded in.
	var edges []geom.Segment
	for _, ring := range w.task.Problem.Silhouette {
		for a, b := range geom.Sides(geom.Corners(ring)) {
			edges = append(edges, geom.Segment{A: a, B: b})
		}
	}
	// A short edge's line runs through much that a long edge would have folded away.
	slices.SortStableFunc(edges, func(a, b geom.Segment) int {
		return geom.Distance2(b.A, b.B).Cmp(geom.Distance2(a.A, a.B))
	})
	low, high := geom.Bounds(hull)
	for corner := range 4 {
		m, ok := pleated(low, high, corner)
		if !ok || !w.meter.Spend(budget.Work(len(m.Source))*(pleatWork+skeleton.Cost(high))) {
			return false
		}
		m = Trim(m.Moved(back), edges, Anywhere, w.meter)
		if m.Size() <= maxTrimSize && w.task.Offer(m, w.meter) {
			return true
		}
	}
	return false
}

// problemTurns returns the rational directions in the problem, each in the first
// quadrant. The setter's border lies along some, so a tight fit is found among them.
func (w *Wrap) problemTurns() []geom.Point {
	var turns geom.PointSet
	add := func(a, b geom.Point) {
		d := b.Sub(a)
		w.meter.Add(2 * skeleton.Cost(d))
		if length, rational := exact.Sqrt(geom.Dot(d, d)); rational && length.Sign() > 0 {
			for d.X.Sign() <= 0 || d.Y.Sign() < 0 {
				d = geom.Perp(d)
			}
			turns.Add(d.Scale(exact.Int(1).Div(length)))
		}
	}
	add(geom.Point{}, geom.Pt(1, 0))
	for a, b := range geom.Sides(w.hull) {
		if !w.meter.Ended() {
			add(a, b)
		}
	}
	for _, s := range w.task.Problem.Skeleton {
		if !w.meter.Ended() {
			add(s.A, s.B)
		}
	}
	return turns.Points
}

func shortTurns(limit int64) []geom.Point {
	turns := shortVectors(limit)
	for i, v := range turns {
		turns[i] = geom.Rotation(v).Turn
	}
	return turns
}

// fitting returns the most promising turns under which the hull seems to fit. A
// snug box leaves few corners to fold in, and a short turn keeps numbers short.
func (w *Wrap) fitting(turns []geom.Point, most int) []geom.Point {
	hull := make([]complex128, len(w.hull))
	for i, p := range w.hull {
		hull[i] = geom.Complex(p.Sub(w.hull[0]))
	}
	type candidate struct {
		turn geom.Point
		cost float64
	}
	var candidates []candidate
	for _, turn := range turns {
		if size := extent(turned(hull, geom.Complex(turn))); max(real(size), imag(size)) < 1+skeleton.Slack {
			candidates = append(candidates, candidate{turn, real(size) * imag(size) * math.Pow(float64(8+geom.Bits(turn)), 0.1)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	turns = nil
	for _, best := range candidates[:min(most, len(candidates))] {
		turns = append(turns, best.turn)
	}
	return turns
}
