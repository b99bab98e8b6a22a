package creases

import (
	"math"
	"math/bits"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

// The weights of the choices. They were fitted to the effort on generated puzzles, by
// varying them at random from run to run.
const (
	// A slot is urgent if it has few options, was in recent conflicts, is new, or is on a long crease.
	fewWeight    = 6.5
	activeWeight = 1.4
	recentWeight = 0.8
	longWeight   = 2.0
	// An option is promising if it makes a wide facet, and if its crease lands on an
	// edge that has few or none yet: a setter's solution is small, and uses every edge.
	wideWeight     = 3.9
	straightWeight = 0.7
	bareWeight     = 2.7
	bareRimWeight  = 1.0
	reuseWeight    = 0.4
	// So it is if it turns where segments end, leads to a placed node, or is in the root's best pattern.
	endWeight    = 0.5
	closeWeight  = 0.5
	followWeight = 1.1
	noiseWeight  = 0.7
	// Being part of the hint that is followed outweighs all that.
	hintWeight = 8
)

// policy is the part of a slot's urgency that changes with each restart.
type policy struct{ border, near float64 }

var policies = [...]policy{{near: 2.4}, {border: 11, near: 2.4}, {near: 12}}

// decide makes the next decision, and returns false if there is none to make.
func (s *Search) decide() bool {
	if len(s.placedCreases) == 0 {
		return s.decideRoot()
	}
	s.noteProgress()
	options := s.chooseSlot()
	if options == nil {
		return false
	}
	best, bestScore := s.corners[options[0].corner].v, math.Inf(-1)
	for _, o := range options {
		if v := s.corners[o.corner].v; !s.sat.False(v) {
			if score := s.optionScore(o); score > bestScore {
				best, bestScore = v, score
			}
		}
	}
	s.sat.Decide(best)
	return true
}

// chooseSlot returns the options of the most urgent open slot, or nil.
func (s *Search) chooseSlot() []option {
	var best []option
	bestScore, p := math.Inf(-1), policies[s.sat.Restarts%len(policies)]
	for i, placed := range s.placedCreases {
		c := &s.creases[placed.crease]
		if c.isImage {
			continue
		}
		for open := c.open; open != 0; open &= open - 1 {
			slot := bits.TrailingZeros8(open)
			options := s.options[c.slots[slot]:c.slots[slot+1]]
			left, activity := 0, s.sat.Activity(c.v)
			for _, o := range options {
				if v := s.corners[o.corner].v; !s.sat.False(v) {
					left++
					activity = max(activity, s.sat.Activity(v), s.sat.Activity(s.creases[o.crease].v))
				}
			}
			at := s.pin(c.nodes[slot/2])
			score := fewWeight/float64(left) + activeWeight*float64(activity) +
				recentWeight*float64(i)/float64(len(s.placedCreases)) +
				longWeight*s.rays[c.spoke.ray()].length - p.near*planar.Abs(at.At.Float)
			if at.On != 0 {
				score += p.border
			}
			if score > bestScore {
				best, bestScore = options, score
			}
			s.meter.Add(budget.Work(urgencyWork + optionUrgencyWork*len(options)))
		}
	}
	return best
}

// optionScore guesses how likely an option is to be part of a solution.
func (s *Search) optionScore(o option) float64 {
	k, r := &s.corners[o.corner], s.creases[o.crease].spoke.ray()
	score := noiseWeight*s.rng.Float64() + wideWeight*float64(k.angle)
	score += endWeight*float64(k.atEnds) - reuseWeight*float64(s.uses[r/2])
	if k.followed == s.visit {
		score += followWeight
	}
	if s.hint != nil {
		s.meter.Add(budget.Work(hintWork * len(s.hint.Edges)))
		if s.hint.Along(s.pin(k.node).At.Float, s.pin(o.node).At.Float) {
			score += hintWeight
		}
	}
	if s.sat.True(s.pin(o.node).Var) {
		score += closeWeight
	}
	if k.straight {
		score += straightWeight
	}
	if s.uses[r/2] == 0 {
		score += bareWeight
		if s.rays[r].rim {
			score += bareRimWeight
		}
	}
	return score
}
