package creases

import (
	"math"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// maxRays bounds the tables of one joint, which grow with the square of its rays. A
// solution of 5,000 bytes has fewer edges in all.
const maxRays = 500

// Graph is the skeleton cut only at joints: the vertices where a crease may do
// something other than run straight on. Searches on one goroutine may share it.
type Graph struct {
	*skeleton.Skeleton
	meter  *budget.Meter
	joints []joint
	rays   []ray // r and r^1 are the two directions of an edge
	fans   []fan // by spoke
	// fanStates bounds the size of a fan's table.
	fanStates   int
	metric      *skeleton.Metric
	edgeWeights []float64 // by edge
	rims        int       // how many edges bound the silhouette
}

type joint struct {
	vertex int
	rays   []int32 // counterclockwise
	bytes  int32   // of its text in a solution
}

type ray struct {
	half   int // of the skeleton, where the ray starts
	joint  int32
	rank   int32 // in the joint's rays
	angle  float64
	unit   complex128
	length float64
	delta  skeleton.FastPoint // to the far joint
	line   *skeleton.Line
	inside bool // the silhouette is on its left
	rim    bool // and on one side only
	last   bool // its segment does not go on behind the joint
}

// spoke is a ray with paper on one side of it: twice the ray, plus 1 for the
// right. Both facets at a crease land on the same side of it.
type spoke int32

func (s spoke) ray() int32      { return int32(s >> 1) }
func (s spoke) onRight() bool   { return s&1 == 1 }
func (s spoke) reversed() spoke { return s ^ 3 }

// Joints says which vertices of a skeleton are joints.
type Joints uint8

const (
	// EveryJoint loses no folding.
	EveryJoint Joints = iota
	// SegmentEnds leaves out all crossings. A vertex of the setter's solution
	// nearly always lands where some segment ends.
	SegmentEnds
)

// NewGraph cuts the skeleton at the chosen joints. It returns nil if they are too many.
func NewGraph(s *skeleton.Skeleton, which Joints, meter *budget.Meter) *Graph {
	g := &Graph{Skeleton: s, meter: meter, fanStates: firstFanStates}
	jointOf := make([]int32, len(s.Points))
	var vertices []int
	for v := range s.Points {
		jointOf[v] = -1
		if isJoint(s, v, which) {
			jointOf[v], vertices = int32(len(g.joints)), append(vertices, v)
			g.joints = append(g.joints, joint{vertex: v, bytes: int32(geom.TextLen(s.Points[v]))})
		}
	}
	isTooBusy := func(rays []int) bool { return len(rays) > maxRays }
	if len(vertices) > skeleton.MaxPlaces || slices.ContainsFunc(s.Around, isTooBusy) {
		return nil
	}
	rayOf := make([]int32, len(s.Halves))
	for h := 0; h < len(s.Halves); h += 2 { // the halves of a run are in order
		first := h
		for jointOf[s.To(h)] < 0 {
			h += 2
		}
		rayOf[first], rayOf[h^1] = int32(len(g.rays)), int32(len(g.rays)+1)
		from, to := s.Halves[first].From, s.To(h)
		g.rays = append(g.rays, g.newRay(first, to, jointOf[from]), g.newRay(h^1, from, jointOf[to]))
		if g.rays[len(g.rays)-1].rim {
			g.rims++
		}
	}
	for j := range g.joints {
		joint := &g.joints[j]
		for rank, h := range s.Around[joint.vertex] {
			r := &g.rays[rayOf[h]]
			r.rank, joint.rays = int32(rank), append(joint.rays, rayOf[h])
		}
	}
	g.edgeWeights = g.weighEdges()
	g.fans = make([]fan, 2*len(g.rays))
	g.metric = s.Metric(vertices, meter)
	meter.Add(budget.Work(halfWork * len(s.Halves)))
	return g
}

// isJoint is false where two segments cross at an angle that is not a multiple
// of 45°. Paper can only close around such a point flat or folded straight across.
func isJoint(s *skeleton.Skeleton, v int, which Joints) bool {
	around := s.Around[v]
	for _, h := range around {
		if s.StraightOn(h) < 0 || s.Inside(h) != s.Inside(h^1) {
			return true
		}
	}
	if which == SegmentEnds || len(around) < 4 {
		return false
	}
	_, a := s.Heading(around[0])
	_, b := s.Heading(around[1])
	return len(around) > 4 || math.Abs(math.Remainder(a-b, math.Pi/4)) < skeleton.Slack
}

func (g *Graph) newRay(h, to int, joint int32) ray {
	unit, angle := g.Heading(h)
	delta := g.Minus(g.Places[to], g.Places[g.Halves[h].From])
	return ray{
		half: h, joint: joint, angle: angle, unit: unit, length: planar.Abs(delta.Float), delta: delta,
		line: &g.Lines[g.Halves[h].Run], inside: g.Inside(h), rim: g.Inside(h) != g.Inside(h^1), last: g.StraightOn(h) < 0,
	}
}

// hasPaper reports whether the silhouette lies on the spoke's side of its ray.
func (g *Graph) hasPaper(s spoke) bool { return g.rays[s.ray()^int32(s&1)].inside }
