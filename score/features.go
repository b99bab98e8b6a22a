package score

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// Feature names a measurement of a problem. Later versions may add to these:
//
//   - solution_size, problem_size: characters of the key, and of the problem's points
//   - point_length, longest_point: mean and greatest characters of a point
//   - non_convex, vertices, reflex_vertices, holes: counts on the silhouette
//   - area, extent: its area, and the longer side of its box
//   - hull_deficit, roundness: the share of its hull that is empty; 4π area over perimeter squared
//   - shortest_edge: relative to the extent
//   - upright_outline, right_angles: the share of the outline along the axes, and of corners that are square
//   - segments, segment_ends, skeleton_length, busiest_vertex: the skeleton's size, and the most segments that
//     end at one point
//   - crossings, crossings_per_segment: pairs of segments that cross
//   - rational_segments, repeated_lengths: the share of segments with a rational length, and with a length seen before
//   - angle_families: directions of segments, counting those 45° apart as one
type Feature string

// Features holds the measurements of one problem.
type Features map[Feature]float64

// The features that the package itself refers to.
const (
	solutionSize Feature = "solution_size"
	// age is known for a contest's problems only. Fitting allows for it, and
	// predictions are for the age of referenceAge.
	age Feature = "age_hours"
)

// near is how close two floats must be to count as the same, on a shape of size 1.
const near = 1e-9

// Measure returns the features of a problem. They take floats and little time. A problem
// without a polygon has none.
func Measure(p fold.Problem) Features {
	isEmpty := func(ring fold.Ring) bool { return len(ring) == 0 }
	if len(p.Silhouette) == 0 || slices.ContainsFunc(p.Silhouette, isEmpty) {
		return Features{}
	}
	frame := geom.FrameOf(p.Silhouette...)
	f := Features{}
	f.measureSilhouette(p, frame)
	f.measureSkeleton(p, frame)
	f.measureNumbers(p)
	return f
}

func flag(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (f Features) measureSilhouette(p fold.Problem, frame geom.Frame) {
	var vertices, reflex, holes, area, perimeter, upright, rightAngles float64
	shortest := 1.0
	for _, ring := range p.Silhouette {
		places := frame.MapRing(ring)
		area += planar.Area(places)
		perimeter += planar.Perimeter(places)
		holes += flag(geom.Direction(ring) < 0)
		for i, at := range places {
			corner := geom.Corner(ring, i)
			vertices, reflex = vertices+flag(corner != 0), reflex+flag(corner < 0)
			before := at - places[(i+len(ring)-1)%len(ring)]
			after := places[(i+1)%len(ring)] - at
			shortest = min(shortest, planar.Abs(after))
			upright += planar.Abs(after) * flag(min(math.Abs(real(after)), math.Abs(imag(after))) < near)
			rightAngles += flag(corner != 0 && math.Abs(planar.Dot(before, after)) < near*planar.Abs(before)*planar.Abs(after))
		}
	}
	hull := frame.MapRing(geom.Hull(p.Silhouette...))
	side := min(frame.Side.Float64(), 2)
	area = max(area, 0)
	f["non_convex"] = flag(!p.Convex())
	f["vertices"], f["reflex_vertices"], f["holes"] = vertices, reflex, holes
	f["area"], f["extent"] = area*side*side, side
	f["hull_deficit"] = max(1-(area+1e-300)/(planar.Area(hull)+1e-300), 0)
	f["roundness"] = 4 * math.Pi * area / (perimeter * perimeter)
	f["shortest_edge"] = shortest
	f["upright_outline"], f["right_angles"] = upright/perimeter, rightAngles/vertices
}

func (f Features) measureSkeleton(p fold.Problem, frame geom.Frame) {
	var segments [][2]complex128
	var ends geom.PointSet
	var degrees []float64
	var length, rational float64
	for _, s := range p.Skeleton {
		a, b := frame.Map(s.A), frame.Map(s.B)
		if !(planar.Abs(a) < 4 && planar.Abs(b) < 4) {
			continue
		}
		segments = append(segments, [2]complex128{a, b})
		length += planar.Abs(b - a)
		if _, is := exact.Sqrt(geom.Distance2(s.A, s.B)); is {
			rational++
		}
		for _, end := range []geom.Point{s.A, s.B} {
			i, fresh := ends.Add(end)
			if fresh {
				degrees = append(degrees, 0)
			}
			degrees[i]++
		}
	}
	var crossings float64
	angles := make([]float64, len(segments))
	lengths := make([]float64, len(segments))
	for i, s := range segments {
		d := s[1] - s[0]
		angles[i] = math.Mod(cmplx.Phase(d)+2*math.Pi+1e-6, math.Pi/4)
		lengths[i] = planar.Abs(d)
		for _, t := range segments[:i] {
			crossings += flag(planar.Crosses(s[0], s[1], t[0], t[1], near))
		}
	}
	n := float64(max(len(segments), 1))
	f["segments"], f["crossings"], f["segment_ends"] = float64(len(segments)), crossings, float64(len(degrees))
	f["crossings_per_segment"] = crossings / n
	f["skeleton_length"] = length * f["extent"]
	f["busiest_vertex"] = slices.Max(append(degrees, 0))
	f["rational_segments"] = rational / n
	f["angle_families"] = distinct(angles)
	f["repeated_lengths"] = 1 - distinct(lengths)/n
}

func distinct(values []float64) float64 {
	slices.Sort(values)
	return float64(len(slices.CompactFunc(values, func(a, b float64) bool { return math.Abs(a-b) < near })))
}

func (f Features) measureNumbers(p fold.Problem) {
	var size, points, longest float64
	count := func(at fold.Point) {
		n := float64(geom.TextLen(at))
		size, points, longest = size+n, points+1, max(longest, n)
	}
	for _, ring := range p.Silhouette {
		for _, at := range ring {
			count(at)
		}
	}
	for _, s := range p.Skeleton {
		count(s.A)
		count(s.B)
	}
	f["problem_size"], f["point_length"], f["longest_point"] = size, size/points, longest
}
