package skeleton

import (
	"math"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

// MaxPlaces is the most vertices that a Metric may hold: its table is square.
const MaxPlaces = 3000

// Metric bounds from below the length of the shortest path inside the silhouette
// between some vertices, its places. Folding never stretches paper, so two points
// of it that land on two places are at least that far apart.
type Metric struct {
	// Tips lists the places that are corners of the silhouette.
	Tips  []int32
	size  int
	table []float64
}

// Row returns the squares of the bounds from one place to all.
func (m *Metric) Row(place int32) []float64 { return m.table[int(place)*m.size:][:m.size] }

// Metric measures between the given vertices.
//
// Shortest paths bend only at reflex corners, so it runs Floyd-Warshall over those. For V vertices, B such
// corners and E edges that costs (V+B)²(E+B). Past a limit it takes straight lines, which are a bound too.
func (s *Skeleton) Metric(vertices []int, meter *budget.Meter) *Metric {
	m := &Metric{size: len(vertices)}
	places := make([]complex128, len(vertices))
	for i, v := range vertices {
		places[i] = s.Places[v].Float
		if slices.ContainsFunc(s.Around[v], func(h int) bool { return s.Inside(h) != s.Inside(h^1) && s.StraightOn(h) < 0 }) {
			m.Tips = append(m.Tips, int32(i))
		}
	}
	m.table = s.distances(places, meter)
	return m
}

func (s *Skeleton) distances(places []complex128, meter *budget.Meter) []float64 {
	var bends []complex128
	edges := 0
	for _, ring := range s.Outline {
		edges += len(ring)
		for i, p := range ring {
			if planar.Cross(p-ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]-p) < Slack {
				bends = append(bends, p)
			}
		}
	}
	n := len(places)
	// Each pair of points is tested for a clear line against each edge, and then joined through each bend.
	const sightWork, mostWork = 6, 30_000_000
	points := n + len(bends)
	if work := points * points * (sightWork*edges + len(bends)); work > mostWork {
		bends = nil // straight lines are a bound too
	} else if len(bends) > 0 {
		meter.Add(budget.Work(work))
	}
	meter.Add(budget.Work(pairWork * n * n))
	toBend := s.pathsToBends(places, bends)
	table := make([]float64, n*n)
	for i, p := range places {
		for j, q := range places[:i] {
			d := planar.Abs(p - q)
			if len(bends) > 0 && s.blocked(p, q) {
				around := math.Inf(1)
				for b := range bends {
					around = min(around, toBend[i][b]+toBend[j][b])
				}
				d = min(around, 2)
			}
			d = max(d-Slack, 0)
			table[i*n+j], table[j*n+i] = d*d, d*d
		}
	}
	return table
}

// pathsToBends returns the length of the shortest path from each place to each
// reflex corner. Such a path bends only at reflex corners.
func (s *Skeleton) pathsToBends(places, bends []complex128) [][]float64 {
	sightLines := func(p complex128) []float64 {
		row := make([]float64, len(bends))
		for b, q := range bends {
			row[b] = planar.Abs(p - q)
			if s.blocked(p, q) {
				row[b] = math.Inf(1)
			}
		}
		return row
	}
	rows := make([][]float64, 0, len(bends)+len(places))
	for _, p := range append(bends[:len(bends):len(bends)], places...) {
		rows = append(rows, sightLines(p))
	}
	for via := range bends {
		for _, row := range rows {
			for b := range row {
				row[b] = min(row[b], row[via]+rows[via][b])
			}
		}
	}
	return rows[len(bends):]
}

// blocked reports whether the segment pq plainly leaves the silhouette. In doubt
// it says no, which only weakens the bound.
func (s *Skeleton) blocked(p, q complex128) bool {
	middle := planar.Scale(p+q, 0.5)
	inside := false
	for _, ring := range s.Outline {
		for i, a := range ring {
			if planar.Crosses(p, q, a, ring[(i+1)%len(ring)], Slack) {
				return true
			}
		}
		inside = inside != planar.Contains(ring, middle)
	}
	if inside {
		return false
	}
	for _, ring := range s.Outline {
		for i, a := range ring {
			if planar.Distance(middle, a, ring[(i+1)%len(ring)]) < Slack {
				return false
			}
		}
	}
	return true
}
