package solve

import (
	"github.com/stumper/stumper/fold/solve/internal/creases"
	"github.com/stumper/stumper/fold/solve/internal/refold"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// symmetricSearches refold, and search for creases, on the guess that the key has a symmetry of its skeleton.
type symmetricSearches struct{ *scheduler }

// ShareFactor implements task.SelfRating. A symmetric skeleton may have a key that is not, so the share
// falls as time passes: to a half once most symmetric keys would have been found.
func (s symmetricSearches) ShareFactor() float64 {
	const usualNeed = 300 * budget.Millisecond
	return float64(usualNeed) / float64(usualNeed+s.meter.Used()-s.begun)
}

// symmetric returns nil unless the skeleton has a mirror, a half turn or a quarter turn.
func (j *job) symmetric() task.Strategy {
	r := &scheduler{meter: j.meter, firstTurn: budget.Millisecond, begun: j.meter.Used()}
	j.meter.Add(j.skeleton.Cost * budget.Work(len(j.skeleton.Runs)))
	for _, ofSkeleton := range geom.Symmetries(j.skeleton.Runs) {
		switch {
		case ofSkeleton.Mirror:
			r.entries = append(r.entries, j.searchesAssuming(ofSkeleton, 1, geom.SquareMirror, geom.SquareDiagonal)...)
		case ofSkeleton.IsHalfTurn():
			r.entries = append(r.entries, j.searchesAssuming(ofSkeleton, 1, geom.SquareHalf)...)
		case ofSkeleton.IsQuarterTurn(): // it leaves less to search than the half turn that comes with it
			r.entries = append(r.entries, j.searchesAssuming(ofSkeleton, 6, geom.SquareQuarter)...)
		}
	}
	if r.entries == nil {
		return nil
	}
	return symmetricSearches{r}
}

// searchesAssuming lists the searches for one symmetry of the skeleton, given those of the paper that fold to it.
func (j *job) searchesAssuming(ofSkeleton geom.Isometry, share float64, ofPaper ...geom.Isometry) []entry {
	refolding := func() task.Strategy { return refold.New(j.skeleton, j.task, &ofSkeleton, &j.hints, j.rng, j.meter) }
	entries := []entry{{share: 2 * share, start: refolding}}
	for _, paper := range ofPaper {
		for _, joints := range []creases.Joints{creases.SegmentEnds, creases.EveryJoint} {
			start := func() task.Strategy { return j.symmetricCreases(joints, paper, ofSkeleton) }
			entries = append(entries, entry{share: share, start: start})
		}
	}
	return entries
}

func (j *job) symmetricCreases(joints creases.Joints, ofPaper, ofSkeleton geom.Isometry) task.Strategy {
	graph := j.graph(joints)
	if graph == nil {
		return nil
	}
	symmetry := creases.NewSymmetry(graph, ofPaper, ofSkeleton)
	if symmetry == nil {
		return nil
	}
	search := creases.NewSearch(graph, j.task, &j.hints, j.rng)
	search.Assume(symmetry)
	return search
}
