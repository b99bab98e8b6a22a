package creases

import (
	"math"
	"slices"

	"github.com/stumper/stumper/internal/budget"
)

// A pattern grows from a root: a way for the paper's border to leave its corner. Few of
// some hundred roots are right, and a wrong one in a busy part of the skeleton takes long
// to refute. But the setter's pattern uses every edge, and wrong ones keep to the same few.
// So the search returns to the roots that have explained most of the skeleton, and takes
// up their best pattern again.

// These were fitted with the weights in decide.go.
const (
	// An edge's worth grows with this power of its length. It counts endWorth times if a
	// segment ends there.
	lengthPower, endWorth = 1.4, 1.9
	// creasePenalty is charged for each crease, as a share of its edge's worth.
	creasePenalty = 0.05
	// A root is chosen by the share that it has explained, less the logarithm of its
	// visits. An untried one counts as having explained untried.
	explainedWeight, visitWeight, untried = 11, 0.45, 0.22
	// A corner of the paper tends to land where a long segment ends.
	rootEndWeight, rootLengthWeight, rootNoiseWeight = 1.0, 1.1, 0.7
	// progressDecay lets a nearly as good pattern replace a root's best.
	progressDecay = 0.96
	// conflictsPerVisit is how many conflicts a root may take for each visit that it has had.
	conflictsPerVisit = 4
	// While there is a hint, it gets hintChance of the restarts, each of hintConflicts.
	hintChance, hintConflicts = 0.6, 40
)

// rootProgress is what is known of one root.
type rootProgress struct {
	explained float64
	// corners are those of the pattern that explained it.
	corners []int32
	visits  int
}

// weighEdges returns how much of the skeleton each edge explains. They add up to 1.
func (g *Graph) weighEdges() []float64 {
	worths, total := make([]float64, len(g.rays)/2), 0.0
	for edge := range worths {
		there, back := &g.rays[2*edge], &g.rays[2*edge+1]
		worths[edge] = math.Pow(there.length, lengthPower)
		if there.last || back.last {
			worths[edge] *= endWorth
		}
		total += worths[edge]
	}
	for edge := range worths {
		worths[edge] /= total
	}
	return worths
}

// noteProgress keeps the placed pattern, if it is the best from its root.
func (s *Search) noteProgress() {
	const rounding = 1e-9
	if l := s.current; l != nil && s.explained > l.explained+rounding {
		l.explained = s.explained
		l.corners = append(l.corners[:0], s.placedCorners...)
		s.meter.Add(budget.Work(len(l.corners)))
	}
}

// decideRoot follows the most promising root, and returns false if all are refuted.
func (s *Search) decideRoot() bool {
	if s.followHint() {
		return true
	}
	best, bestScore := none, math.Inf(-1)
	for i, root := range s.roots {
		if s.sat.False(s.creases[root].v) {
			continue
		}
		if score := s.rootScore(i); score > bestScore {
			best, bestScore = i, score
		}
	}
	s.meter.Add(budget.Work(rootWork * len(s.roots)))
	if best == none {
		return false
	}
	s.resumeRoot(&s.progress[best])
	s.sat.Decide(s.creases[s.roots[best]].v)
	return true
}

// followHint sometimes decides on the root of a hint, if there is one that is not refuted.
func (s *Search) followHint() bool {
	s.hint = nil
	if s.hints == nil || len(s.hints.Latest) == 0 || s.rng.Float64() > hintChance {
		return false
	}
	hint := &s.hints.Latest[s.rng.IntN(len(s.hints.Latest))]
	root := s.rootOn(hint.Half, hint.Mirrored)
	if root < 0 || s.sat.False(s.creases[s.roots[root]].v) {
		return false
	}
	s.hint, s.current = hint, &s.progress[root]
	s.visit++
	s.sat.RestartAfter(hintConflicts)
	s.sat.Decide(s.creases[s.roots[root]].v)
	return true
}

// rootOn returns the root whose border starts along a half, or -1.
func (s *Search) rootOn(half int, isMirrored bool) int {
	s.meter.Add(budget.Work(rootWork * len(s.roots)))
	return slices.IndexFunc(s.roots, func(root int32) bool {
		sp := s.creases[root].spoke
		return s.rays[sp.ray()].half == half && sp.onRight() == isMirrored
	})
}

func (s *Search) rootScore(i int) float64 {
	l, r := &s.progress[i], &s.rays[s.creases[s.roots[i]].spoke.ray()]
	score := rootNoiseWeight*s.rng.Float64() + rootLengthWeight*r.length
	if r.last {
		score += rootEndWeight
	}
	if l.visits == 0 {
		return score + explainedWeight*untried
	}
	return score + explainedWeight*l.explained - visitWeight*math.Log(float64(1+l.visits))
}

func (s *Search) resumeRoot(l *rootProgress) {
	s.current = l
	l.visits++
	l.explained *= progressDecay
	s.sat.RestartAfter(min(conflictsPerVisit*l.visits, restartUnit*budget.Luby(l.visits)))
	s.visit++
	for _, k := range l.corners {
		s.corners[k].followed = s.visit
	}
}
