package origami

import (
	"math"
	"slices"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/kind"
	"github.com/stumper/stumper/internal/paper"
	"github.com/stumper/stumper/internal/planar"
)

const touch = 1e-9

// promise guesses the natural logarithm of the solver's effort, from how well the
// skeleton hides the key. The weights are rounded from a least-squares fit to that
// effort on about 2,300 designs of all styles.
func promise(key paper.Mesh, skeleton []geom.Segment, f kind.Numbers) float64 {
	c := camouflageOf(key, skeleton)
	return 0.97*math.Log1p(c.hidden) + 1.9*math.Log1p(c.stops) + 0.53*math.Log1p(c.busy) + 1.5*math.Log1p(f["segment_ends"]) -
		1.4*math.Log1p(f["angle_families"]) - 1.3*c.taut
}

// camouflage is what stands between a solver and the key.
type camouflage struct {
	// hidden counts the key's vertices that land where no segment ends.
	hidden float64
	// stops sums, over the key's edges, the logarithm of the pieces that the skeleton cuts each into.
	stops float64
	// busy counts the joints of five rays or more.
	busy float64
	// taut is the longest distance that folding leaves as it was. It gives a solver a start.
	taut float64
}

func camouflageOf(key paper.Mesh, skeleton []geom.Segment) (c camouflage) {
	joints := jointsOf(skeleton)
	for _, j := range joints {
		if j.rays >= 5 {
			c.busy++
		}
	}
	source, destination := floats(key.Source), floats(key.Destination)
	for i, at := range destination {
		if !slices.ContainsFunc(joints, func(j joint) bool { return j.end && same(j.at, at) }) {
			c.hidden++
		}
		for k := range i {
			if apart := planar.Abs(at - destination[k]); apart > c.taut && apart > planar.Abs(source[i]-source[k])-touch {
				c.taut = apart
			}
		}
	}
	edges, _ := key.Edges()
	for _, e := range edges {
		on := 0
		for _, j := range joints {
			if along(j.at, destination[e[0]], destination[e[1]]) {
				on++
			}
		}
		c.stops += math.Log(float64(max(on-1, 1)))
	}
	return c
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
