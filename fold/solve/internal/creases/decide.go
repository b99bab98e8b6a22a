package creases

import (
	"math"
	"math/bits"

	"github.com/stumper/stumper/fold/solve/internal/sat"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

// The weights of the choices. They were fitted by the cross-entropy method, to the
// effort on generated puzzles and on contest problems together.
const (
	// A slot is urgent if it has few options, was in recent conflicts, or is new.
	fewWeight    = 5.0
	activeWeight = 2.0
	recentWeight = 1.2
	// An option is promising if it makes a wide facet, and if its crease lands on an
	// edge that has none yet: a setter's solution is small, and uses every edge.
	wideWeight     = 3.5
	straightWeight = 0.6
	bareWeight     = 2.3
	bareRimWeight  = 0.7
	noiseWeight    = 0.55
	// A corner of the paper tends to land where a segment ends.
	rootEndWeight = 0.6
)

// policy is the part of a slot's urgency that changes with each restart.
type policy struct{ border, near float64 }

var policies = [...]policy{{near: 1}, {border: 10, near: 1}, {near: 5}}

// decide makes the next decision, and returns false if there is none to make.
func (s *Search) decide() bool {
	if len(s.placedCreases) == 0 {
		return s.decideRoot()
	}
	options := s.chooseSlot()
	if options == nil {
		return false
	}
	best, bestScore := s.corners[options[0].corner].v, math.Inf(-1)
	for _, o := range options {
		if v := s.corners[o.corner].v; !s.sat.False(v) {
			if score := s.promise(o); score > bestScore {
				best, bestScore = v, score
			}
		}
	}
	s.sat.Decide(best)
	return true
}

func (s *Search) decideRoot() bool {
	best, bestScore := sat.Var(none), math.Inf(-1)
	for _, root := range s.roots {
		c, score := &s.creases[root], s.rng.Float64()
		if s.rays[c.spoke.ray()].last {
			score += rootEndWeight
		}
		if !s.sat.False(c.v) && score > bestScore {
			best, bestScore = c.v, score
		}
	}
	s.meter.Add(budget.Work(15 * len(s.roots)))
	if best != none {
		s.sat.Decide(best)
	}
	return best != none
}

// chooseSlot returns the options of the most urgent open slot, or nil.
func (s *Search) chooseSlot() []option {
	var best []option
	bestScore, p := math.Inf(-1), policies[s.restarts%len(policies)]
	for i, placed := range s.placedCreases {
		c := &s.creases[placed.crease]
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
				recentWeight*float64(i)/float64(len(s.placedCreases)) - p.near*planar.Abs(at.At.Float)
			if at.On != 0 {
				score += p.border
			}
			if score > bestScore {
				best, bestScore = options, score
			}
			s.meter.Add(budget.Work(30 + 12*len(options)))
		}
	}
	return best
}

// promise guesses how likely an option is to be part of a solution.
func (s *Search) promise(o option) float64 {
	k, r := &s.corners[o.corner], s.creases[o.crease].spoke.ray()
	score := noiseWeight*s.rng.Float64() + wideWeight*float64(k.angle)
	if k.straight {
		score += straightWeight
	}
	if s.uses[r/2] == 0 {
		if score += bareWeight; s.rays[r].rim {
			score += bareRimWeight
		}
	}
	return score
}
