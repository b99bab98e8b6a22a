package tiles

import (
	"math"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/planar"
)

// The weights of the choices. They were fitted by the cross-entropy method, to the
// effort on generated puzzles and on contest problems together.
const (
	activeWeight = 1.6
	// Paper tends to lie flat, and more so towards faces that have less of it.
	flatWeight   = 1.7
	unusedWeight = 0.4
	emptyWeight  = 1.7
	noiseWeight  = 0.3
)

// policy is the part of an edge's urgency that changes with each restart: how much
// it counts to be near the origin, and to lead to a face that is unused, or large.
type policy struct{ near, unused, large float64 }

var policies = [...]policy{{-1, 2, 1.5}, {2.5, 2, 1.5}, {-1, 8, 0}}

// decide makes the next decision, and returns false if there is none to make.
func (s *Search) decide() bool {
	if len(s.placed) == 0 {
		return s.decideRoot()
	}
	edge, found := s.chooseEdge()
	if !found {
		return false
	}
	flat, folded := &s.tiles[edge.flat], &s.tiles[edge.folded]
	imbalance := math.Log(float64(1+s.uses[folded.face]) / float64(1+s.uses[flat.face]))
	lean := flatWeight + noiseWeight*s.rng.NormFloat64() + emptyWeight*imbalance
	if s.uses[flat.face] == 0 {
		lean += unusedWeight
	}
	if lean < 0 {
		s.sat.Decide(folded.v)
	} else {
		s.sat.Decide(flat.v)
	}
	return true
}

// chooseEdge returns the most urgent open edge. Both of its tiles were viable when it was last narrowed.
func (s *Search) chooseEdge() (best link, found bool) {
	bestScore, p := math.Inf(-1), policies[s.sat.Restarts%len(policies)]
	for i := range s.placed {
		if s.closed(&s.placed[i]) {
			continue
		}
		t := &s.tiles[s.placed[i].tile]
		for edge, l := range s.linksOf(t) {
			s.meter.Add(urgencyWork)
			if !s.open(l) {
				continue
			}
			flat := &s.tiles[l.flat]
			score := activeWeight*float64(max(s.sat.Activity(flat.v), s.sat.Activity(s.tiles[l.folded].v))) -
				p.near*planar.Abs(s.board.Pins[s.pinsOf(t)[edge]].At.Float) + p.large*s.faces[flat.face].width
			if s.uses[flat.face] == 0 {
				score += p.unused
			}
			if score > bestScore {
				best, bestScore, found = l, score, true
			}
		}
	}
	return best, found
}

func (s *Search) decideRoot() bool {
	s.clause = s.clause[:0]
	for _, root := range s.roots {
		if v := s.tiles[root].v; !s.sat.False(v) {
			s.clause = append(s.clause, v.Is())
		}
	}
	s.meter.Add(budget.Work(rootWork * len(s.roots)))
	if len(s.clause) > 0 {
		s.sat.Decide(s.clause[s.rng.IntN(len(s.clause))].Var())
	}
	return len(s.clause) > 0
}
