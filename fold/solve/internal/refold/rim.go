package refold

import (
	"math"
	"math/bits"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

const (
	maxSides = 32
	// Each side has a row of sample points just inside it, and one just outside. The gap is a share of its length.
	rowGap = 1e-6
	// A row has a point very near each end, and the rest evenly between.
	rowPoints, endMargin = 32, 1e-3
)

// row has a bit for each of its points.
type row uint32

func (r row) count() int { return bits.OnesCount32(uint32(r)) }

func (r row) countEnds() int { return int(r&1 + r>>(rowPoints-1)) }

// rimSamples is a set of the points. Side n has the rows 2n, inside, and 2n+1.
type rimSamples [2 * maxSides]row

// rimSampler tells where paper falls short of the rim or passes it. Unlike an area, that weighs a tiny spike of the
// silhouette as much as a large one.
type rimSampler struct {
	sides []rimSide
	work  *budget.Meter
}

type rimSide struct {
	from complex128
	// level turns and scales the side to run from 0 to 1.
	level complex128
	// previous is the side that ends where this one starts, and isConvex is for the corner there.
	previous int
	isConvex bool
}

// rimPlace is a point as seen from each side.
type rimPlace struct {
	// above has a bit for each row whose line it is to the left of.
	above uint64
	at    [maxSides]complex128
}

func rimSidesOf(outline [][]complex128) (sides []rimSide) {
	for _, ring := range outline {
		first := len(sides)
		for i, corner := range ring {
			previous, along := (i+len(ring)-1)%len(ring), ring[(i+1)%len(ring)]-corner
			sides = append(sides, rimSide{corner, 1 / along, first + previous, planar.Cross(corner-ring[previous], along) > 0})
		}
	}
	return sides
}

func (r *rimSampler) rowCount() int { return 2 * len(r.sides) }

func (r *rimSampler) locate(into *rimPlace, point complex128) {
	into.above = 0
	for n := range r.sides {
		at := (point - r.sides[n].from) * r.sides[n].level
		inner, outer := math.Float64bits(rowGap-imag(at))>>63, math.Float64bits(-rowGap-imag(at))>>63
		into.at[n], into.above = at, into.above|(inner|outer<<1)<<(2*n)
	}
	r.work.Add(budget.Work(locateWork * len(r.sides)))
}

// toggleBeyond flips the points of each row that come after an edge's crossing. Doing so for each edge of a polygon
// fills it.
func (r *rimSampler) toggleBeyond(into *rimSamples, a, b *rimPlace) {
	crossed := a.above ^ b.above
	r.work.Add(budget.Work(toggleWork * (1 + bits.OnesCount64(crossed))))
	for ; crossed != 0; crossed &= crossed - 1 {
		n := bits.TrailingZeros64(crossed)
		from, along, height := a.at[n/2], b.at[n/2]-a.at[n/2], rowGap*float64(1-2*(n%2))
		switch place := real(from) + real(along)*(height-imag(from))/imag(along); {
		case place < endMargin:
			into[n] = ^into[n]
		case place < 1-endMargin:
			into[n] ^= ^row(0) << (1 + int(place*(rowPoints-2)+0.4871))
		}
	}
}

// fill sets the points that a facet covers.
func (r *rimSampler) fill(into *rimSamples, f *facet, places *[maxVertices]rimPlace) {
	clear(into[:r.rowCount()])
	a := f.list[f.count-1]
	for _, b := range f.corners() {
		r.toggleBeyond(into, &places[a], &places[b])
		a = b
	}
}

// split returns the points to the right of a line, and those to its left.
func (r *rimSampler) split(l *line) (halves [2]rimSamples) {
	const far = 8
	var places [4]rimPlace
	for i, corner := range [4]complex128{-far, far, far + far*1i, -far + far*1i} {
		r.locate(&places[i], l.at(0)+l.unit*corner)
	}
	for a, b := range geom.Sides([]int{0, 1, 2, 3}) {
		r.toggleBeyond(&halves[1], &places[a], &places[b])
	}
	for n := range r.rowCount() {
		halves[0][n] = ^halves[1][n]
	}
	return halves
}

// pointInside returns about where a point of a side's inner row lies.
func (s *rimSide) pointInside(number int) complex128 {
	return s.from + complex((float64(number)+0.5)/rowPoints, 100*rowGap)/s.level
}

// rimCover is what some paper covers of the points.
type rimCover struct {
	rimSamples
	// outerLayers counts the outer points once for each layer on them.
	outerLayers int
}

// addWithin adds a layer's points that are in a set.
func (r *rimSampler) addWithin(into *rimCover, layer, within *rimSamples) {
	for n := 0; n < r.rowCount(); n += 2 {
		outer := layer[n+1] & within[n+1]
		into.rimSamples[n] |= layer[n] & within[n]
		into.rimSamples[n+1] |= outer
		into.outerLayers += outer.count()
	}
	r.work.Add(budget.Work(rowWork * r.rowCount()))
}

func (r *rimSampler) merge(into, other *rimCover) {
	for n := range r.rowCount() {
		into.rimSamples[n] |= other.rimSamples[n]
	}
	into.outerLayers += other.outerLayers
	r.work.Add(budget.Work(rowWork * r.rowCount()))
}
