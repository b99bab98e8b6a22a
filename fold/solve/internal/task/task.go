// Package task is what the solver's strategies share: the problem, and the best answer so far.
package task

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/sat"
)

// Strategy is one way of looking for a solution.
type Strategy interface {
	// Run works until its meter is over. A later call carries on from there.
	Run() Outcome
}

// Replayer is a strategy that finds every folding along the skeleton, given time.
type Replayer interface {
	// Replay lets a key make every decision, and returns an error if the strategy's own
	// rules refuse it: they would then be pruning real solutions.
	Replay(*skeleton.Key) error
}

// SelfRating is a strategy that can tell how well it is doing.
type SelfRating interface {
	// ShareFactor multiplies its share of the steps.
	ShareFactor() float64
}

// Outcome is how a turn of a strategy ended.
type Outcome = sat.Outcome

// The outcomes.
const (
	Unfinished = sat.Unfinished
	Solved     = sat.Satisfied
	// Exhausted means that the strategy has nothing left to try.
	Exhausted = sat.Unsatisfiable
)

// Task is one problem being solved. It is safe for concurrent use.
type Task struct {
	Problem fold.Problem
	// MaxSize is zero for the contest's limit.
	MaxSize int
	// HasOversize is set by a folding of the right shape that is within MaxSize, but past the contest's limit.
	HasOversize atomic.Bool

	mutex sync.Mutex
	// leastSize is the least estimate for a folding of the right shape, or zero.
	leastSize int
	best      fold.Solution
	verdict   fold.Verdict
}

// SizeLimit returns the most bytes of an answer.
func (t *Task) SizeLimit() int {
	if t.MaxSize <= 0 {
		return paper.SizeLimit
	}
	return t.MaxSize
}

// Offer shrinks and judges a folding, keeps it if it is the best so far, and
// reports whether it is exact. It is the only way for an answer to get out.
func (t *Task) Offer(m paper.Mesh, meter *budget.Meter) bool {
	for v, p := range m.Source {
		meter.Add(vertexWork + 2*skeleton.Cost(p) + 2*skeleton.Cost(m.Destination[v]))
	}
	solution := fold.Solution(m.Shrink())
	if solution.Size() > t.SizeLimit() {
		return false
	}
	if solution.Size() > paper.SizeLimit {
		isExact := geom.Congruence(solution.Outline().Silhouette) == geom.Congruence(t.Problem.Silhouette)
		if isExact {
			t.HasOversize.Store(true)
		}
		return isExact
	}
	verdict := fold.Judge(t.Problem, solution)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if verdict.Valid && (!t.verdict.Valid || verdict.Resemblance > t.verdict.Resemblance) {
		t.best, t.verdict = solution, verdict
	}
	return verdict.Exact()
}

// Best returns the best answer so far. The verdict is not valid if there is none.
func (t *Task) Best() (fold.Solution, fold.Verdict) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.best, t.verdict
}

// NoteSize tells of a folding of the right shape, whose answer would take about so many bytes.
func (t *Task) NoteSize(size int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.leastSize = min(cmp.Or(t.leastSize, size), size)
}

// LeastSize returns the least that was noted, or zero.
func (t *Task) LeastSize() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.leastSize
}
