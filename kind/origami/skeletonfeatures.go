package origami

import (
	"math"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

const touch = 1e-9

// skeletonFeatures is what stands between the key and a solver that reads the skeleton.
type skeletonFeatures struct {
	// repeatedLengths is the mean, over the pieces that joints cut the skeleton into, of the logarithm
	// of how many pieces have that length. Where lengths repeat, a wrong pattern closes up.
	repeatedLengths float64
	// overlap is how many of the key's edges lie on a point of the skeleton, on average.
	// An edge that lands on others tells the solver nothing new.
	overlap float64
}

func skeletonFeaturesOf(key fold.Solution, skeleton []geom.Segment) skeletonFeatures {
	var drawn, folded float64
	for _, s := range skeleton {
		drawn += planar.Abs(geom.Complex(s.B) - geom.Complex(s.A))
	}
	source := geom.Floats(key.Source)
	for _, e := range key.Edges() {
		folded += planar.Abs(source[e.Ends[1]] - source[e.Ends[0]])
	}
	return skeletonFeatures{repeatedLengths: repeatedLengths(pieceLengths(skeleton)), overlap: folded / drawn}
}

// pieceLengths cuts the segments at all joints but the plain crossings.
func pieceLengths(skeleton []geom.Segment) []float64 {
	const crossingRays = 4
	joints := slices.DeleteFunc(jointsOf(skeleton), func(j joint) bool { return !j.end && j.rays <= crossingRays })
	var lengths, stops []float64
	for _, s := range skeleton {
		a, b := geom.Complex(s.A), geom.Complex(s.B)
		stops = stops[:0]
		for _, j := range joints {
			if along(j.at, a, b) {
				stops = append(stops, planar.Abs(j.at-a))
			}
		}
		slices.Sort(stops)
		for i := 1; i < len(stops); i++ {
			lengths = append(lengths, stops[i]-stops[i-1])
		}
	}
	return lengths
}

func repeatedLengths(lengths []float64) float64 {
	slices.Sort(lengths)
	sum, first := 0.0, 0
	for i := range lengths {
		if endsRun := i+1 == len(lengths) || lengths[i+1]-lengths[i] > touch; endsRun {
			count := float64(i + 1 - first)
			sum += count * math.Log(count)
			first = i + 1
		}
	}
	return sum / float64(len(lengths))
}

// joint is a point where segments of the skeleton meet or cross.
type joint struct {
	at   complex128
	rays int
	end  bool
}

func jointsOf(skeleton []geom.Segment) []joint {
	var joints []joint
	add := func(at complex128) {
		if !slices.ContainsFunc(joints, func(j joint) bool { return same(j.at, at) }) {
			joints = append(joints, joint{at: at})
		}
	}
	segments := make([][2]complex128, len(skeleton))
	for i, s := range skeleton {
		a, b := geom.Complex(s.A), geom.Complex(s.B)
		segments[i] = [2]complex128{a, b}
		add(a)
		add(b)
		for _, t := range segments[:i] {
			if across := t[1] - t[0]; planar.Crosses(a, b, t[0], t[1], touch) {
				add(a + planar.Scale(b-a, planar.Cross(t[0]-a, across)/planar.Cross(b-a, across)))
			}
		}
	}
	for i := range joints {
		j := &joints[i]
		for _, s := range segments {
			if same(j.at, s[0]) || same(j.at, s[1]) {
				j.rays, j.end = j.rays+1, true
			} else if along(j.at, s[0], s[1]) {
				j.rays += 2
			}
		}
	}
	return joints
}

func same(p, q complex128) bool { return math.Abs(real(p-q))+math.Abs(imag(p-q)) < touch }

func along(p, a, b complex128) bool {
	return math.Abs(planar.Cross(b-a, p-a)) < touch && planar.Dot(p-a, p-b) < touch
}
