package lattice

import (
	"math"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// orientation is the lattices whose cells have sides along one direction.
type orientation struct {
	// side is that direction, scaled to be as long as axis. A lattice's Unit is side over its Span.
	side geom.Point
	axis Point
	// edges are the silhouette's, and lines what they are to a lattice of Span 1.
	edges []geom.Segment
	lines []line
}

// line is an edge, measured from the first vertex of the silhouette.
type line struct {
	from, to complex128
	// normal indexes Normals, or is askew.
	normal int
}

const askew = -1

// newOrientation returns false if no paper of short numbers fits the direction.
func newOrientation(side geom.Point, edges []geom.Segment) (orientation, bool) {
	axis, scale, ok := axisFor(geom.Dot(side, side))
	if !ok {
		return orientation{}, false
	}
	b := orientation{side: side.Scale(scale), axis: axis, edges: edges}
	back := geom.Over(geom.Pt(1, 0), b.side)
	for _, e := range edges {
		from := geom.Times(e.A.Sub(edges[0].A), back)
		to := geom.Times(e.B.Sub(edges[0].A), back)
		b.lines = append(b.lines, line{geom.Complex(from), geom.Complex(to), normalOf(to.Sub(from))})
	}
	return b, true
}

// normalOf returns the index of the normal of a direction, or askew.
func normalOf(d geom.Point) int {
	return slices.IndexFunc(Normals[:], func(n Point) bool { return geom.Dot(d, n.Exact()).Sign() == 0 })
}

// axisFor returns the shortest whole vector whose length is a rational multiple of
// the root of square, and that multiple.
func axisFor(square exact.Rat) (axis Point, scale exact.Rat, ok bool) {
	for axis.X = 1; axis.X <= longestAxis; axis.X++ {
		for axis.Y = 0; axis.Y <= axis.X; axis.Y++ {
			scale, ok = exact.Sqrt(exact.Int(int64(axis.Dot(axis))).Div(square))
			if ok {
				return axis, scale, true
			}
		}
	}
	return axis, scale, false
}

// guesses returns, for each size of cell, the lattice that is best placed.
func (b orientation) guesses(meter *budget.Meter) []Guess {
	origins := b.origins()
	spans := b.spans(origins)
	meter.Add(budget.Work(len(b.lines) * misfitWork * len(origins) * len(spans)))
	var guesses []Guess
	for _, span := range spans {
		best, misfit := 0, math.Inf(1)
		for _, origin := range origins {
			if m := b.misfit(b.lines[origin].from, span.Float64()); m < misfit {
				best, misfit = origin, m
			}
		}
		frame := Frame{Origin: b.edges[best].A, Unit: b.side.Scale(exact.Int(1).Div(span)), Axis: b.axis, Span: span}
		guesses = append(guesses, Guess{frame, misfit + frameCost(frame)})
	}
	return guesses
}

// origins lists the edges that start where a corner of the lattice is likeliest: at
// the meeting of two edges along its lines, one of them along a side of a cell.
func (b orientation) origins() []int {
	worth := make([]int, len(b.lines))
	order := make([]int, len(b.lines))
	for i, l := range b.lines {
		order[i] = i
		before := b.lines[(i+len(b.lines)-1)%len(b.lines)]
		for _, normal := range []int{before.normal, l.normal} {
			if normal != askew {
				worth[i] += 3 - normal%2
			}
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return worth[j] - worth[i] })
	return order[:min(mostOrigins, len(order))]
}

// spans lists the sizes of cell to try: those that divide the paper, and those that
// divide the silhouette's own measure.
func (b orientation) spans(origins []int) []exact.Rat {
	length := planar.Abs(b.axis.Complex())
	low, high := 2*length*fewestCells, 2*length*mostCells
	var spans geom.PointSet
	for _, step := range []exact.Rat{exact.Int(2), b.ownSpan(b.edges[origins[0]].A)} {
		if step.Float64() < 1 {
			continue
		}
		for span := step; span.Float64() <= high; span = span.Add(step) {
			if span.Float64() >= low {
				spans.Add(geom.Point{X: span})
			}
		}
	}
	list := make([]exact.Rat, len(spans.Points))
	for i, p := range spans.Points {
		list[i] = p.X
	}
	return list
}

// ownSpan returns the least Span that has a corner at the origin, and every edge that
// is not askew on a line. It is zero if any would do.
func (b orientation) ownSpan(origin geom.Point) exact.Rat {
	var measure exact.Rat
	for i, l := range b.lines {
		if l.normal != askew {
			from := geom.Over(b.edges[i].A.Sub(origin), b.side)
			measure = exact.GCD(measure, geom.Dot(from, Normals[l.normal].Exact()))
		}
	}
	if measure.Sign() == 0 {
		return measure
	}
	return exact.Int(2).Div(measure)
}

// The costs of a lattice, in the units of Guess.Cost.
const (
	// offCost is for each edge that is off the lattice, and so must be trimmed.
	offCost = 0.7
	// excessCost is for covering twice the paper's area with what is trimmed off.
	excessCost = 100
	// A lattice with fewer than coarseCells across the paper leaves parts few places to
	// go, and one with more than fineCells is slow.
	coarseCells, fineCells = 14, 26
	// unevenCost is for paper whose border is off the lattice, which makes numbers longer.
	unevenCost = 0.5
)

// misfit returns the cost of the edges that are off the lattice.
func (b orientation) misfit(origin complex128, span float64) float64 {
	// cell is the side of a cell, on paper of side 1.
	cell := 2 * planar.Abs(b.axis.Complex()) / span
	cost := 0.0
	for _, l := range b.lines {
		if l.normal != askew {
			offset := span * planar.Dot(l.from-origin, Normals[l.normal].Complex()) / 2
			if math.Abs(offset-math.Round(offset)) < onLine {
				continue
			}
		}
		length := planar.Abs((l.to - l.from) * b.axis.Complex())
		cost += offCost + excessCost*cell*(length+cell)/2
		if l.normal == askew {
			cost += offCost
		}
	}
	return cost
}

func frameCost(f Frame) float64 {
	across := f.Across()
	cost := 2*max(math.Log2(coarseCells/across), 0) + 3*max(math.Log2(across/fineCells), 0) + across/mostCells
	if half := f.Span.Float64() / 2; half != math.Floor(half) || !f.Aligned() {
		cost += unevenCost
	}
	return cost
}
