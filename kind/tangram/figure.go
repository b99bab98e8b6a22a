package tangram

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/planar"
)

// classicSet returns the seven pieces.
func classicSet() []polygon {
	return []polygon{
		{0, 2, 2i}, {0, 2, 2i}, {0, 2, 1 + 1i}, {0, 1, 2 + 1i, 1 + 1i}, {0, 1, 1 + 1i, 1i}, {0, 1, 1i}, {0, 1, 1i},
	}
}

// figure lays the seven pieces edge to edge, one for each gene after the first. Each
// takes the snuggest of some random places: a snug figure hides its pieces.
// For a holed figure, a place that closes or keeps a hole beats any other.
func figure(genes []uint64, holed bool) []polygon {
	set := classicSet()
	first := rand.New(rand.NewPCG(genes[0], 0))
	first.Shuffle(len(set), func(i, j int) { set[i], set[j] = set[j], set[i] })
	tries := 2 << first.IntN(5)
	if holed {
		tries = 40
	}
	laid := []polygon{set[0].moved(cmplx.Rect(1, math.Pi/4*float64(first.IntN(8))), 0)}
	outside := regionOf(laid[0].reversed())
	for i, piece := range set[1:] {
		rng := rand.New(rand.NewPCG(genes[i+1], 1))
		var best polygon
		var bestOutside region
		for try, found, least := 0, 0, math.Inf(1); found < tries && try < 400; try++ {
			handed := placement{flip: rng.IntN(2) == 0}.apply(piece)
			p := layAlongEdge(handed, outside[rng.IntN(len(outside))], rng)
			if outside.enters(p, []polygon{p}) {
				continue
			}
			rest := outside.without(p)
			cost := rest.length() + float64(len(rest))/4
			if holed {
				cost = rng.Float64()
				if len(rest.loops()) > 1 && rest.legible() {
					cost--
				}
			}
			found++
			if cost < least {
				best, bestOutside, least = p, rest, cost
			}
		}
		if best == nil {
			return nil
		}
		laid, outside = append(laid, best), bestOutside
	}
	return laid
}

// layAlongEdge lays a random side of a piece along an edge, from one of its ends.
func layAlongEdge(p polygon, e edge, rng *rand.Rand) polygon {
	k := rng.IntN(len(p))
	turn := unit(e.to-e.from) / unit(p.at(k+1)-p[k])
	shift := [2]complex128{e.from - p[k]*turn, e.to - p.at(k+1)*turn}[rng.IntN(2)]
	return p.moved(turn, shift)
}

func (r region) length() (sum float64) {
	for _, e := range r {
		sum += planar.Abs(e.to - e.from)
	}
	return sum
}

// union returns the outline and holes of pieces that do not overlap, or nil if the
// boundary touches itself or has a detail too fine to see.
func union(pieces []polygon) []polygon {
	var outside region
	for _, piece := range pieces {
		outside = outside.without(piece)
	}
	if !outside.legible() {
		return nil
	}
	var rings []polygon
	for _, loop := range outside.loops() {
		rings = append(rings, loop.reversed())
	}
	// The outline is the one ring that runs counterclockwise.
	slices.SortFunc(rings, func(a, b polygon) int { return int(math.Copysign(1, planar.Area(b)-planar.Area(a))) })
	return rings
}

// leastClearance is between a vertex and an edge that is not its own.
const leastClearance = 0.1

// legible reports whether every vertex keeps clear of the edges that are not its own.
func (r region) legible() bool {
	for i, e := range r {
		for j, other := range r {
			if i != j && !same(other.to, e.from) && planar.Distance(e.from, other.from, other.to) < leastClearance {
				return false
			}
		}
	}
	return true
}
