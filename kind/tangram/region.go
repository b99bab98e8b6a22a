package tangram

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/internal/planar"
)

// slack is how far apart the edges of two pieces may be, when each is off by the tolerance.
const slack = 2 * tolerance

// edge has its region on its left.
type edge struct {
	from, to complex128
	// heading is the direction of the side that the edge is left over from. The ends of
	// a short remnant would give it badly, and each piece laid along one would magnify that.
	heading complex128
}

func (p polygon) side(i int) edge { return edge{p[i], p.at(i + 1), p.at(i+1) - p[i]} }

func (e edge) length() float64 { return planar.Abs(e.to - e.from) }

// region is the boundary of some area, as edges in any order.
type region []edge

func regionOf(rings ...polygon) region {
	var r region
	for _, ring := range rings {
		for i := range ring {
			r = append(r, ring.side(i))
		}
	}
	return r
}

func same(a, b complex128) bool { return planar.Dot(a-b, a-b) <= slack*slack }

// without takes a polygon away from the region: its edges join the boundary the
// other way round, and stretches that then run both ways cancel.
func (r region) without(p polygon) region {
	return append(make(region, 0, len(r)+2*len(p)), r...).joined(regionOf(p.reversed())).straightened()
}

// boundaryOf is regionOf for rings that may run along themselves or each other, as a
// corridor between two parts does, or a hole at the rim.
func boundaryOf(rings []polygon) region {
	var r region
	for _, e := range regionOf(rings...) {
		r = r.joined(region{e})
	}
	return r.straightened()
}

// joined adds edges that do not run along each other. It uses up both lists.
func (r region) joined(todo region) region {
	out := r
	var added region
	for len(todo) > 0 {
		e := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		i := slices.IndexFunc(out, e.opposes)
		if i < 0 {
			added = append(added, e)
			continue
		}
		old := out[i]
		out = slices.Delete(out, i, i+1)
		// At each end, what is left over belongs to the edge that reaches further.
		for _, rest := range [2]edge{{old.from, e.to, old.heading}, {e.from, old.to, old.heading}} {
			switch {
			case same(rest.from, rest.to):
			case planar.Dot(rest.to-rest.from, old.to-old.from) > 0:
				out = append(out, rest)
			default:
				todo = append(todo, edge{rest.from, rest.to, e.heading})
			}
		}
	}
	return append(out, added...)
}

// opposes reports whether two edges run along each other, in opposite directions.
func (e edge) opposes(other edge) bool {
	d, o := e.to-e.from, other.to-other.from
	if planar.Dot(d, o) >= 0 {
		return false
	}
	if planar.Dot(d, d) < planar.Dot(o, o) { // the longer has the surer direction
		e, other, d = other, e, o
	}
	length := planar.Abs(d)
	a, b := (other.from-e.from)*cmplx.Conj(d), (other.to-e.from)*cmplx.Conj(d)
	isInLine := max(math.Abs(imag(a)), math.Abs(imag(b))) <= slack*length
	return isInLine && min(real(a), length*length)-max(real(b), 0) > slack*length
}

// next returns the edge that follows edge i around the same corner: where several
// leave it, the one at the least inner angle. It returns -1 if the boundary is broken there.
func (r region) next(i int) int {
	best, least := -1, math.Inf(1)
	for j, e := range r {
		if j != i && same(e.from, r[i].to) {
			if angle := math.Pi - cmplx.Phase((e.to-e.from)*cmplx.Conj(r[i].to-r[i].from)); angle < least {
				best, least = j, angle
			}
		}
	}
	return best
}

// straightened joins edges that go straight on.
func (r region) straightened() region {
	for i := 0; i < len(r); i++ {
		if j := r.next(i); j >= 0 && planar.Distance(r[i].to, r[i].from, r[j].to) <= slack/2 {
			if r[j].length() > r[i].length() {
				r[i].heading = r[j].heading
			}
			r[i].to = r[j].to
			r, i = slices.Delete(r, j, j+1), min(i, j)-1
		}
	}
	return r
}

// loops returns the closed walks of the boundary, or nil if it is broken.
func (r region) loops() []polygon {
	var loops []polygon
	seen := make([]bool, len(r))
	for start := range r {
		var loop polygon
		for i := start; !seen[i]; {
			seen[i], loop = true, append(loop, r[i].from)
			i = r.next(i)
			if i < 0 {
				return nil
			}
		}
		if loop != nil {
			loops = append(loops, loop)
		}
	}
	return loops
}

// enters reports whether the boundary runs through the inside of a polygon, which is
// given in convex parts too.
func (r region) enters(whole polygon, parts []polygon) bool {
	if slices.ContainsFunc(parts, func(part polygon) bool { return slices.ContainsFunc(r, part.pierced) }) {
		return true
	}
	// An edge may run just along a cut between two parts.
	return len(parts) > 1 && slices.ContainsFunc(r, func(e edge) bool {
		middle := (e.from + e.to) / 2
		touches := func(side edge) bool { return planar.Distance(middle, side.from, side.to) <= slack }
		return planar.Contains(whole, middle) && !slices.ContainsFunc(regionOf(whole), touches)
	})
}

// pierced reports whether some of the edge is more than the slack inside the convex polygon.
func (p polygon) pierced(e edge) bool {
	low, high := 0.0, 1.0
	for i, a := range p {
		side := p.at(i+1) - a
		margin := slack * planar.Abs(side)
		u := planar.Cross(side, e.from-a) - margin
		v := planar.Cross(side, e.to-a) - margin
		switch {
		case u <= 0 && v <= 0:
			return false
		case u < 0:
			low = max(low, u/(u-v))
		case v < 0:
			high = min(high, u/(u-v))
		}
	}
	return low < high
}
