package creases

import (
	"math/bits"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/sat"
)

// placement is the part of the pattern that is true so far.
//
// Creases take serial numbers, and remember their last check, as pins do.
type placement struct {
	serial        uint32
	placedCreases []placedCrease
	placedCorners []int32
	// settled counts the placed creases whose slots have been looked at once.
	settled int
	// uses counts the creases on each edge of the graph.
	uses     []int32
	bareRims int
	// explained is the worth of the edges that have a crease, less creasePenalty.
	explained float64
	// quarterBytes is about the least size that the placed corners will take, in quarters.
	quarterBytes int32
}

type placedCrease struct {
	box    skeleton.Box
	crease int32
	serial uint32
}

// Place implements sat.Theory.
func (s *Search) Place(v sat.Var) bool {
	first := s.parts[v]
	for p := first; ; {
		if !s.placePart(p) {
			if p != first {
				s.removeImages(first, p)
			}
			return false
		}
		if p = s.imageOf(p); p == first {
			return true
		}
	}
}

func (s *Search) placePart(p part) bool {
	switch p.kind {
	case nodePart:
		return s.board.Place(p.index)
	case creasePart:
		return s.placeCrease(p.index)
	default:
		return s.placeCorner(p.index)
	}
}

func (s *Search) placeCrease(index int32) bool {
	c := &s.creases[index]
	if !s.sat.Imply(s.pin(c.nodes[0]).Var.Is(), c.v.Not()) || !s.sat.Imply(s.pin(c.nodes[1]).Var.Is(), c.v.Not()) {
		return false
	}
	if culprit, found := s.creaseObstacle(index); found {
		return s.sat.Fail(c.v.Not(), culprit.Not())
	}
	for end, n := range c.nodes {
		c.before[end], s.nodes[n].lastCrease = s.nodes[n].lastCrease, index
	}
	s.serial++
	s.placedCreases = append(s.placedCreases, placedCrease{s.boxOf(c), index, s.serial})
	s.use(c, 1)
	s.meter.Add(creaseWork)
	return true
}

// creaseObstacle returns a placed crease or corner that rules the crease out.
func (s *Search) creaseObstacle(index int32) (sat.Var, bool) {
	if other := s.creaseClash(index); other != none {
		return s.creases[other].v, true
	}
	for _, n := range s.creases[index].nodes {
		if k := s.splitCorner(index, n); k != none {
			return s.corners[k].v, true
		}
	}
	return 0, false
}

func (s *Search) use(c *crease, change int32) {
	r := c.spoke.ray()
	before := s.uses[r/2]
	s.uses[r/2] += change
	worth := float64(change) * s.edgeWeights[r/2]
	s.explained -= creasePenalty * worth
	if before != 0 && before+change != 0 {
		return
	}
	s.explained += worth
	if s.rays[r].rim {
		s.bareRims -= int(change)
	}
}

func (s *Search) placeCorner(index int32) bool {
	k := &s.corners[index]
	if other := s.splitter(k); other != none {
		return s.sat.Fail(k.v.Not(), s.creases[other].v.Not())
	}
	for side, arm := range k.creases {
		c := &s.creases[arm]
		if !s.sat.Imply(c.v.Is(), k.v.Not()) {
			return false
		}
		if rival := c.filled[2*c.end(k.node)+side]; rival != none {
			return s.sat.Fail(k.v.Not(), s.corners[rival].v.Not())
		}
	}
	s.fill(k, index)
	k.before, s.nodes[k.node].lastCorner = s.nodes[k.node].lastCorner, index
	s.placedCorners = append(s.placedCorners, index)
	s.quarterBytes += s.cornerCost(k)
	s.meter.Add(cornerWork)
	return true
}

// fill puts a corner, or none, into the two slots of k.
func (s *Search) fill(k *corner, with int32) {
	for side, arm := range k.creases {
		c := &s.creases[arm]
		slot := 2*c.end(k.node) + side
		c.filled[slot] = with
		c.open ^= 1 << slot
	}
}

