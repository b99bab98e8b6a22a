package lattice

import (
	"cmp"
	"math"
	"slices"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

const (
	// A lattice has from fewestCells to mostCells across the paper. The cost of filling
	// grows with the fourth power of that number.
	fewestCells, mostCells = 4, 72
	// mostFamilies bounds the families of directions that are tried, and mostOrigins
	// the vertices that are tried as a corner for each.
	mostFamilies, mostOrigins = 3, 12
	// longestAxis bounds the coordinates of a Frame's Axis. A longer one makes every
	// number on the paper too long.
	longestAxis = 12
	mostGuesses = 60
	// Each edge costs a bearing about bearingCosts exact products, and each misfit misfitWork.
	bearingCosts, misfitWork = 8, 12
	// onLine is the distance, in half cells, within which floats take an edge to be on a line.
	onLine = 1e-7
)

// Guess is a lattice that may suit a silhouette.
type Guess struct {
	Frame
	// Cost grows by about one for each halving of the chance of an answer in a given time.
	Cost float64
}

// Find returns lattices for the silhouette, the most promising first. Some of its edges
// may lie off every one. There are none if it is plain that no answer could be written.
//
// It groups the edges by direction modulo 45°, and for the largest groups tries a bounded number of cell
// sizes and origins. Each try is linear in the edges.
func Find(silhouette []geom.Ring, meter *budget.Meter) []Guess {
	if !writable(silhouette) {
		return nil
	}
	var edges []geom.Segment
	for _, ring := range silhouette {
		for a, b := range geom.Sides(geom.Corners(ring)) {
			edges = append(edges, geom.Segment{A: a, B: b})
		}
	}
	var guesses []Guess
	for _, direction := range families(edges) {
		diagonal := geom.Times(direction, geom.Pt(1, 1))
		for _, side := range []geom.Point{direction, diagonal} {
			if !meter.Spend(budget.Work(len(edges)) * bearingCosts * skeleton.Cost(edges[0].A)) {
				return nil
			}
			if b, ok := newOrientation(side, edges); ok {
				guesses = append(guesses, b.guesses(meter)...)
			}
		}
	}
	slices.SortStableFunc(guesses, func(a, b Guess) int { return cmp.Compare(a.Cost, b.Cost) })
	return guesses[:min(mostGuesses, len(guesses))]
}

// writable reports whether the silhouette might fit on the paper, and its corners in an
// answer. Each convex one is a vertex there. A reflex one may be where two edges cross,
// which takes about four times the digits.
func writable(silhouette []geom.Ring) bool {
	low, high := geom.Bounds(silhouette...)
	if size := geom.Complex(high.Sub(low)); max(real(size), imag(size)) > math.Sqrt2 {
		return false
	}
	// vertexBytes is the least that a vertex's source and indices take.
	const vertexBytes = 10
	bytes := 0
	for _, ring := range silhouette {
		for i, p := range ring {
			switch geom.Corner(ring, i) {
			case 1:
				bytes += vertexBytes + geom.TextLen(p)
			case -1:
				bytes += (vertexBytes + geom.TextLen(p)) / 4
			}
		}
	}
	return bytes <= paper.SizeLimit
}

// families returns a direction for each of the largest sets of edges that run at
// multiples of 45° to one another. The problem's own axes are always among them.
func families(edges []geom.Segment) []geom.Point {
	var slopes geom.PointSet
	slopes.Add(geom.Pt(1, 0))
	members := []int{0}
	for _, e := range edges {
		i, fresh := slopes.Add(firstOctant(e.B.Sub(e.A)))
		if fresh {
			members = append(members, 0)
		}
		members[i]++
	}
	order := make([]int, len(members))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return members[j] - members[i] })
	order = order[:min(mostFamilies, len(order))]
	if !slices.Contains(order, 0) {
		order = append(order, 0)
	}
	return geom.Pick(slopes.Points, order)
}

// firstOctant turns d by multiples of 45° to a slope from 0 up to 1, and scales it to x = 1.
func firstOctant(d geom.Point) geom.Point {
	for d.Y.Sign() < 0 || d.Y.Cmp(d.X) >= 0 {
		d = geom.Times(d, geom.Pt(1, 1))
	}
	return geom.Point{X: exact.Int(1), Y: d.Y.Div(d.X)}
}
