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

// Convex is the strategy for a convex silhouette: find a rational turn under which
// it fits the square, and wrap it.
type Convex struct {
	task  *task.Task
	meter *budget.Meter
	hull  geom.Ring
	turns []geom.Point // those still to try
	// listed counts the batches of turns made so far.
	listed int
}

// NewConvex returns the strategy for a problem with a convex silhouette.
func NewConvex(t *task.Task, meter *budget.Meter) *Convex {
	return &Convex{task: t, meter: meter, hull: geom.Corners(t.Problem.Silhouette[0])}
}

// Run implements task.Strategy.
func (c *Convex) Run() task.Outcome {
	for !c.meter.Over() {
		if len(c.turns) == 0 {
			switch c.listed++; c.listed {
			case 1:
				c.turns = c.fitting(c.problemTurns(), 12)
			case 2:
				c.turns = c.fitting(shortTurns(40), 24)
				c.meter.Add(500_000)
			default:
				return task.Exhausted
			}
			continue
		}
		back := geom.Isometry{Turn: c.turns[0], Shift: c.hull[0]}
		c.turns = c.turns[1:]
		solved := false
		c.meter.Overrun(func() {
			m, ok := smallest(back.Inverse().ApplyAll(c.hull), back, c.meter)
			solved = ok && c.task.Offer(m, c.meter)
		})
		if solved {
			return task.Solved
		}
	}
	return task.Unfinished
}

// problemTurns returns the rational directions in the problem, each in the first
// quadrant. The setter's border lies along some, so a tight fit is found among them.
func (c *Convex) problemTurns() []geom.Point {
	var turns geom.PointSet
	add := func(a, b geom.Point) {
		d := b.Sub(a)
		c.meter.Add(2 * skeleton.Cost(d))
		if length, rational := exact.Sqrt(geom.Dot(d, d)); rational && length.Sign() > 0 {
			for d.X.Sign() <= 0 || d.Y.Sign() < 0 {
				d = geom.Perp(d)
			}
			turns.Add(d.Scale(exact.Int(1).Div(length)))
		}
	}
	add(geom.Point{}, geom.Pt(1, 0))
	for a, b := range geom.Sides(c.hull) {
		if !c.meter.Ended() {
			add(a, b)
		}
	}
	for _, s := range c.task.Problem.Skeleton {
		if !c.meter.Ended() {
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
func (c *Convex) fitting(turns []geom.Point, most int) []geom.Point {
	hull := make([]complex128, len(c.hull))
	for i, p := range c.hull {
		hull[i] = geom.Complex(p.Sub(c.hull[0]))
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
