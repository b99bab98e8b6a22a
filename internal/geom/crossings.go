package geom

import (
	"cmp"
	"math"
	"slices"
)

// Watch is told of each new vertex that a crossing makes, and stops Arrange by
// returning false.
type Watch func(at Point) bool

// box holds a run for certain: its floats are rounded outwards.
type box struct {
	left, right, bottom, top float64
	run                      *run
}

func boxOf(points []Point, r *run) box {
	a, b := Complex(points[r.from]), Complex(points[r.to])
	down := func(x float64) float64 { return min(x, math.MaxFloat64) - min(math.Abs(x), 1e308)*0x1p-50 - 0x1p-1000 }
	up := func(x float64) float64 { return -down(-x) }
	return box{down(real(a)), up(real(b)), down(min(imag(a), imag(b))), up(max(imag(a), imag(b))), r}
}

// markCrossings gives each run a stop wherever another meets it.
func markCrossings(points *PointSet, runs []run, watch Watch) bool {
	boxes := make([]box, len(runs))
	for i := range runs {
		boxes[i] = boxOf(points.Points, &runs[i])
	}
	slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(a.left, b.left) })
	for i, a := range boxes {
		for _, b := range boxes[i+1:] {
			if b.left > a.right {
				break
			}
			if b.bottom <= a.top && a.bottom <= b.top && !markCrossing(points, a.run, b.run, watch) {
				return false
			}
		}
	}
	return true
}

func markCrossing(points *PointSet, r, s *run, watch Watch) bool {
	if r.from == s.from || r.from == s.to || r.to == s.from || r.to == s.to {
		return true
	}
	a := points.Points[r.from]
	b := points.Points[r.to]
	c := points.Points[s.from]
	d := points.Points[s.to]
	sideC, sideD := Orient(a, b, c), Orient(a, b, d)
	if sideC == sideD { // runs on one line never touch
		return true
	}
	sideA, sideB := Orient(c, d, a), Orient(c, d, b)
	switch {
	case sideA == sideB:
	case sideA == 0:
		s.stops = append(s.stops, stop{vertex: r.from})
	case sideB == 0:
		s.stops = append(s.stops, stop{vertex: r.to})
	case sideC == 0:
		r.stops = append(r.stops, stop{vertex: s.from})
	case sideD == 0:
		r.stops = append(r.stops, stop{vertex: s.to})
	default:
		at := Meet(a, b, c, d)
		vertex, fresh := points.Add(at)
		r.stops = append(r.stops, stop{vertex: vertex})
		s.stops = append(s.stops, stop{vertex: vertex})
		return watch == nil || !fresh || watch(at)
	}
	return true
}