// cornerCost charges a corner its index, and a share of its vertex's two points.
// Most vertices have four corners.
func (s *Search) cornerCost(k *corner) int32 {
	if k.straight {
		return 0
	}
	return 10 + s.joints[s.pin(k.node).Place].bytes
}

// Remove implements sat.Theory.
func (s *Search) Remove(v sat.Var) { s.removeImages(s.parts[v], s.parts[v]) }

func (s *Search) removePart(p part) {
	switch p.kind {
	case nodePart:
		s.board.Remove()
	case creasePart:
		c := &s.creases[p.index]
		for end, n := range c.nodes {
			s.nodes[n].lastCrease = c.before[end]
		}
		s.placedCreases = s.placedCreases[:len(s.placedCreases)-1]
		s.settled = min(s.settled, len(s.placedCreases))
		s.use(c, -1)
	default:
		k := &s.corners[p.index]
		s.fill(k, none)
		s.nodes[k.node].lastCorner = k.before
		s.placedCorners = s.placedCorners[:len(s.placedCorners)-1]
		s.quarterBytes -= s.cornerCost(k)
	}
}

// Settle implements sat.Theory. New creases come first, as they are the likeliest
// to force more; the whole frontier is looked at only when they force nothing.
func (s *Search) Settle() bool {
	if s.oversize() {
		return true
	}
	s.forced = false
	for ; s.settled < len(s.placedCreases); s.settled++ {
		index := s.placedCreases[s.settled].crease
		if s.creases[index].isImage {
			continue
		}
		if s.creases[index].slots[0] == none {
			s.expand(index)
		}
		if !s.narrowSlots(index) {
			return false
		}
	}
	if s.forced {
		return true
	}
	s.meter.Add(budget.Work(settleWork * len(s.placedCreases)))
	for i := len(s.placedCreases) - 1; i >= 0; i-- {
		index := s.placedCreases[i].crease
		if c := &s.creases[index]; c.open != 0 && !c.isImage && !s.narrowSlots(index) {
			return false
		}
	}
	return s.forced || s.board.WithinReach()
}

// narrowSlots rules out options of a crease's open slots, and takes one that is left alone.
func (s *Search) narrowSlots(index int32) bool {
	c := &s.creases[index]
	for open := c.open; open != 0; open &= open - 1 {
		slot := bits.TrailingZeros8(open)
		options := s.options[c.slots[slot]:c.slots[slot+1]]
		left, last := 0, sat.Var(0)
		for _, o := range options {
			if v := s.corners[o.corner].v; s.sat.True(v) {
				left = 2 // it is about to be placed
				break
			} else if !s.sat.False(v) && s.viable(o) {
				left, last = left+1, v
			}
		}
		s.meter.Add(budget.Work(slotWork + slotOptionWork*len(options)))
		if left > 1 {
			continue
		}
		s.clause = append(s.clause[:0], c.v.Not())
		for _, o := range options {
			if v := s.corners[o.corner].v; s.sat.False(v) {
				s.clause = append(s.clause, v.Is())
			}
		}
		if left == 0 {
			return s.sat.Fail(s.clause...)
		}
		s.forced = s.sat.Imply(last.Is(), s.clause...)
	}
	return true
}

// viable tests an unassigned option against what is placed, and makes it false,
// with the reason, if it fails.
func (s *Search) viable(o option) bool {
	k := &s.corners[o.corner]
	creaseVar := s.creases[o.crease].v
	nodeVar := s.pin(o.node).Var
	s.meter.Add(viableWork)
	if !s.sat.True(creaseVar) {
		if !s.board.Viable(o.node) {
			s.sat.Imply(creaseVar.Not(), nodeVar.Is())
		} else if !s.sat.False(creaseVar) {
			if culprit, found := s.creaseObstacle(o.crease); found {
				s.sat.Imply(creaseVar.Not(), culprit.Not())
			}
		}
		if s.sat.False(creaseVar) {
			s.sat.Imply(k.v.Not(), creaseVar.Is())
			return false
		}
	}
	if other := s.splitter(k); other != none {
		s.sat.Imply(k.v.Not(), s.creases[other].v.Not())
		return false
	}
	return true
}
