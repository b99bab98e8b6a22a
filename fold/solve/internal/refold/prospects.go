package refold

import (
	"math"
	"math/bits"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

// image is a segment mirrored in a line of the skeleton. An edge that lies on it is one fold away from that segment.
type image struct {
	// These are as for a line. A place along the image, plus shift, is that along the segment's line.
	unit            complex128
	offset, shift   float64
	segment, mirror int16
	// next is the following image in its bucket, plus one.
	next int32
}

// imageTable finds the images under an edge. One that rounding puts in another bucket is only a lost hint.
type imageTable struct {
	images []image
	// first has the first of each bucket, plus one.
	first []int32
}

const imageBuckets = 1 << 14

func imageBucket(unit, through complex128) uint {
	return uint(int(4*hashOf(unit, planar.Cross(unit, through)))) % imageBuckets
}

func newImageTable(t *target) imageTable {
	table := imageTable{make([]image, 0, len(t.lines)*len(t.segments)), make([]int32, imageBuckets)}
	for j := range t.lines {
		mirror := &t.lines[j]
		for i, s := range t.segments {
			if int(s.line) == j {
				continue
			}
			l := &t.lines[s.line]
			unit, start := mirror.spin*complex(real(l.unit), -imag(l.unit)), mirror.mirror(l.at(s.from))
			first := &table.first[imageBucket(unit, start)]
			table.images = append(table.images,
				image{unit, planar.Cross(unit, start), s.from - planar.Dot(unit, start), int16(i), int16(j), *first})
			*first = int32(len(table.images))
		}
	}
	return table
}

// prospects scores what one more fold could make of the present state's stray edges: the cover that they would add,
// each by any fold that is still to be made. A flap that is right, but is folded again later, has many such edges.
//
// It takes a lookup for each stray edge.
func (m *mover) prospects() float64 {
	var isToCome [maxSegments]bool
	for n := range m.lines {
		isToCome[n] = !m.isExplained(&m.lines[n])
	}
	for p := m.state; p.line != nil; p = p.parent {
		isToCome[m.segments[p.line.first].line] = false
	}
	var reached [maxSegments]cover
	var anchored, fitting, binCount, endCount int
	for i := range m.edges {
		if m.costs[i] == 0 {
			continue
		}
		ends := m.reach(&m.edges[i], &isToCome, &reached)
		anchored += min(ends, 1)
		fitting += ends / 2
	}
	for _, c := range reached[:len(m.segments)] {
		binCount += bits.OnesCount64(uint64(c & allBins))
		endCount += bits.OnesCount64(uint64(c & bothEnds))
	}
	m.meter.Add(budget.Work(prospectWork * len(m.segments)))
	w := &m.weights
	return (w[nextLengthTerm]*float64(binCount)/bins + w[nextEndTerm]*float64(endCount)/2 +
		w[anchoredTerm]*float64(anchored) + w[fittingTerm]*float64(fitting)) / float64(len(m.segments))
}

// reach adds the new cover that an edge would give after each fold to come. It returns the most new ends of any one.
func (m *mover) reach(e *edge, isToCome *[maxSegments]bool, reached *[maxSegments]cover) (ends int) {
	a, b := m.state.vertices[e.a], m.state.vertices[e.b]
	work := lookupWork
	for n := m.first[imageBucket(e.unit, a)]; n != 0; work += imageWork {
		one := &m.images[n-1]
		n = one.next
		if !isToCome[one.mirror] || m.covered[one.segment] == allBins|bothEnds ||
			math.Abs(planar.Cross(one.unit, e.unit))+math.Abs(planar.Cross(one.unit, a)-one.offset) > 10*slack {
			continue
		}
		from, to := planar.Dot(one.unit, a)+one.shift, planar.Dot(one.unit, b)+one.shift
		if from > to {
			from, to = to, from
		}
		c, _ := m.segments[one.segment].coverOf(from, to)
		c &^= m.covered[one.segment]
		reached[one.segment] |= c
		ends = max(ends, bits.OnesCount64(uint64(c&bothEnds)))
	}
	m.meter.Add(budget.Work(work))
	return ends
}
