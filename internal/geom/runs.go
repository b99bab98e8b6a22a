package geom

import (
	"cmp"
	"slices"
)

// Winding counts how often each of two regions covers a place.
type Winding [2]int32

func (w Winding) plus(v Winding) Winding  { return Winding{w[0] + v[0], w[1] + v[1]} }
func (w Winding) minus(v Winding) Winding { return Winding{w[0] - v[0], w[1] - v[1]} }

// Stroke is a directed segment. Crossing it from right to left adds Step to the winding.
type Stroke struct {
	A, B Point
	Step Winding
}

// Outline appends the edges of r to strokes.
func Outline(strokes []Stroke, r Ring, step Winding) []Stroke {
	for a, b := range Sides(r) {
		strokes = append(strokes, Stroke{a, b, step})
	}
	return strokes
}

// span is a stroke between numbered points, from the lesser to the greater.
type span struct {
	from, to int
	step     Winding
}

// run is a longest straight stretch of strokes that touch or overlap.
type run struct {
	from, to int
	stops    []stop
}

// stop is a vertex on a run, with the change that it makes to the run's step.
type stop struct {
	vertex int
	change Winding
}

// numberStrokes merges repeated strokes and drops those without length.
func numberStrokes(points *PointSet, strokes []Stroke) []span {
	spans := make([]span, 0, len(strokes))
	for _, stroke := range strokes {
		a, _ := points.Add(stroke.A)
		b, _ := points.Add(stroke.B)
		switch Compare(stroke.A, stroke.B) {
		case -1:
			spans = append(spans, span{a, b, stroke.Step})
		case 1:
			spans = append(spans, span{b, a, Winding{}.minus(stroke.Step)})
		}
	}
	slices.SortFunc(spans, func(s, t span) int { return cmp.Or(s.from-t.from, s.to-t.to) })
	merged := spans[:0]
	for _, s := range spans {
		if last := len(merged) - 1; last >= 0 && merged[last].from == s.from && merged[last].to == s.to {
			merged[last].step = merged[last].step.plus(s.step)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// joinSpans returns the runs, in counterclockwise order of their directions.
func joinSpans(points []Point, spans []span) []run {
	compareLines := func(s, t span) int {
		if turn := Turn(points[t.from], points[t.to], points[s.from], points[s.to]); turn != 0 {
			return turn
		}
		return Orient(points[t.from], points[t.to], points[s.from])
	}
	slices.SortFunc(spans, func(s, t span) int {
		if c := compareLines(s, t); c != 0 {
			return c
		}
		return Compare(points[s.from], points[t.from])
	})
	runs := make([]run, 0, len(spans))
	for i, s := range spans {
		if i == 0 || Compare(points[s.from], points[runs[len(runs)-1].to]) > 0 || compareLines(s, spans[i-1]) != 0 {
			runs = append(runs, run{from: s.from, to: s.to, stops: make([]stop, 0, 8)})
		}
		r := &runs[len(runs)-1]
		if Compare(points[s.to], points[r.to]) > 0 {
			r.to = s.to
		}
		r.stops = append(r.stops, stop{s.from, s.step}, stop{s.to, Winding{}.minus(s.step)})
	}
	return runs
}
