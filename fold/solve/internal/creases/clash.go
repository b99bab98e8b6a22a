package creases

import (
	"math"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

const slack = skeleton.Slack

// creaseClash returns a placed crease that cannot share the paper with this one, or none.
func (s *Search) creaseClash(index int32) int32 {
	me := &s.creases[index]
	placed := s.placedCreases
	i := len(placed)
	for i > 0 && placed[i-1].serial > me.checked {
		i--
	}
	if i == len(placed) {
		return none
	}
	s.meter.Add(budget.Work(clashScanWork + boxWork*(len(placed)-i)))
	box := s.boxOf(me)
	for ; i < len(placed); i++ {
		if other := &placed[i]; box.Meets(other.box) && s.clashes(me, &s.creases[other.crease]) {
			me.checked = other.serial - 1
			return other.crease
		}
	}
	me.checked = s.serial
	return none
}

func (s *Search) boxOf(c *crease) skeleton.Box {
	return skeleton.BoxOf(s.pin(c.nodes[0]).At.Float, s.pin(c.nodes[1]).At.Float)
}

func (s *Search) clashes(a, b *crease) bool {
	s.meter.Add(clashWork)
	for endA, n := range a.nodes {
		if endB := b.end(n); b.nodes[endB] == n {
			return !s.shareNode(a, b, endA, endB)
		}
	}
	sideC, sideD := s.side(a, b.nodes[0]), s.side(a, b.nodes[1])
	switch {
	case sideC*sideD > 0:
		return false
	case sideC == 0 && sideD == 0:
		return s.overlap(a, b)
	}
	return s.side(b, a.nodes[0])*s.side(b, a.nodes[1]) <= 0
}

// shareNode reports whether two creases may both leave one node.
func (s *Search) shareNode(a, b *crease, endA, endB int) bool {
	s.meter.Add(sharedNodeWork)
	angle := a.headingAt(endA) - b.headingAt(endB)
	angle = math.Abs(angle - fullTurn*math.Round(angle/fullTurn))
	if angle < angleTolerance && s.side(a, b.nodes[1-endB]) == 0 {
		return false
	}
	from, to := a.spokeAt(endA), b.spokeAt(endB)
	return s.fills(from, to, angle) && (s.pin(a.nodes[endA]).On != 0 || s.fills(from, to, fullTurn-angle))
}

// overlap reports whether two creases on one line, with no node in common, touch.
func (s *Search) overlap(a, b *crease) bool {
	start := s.pin(a.nodes[0]).At.Float
	c := planar.Dot(a.unit, s.pin(b.nodes[0]).At.Float-start)
	d := planar.Dot(a.unit, s.pin(b.nodes[1]).At.Float-start)
	if shared := min(max(c, d), s.rays[a.spoke.ray()].length) - max(min(c, d), 0); math.Abs(shared) > slack {
		return shared > 0
	}
	order := 0
	for _, m := range a.nodes {
		for _, n := range b.nodes {
			order += geom.Compare(s.exactPoint(m), s.exactPoint(n))
		}
	}
	s.meter.Add(s.Cost / 4)
	return order != 4 && order != -4
}

// side returns 1 if node n is left of the crease, -1 if right, and 0 if on its
// line. Floats answer nearly always, residues when it is on the line, and exact
// numbers when it is within the slack of the line but not on it.
func (s *Search) side(c *crease, n int32) int {
	from, p := &s.pin(c.nodes[0]).At, &s.pin(n).At
	switch away := planar.Cross(c.unit, p.Float-from.Float); {
	case away > slack:
		return 1
	case away < -slack:
		return -1
	case s.Collinear(from.Mod, s.pin(c.nodes[1]).At.Mod, p.Mod):
		return 0
	}
	s.meter.Add(s.Cost / 2)
	return geom.Orient(s.exactPoint(c.nodes[0]), s.exactPoint(c.nodes[1]), s.exactPoint(n))
}

// splits reports whether a crease at a corner's node runs into the corner's facet.
func (s *Search) splits(index int32, k *corner) bool {
	if index == k.creases[0] || index == k.creases[1] {
		return false
	}
	s.meter.Add(splitWork)
	c := &s.creases[index]
	first := &s.creases[k.creases[0]]
	second := &s.creases[k.creases[1]]
	far := c.nodes[1-c.end(k.node)]
	return s.side(first, far)*(1-2*first.end(k.node)) > 0 && s.side(second, far)*(1-2*second.end(k.node)) < 0
}

// splitter returns a placed crease that runs into the corner, or none.
func (s *Search) splitter(k *corner) int32 {
	for index := s.nodes[k.node].lastCrease; index != none; {
		if s.splits(index, k) {
			return index
		}
		c := &s.creases[index]
		index = c.before[c.end(k.node)]
	}
	return none
}

// splitCorner returns a placed corner at node n that the crease runs into, or none.
func (s *Search) splitCorner(index, n int32) int32 {
	for k := s.nodes[n].lastCorner; k != none; k = s.corners[k].before {
		if s.splits(index, &s.corners[k]) {
			return k
		}
	}
	return none
}
