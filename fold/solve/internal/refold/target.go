package refold

import (
	"math"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// slack is how far a float may be from a line that it lies on.
const slack = skeleton.Slack

// cover is what edges have reached of one segment: equal bins of its length, and its two ends.
type cover uint64

const (
	bins            = 62
	allBins   cover = 1<<bins - 1
	firstEnd  cover = 1 << bins
	secondEnd cover = firstEnd << 1
	bothEnds        = firstEnd | secondEnd
)

// line is the points p with Cross(unit, p) = offset. A point's place along it is Dot(unit, p).
type line struct {
	unit   complex128
	offset float64
	// spin and shift mirror a point in it: p goes to spin times p's conjugate, plus shift.
	spin, shift complex128
	// run is one of the skeleton's on it, and its segments are those from first up to last.
	run         int
	first, last int32
	// landing is set in their place for a line that is not the skeleton's.
	landing *landing
}

// landing is a fold that takes a vertex onto a corner of the silhouette. Those count on through all its rings.
type landing struct {
	vertex vertex
	corner int
}

func lineThrough(point, unit complex128) line {
	offset := planar.Cross(unit, point)
	return line{unit: unit, offset: offset, spin: unit * unit, shift: unit * complex(0, 2*offset)}
}

func (l *line) mirror(p complex128) complex128 { return l.spin*complex(real(p), -imag(p)) + l.shift }

func (l *line) at(place float64) complex128 { return l.unit * complex(place, l.offset) }

// segment is a run of the skeleton, between two places of its line.
type segment struct {
	from, to, binsPerUnit float64
	// rim has the bins that bound the silhouette.
	rim  cover
	line int32
	// rarity is lower in a direction that many segments have, as chance covers those.
	rarity float64
}

// hit is an edge's part of a segment.
type hit struct {
	segment int32
	cover   cover
}

// target is the problem in floats, arranged so that the segments under an edge are quick to find.
type target struct {
	*skeleton.Skeleton
	// corners has those of the silhouette. The floats are measured from the first.
	corners  []geom.Point
	lines    []line
	segments []segment
	// buckets lists the lines of each hash.
	buckets [][]int32
	// isUsed has a bit for each bucket with lines. It stays in the cache, and answers most lookups.
	isUsed [bucketCount / 64]uint64
	// length and rimLength are sums over the segments.
	length, rimLength float64
	// families counts the sets of lines that run at multiples of 45° to one another.
	families int
	raster
	imageTable
}

const bucketCount = 1 << 13

// hashOf is the same for both directions of a line, and changes little with rounding.
func hashOf(unit complex128, offset float64) float64 {
	return math.Abs(1531.7*real(unit) + 2377.3*imag(unit) + 3119.9*offset)
}

func newTarget(s *skeleton.Skeleton, silhouette []geom.Ring) *target {
	t := &target{
		Skeleton: s, corners: slices.Concat(silhouette...), buckets: make([][]int32, bucketCount),
		raster: newRaster(s.Outline),
	}
	var runsOn [][]int
	for run := range s.Runs {
		unit := s.Lines[run].Unit
		n := t.lineOf(unit, t.float(s.Runs[run].A))
		if n < 0 {
			n, runsOn = int32(len(t.lines)), append(runsOn, nil)
			t.addLine(lineThrough(t.float(s.Runs[run].A), unit))
			t.lines[n].run = run
		}
		runsOn[n] = append(runsOn[n], run)
	}
	for n, runs := range runsOn {
		l := &t.lines[n]
		l.first, l.last = int32(len(t.segments)), int32(len(t.segments)+len(runs))
		for _, run := range runs {
			a, b := planar.Dot(l.unit, t.float(s.Runs[run].A)), planar.Dot(l.unit, t.float(s.Runs[run].B))
			length := max(math.Abs(b-a), slack)
			t.segments = append(t.segments, segment{from: min(a, b), to: max(a, b), binsPerUnit: bins / length, line: int32(n)})
			t.length += length
		}
	}
	t.findRarities()
	t.countFamilies()
	t.imageTable = newImageTable(t)
	for _, ring := range s.Outline {
		for a, b := range geom.Sides(ring) {
			length := planar.Abs(b - a)
			hits, _ := t.appendHits(nil, a, b, planar.Scale(b-a, 1/max(length, slack)))
			for _, h := range hits {
				t.segments[h.segment].rim |= h.cover & allBins
			}
			t.rimLength += length
		}
	}
	return t
}

func (t *target) findRarities() {
	const power = -0.17
	for i, one := range t.segments {
		parallels := 0.0
		for _, other := range t.segments {
			if math.Abs(planar.Cross(t.lines[one.line].unit, t.lines[other.line].unit)) < slack {
				parallels++
			}
		}
		t.segments[i].rarity = math.Pow(parallels, power)
	}
}

func (t *target) countFamilies() {
	turns := map[[2]int64]bool{}
	for _, l := range t.lines {
		eightfold := l.spin * l.spin * l.spin * l.spin
		turns[[2]int64{coarse(real(eightfold)), coarse(imag(eightfold))}] = true
	}
	t.families = len(turns)
}

func (t *target) float(p geom.Point) complex128 { return geom.Complex(p.Sub(t.corners[0])) }

func (t *target) addLine(l line) {
	const margin = 1e-4
	hash := hashOf(l.unit, l.offset)
	for b := int(hash - margin); b <= int(hash+margin); b++ {
		t.buckets[b%bucketCount] = append(t.buckets[b%bucketCount], int32(len(t.lines)))
		t.isUsed[b%bucketCount/64] |= 1 << (b % 64)
	}
	t.lines = append(t.lines, l)
}

// lineOf returns the line through a point in a direction, or -1.
func (t *target) lineOf(unit, through complex128) int32 {
	b := uint(int(hashOf(unit, planar.Cross(unit, through)))) % bucketCount
	if t.isUsed[b/64]>>(b%64)&1 == 0 {
		return -1
	}
	for _, n := range t.buckets[b] {
		l := &t.lines[n]
		if math.Abs(planar.Cross(l.unit, unit))+math.Abs(planar.Cross(l.unit, through)-l.offset) < 10*slack {
			return n
		}
	}
	return -1
}

// appendHits also returns how much of the edge from a to b lies on segments.
func (t *target) appendHits(hits []hit, a, b, unit complex128) ([]hit, float64) {
	n := t.lineOf(unit, a)
	if n < 0 {
		return hits, 0
	}
	return t.appendHitsOn(hits, &t.lines[n], a, b)
}

func (t *target) appendHitsOn(hits []hit, l *line, a, b complex128) (_ []hit, length float64) {
	from, to := planar.Dot(l.unit, a), planar.Dot(l.unit, b)
	if from > to {
		from, to = to, from
	}
	for n := l.first; n < l.last; n++ {
		if s := &t.segments[n]; from < s.to && s.from < to {
			if c, covered := s.coverOf(from, to); covered > 0 {
				hits, length = append(hits, hit{n, c}), length+covered
			}
		}
	}
	return hits, length
}

// coverOf returns what an edge between two places of its line covers of a segment, and the length of that.
func (s *segment) coverOf(from, to float64) (cover, float64) {
	low, high, ends := from, to, cover(0)
	if from < s.from+slack {
		if low = s.from; from > s.from-slack {
			ends = firstEnd
		}
	}
	if to > s.to-slack {
		if high = s.to; to < s.to+slack {
			ends |= secondEnd
		}
	}
	if high-low <= slack {
		return 0, 0
	}
	// The odd rounding keeps a place that is a simple share of the segment away from the border of a bin.
	first, last := uint(int((low-s.from)*s.binsPerUnit+0.4871))%64, uint(int((high-s.from)*s.binsPerUnit+0.4871))%64
	return ends | (1<<last - 1<<first), high - low
}
