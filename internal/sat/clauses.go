package sat

import (
	"cmp"
	"slices"

	"github.com/stumper/stumper/internal/budget"
)

// The allowance of learnt clauses grows by a tenth each time half are forgotten. The last
// bounds memory, and the time to visit a literal's watchers.
const (
	firstAllowance = 4000
	lastAllowance  = 60000
)

// The costs of a watcher that is passed over, of fetching its clause from memory, and of
// sorting and watching a clause that is kept. A literal that is read or copied costs 1.
const (
	watcherWork budget.Work = 3
	clauseWork  budget.Work = 20
	keptWork    budget.Work = 300
)

type clause struct {
	span
	glue int32 // how many decision levels it spanned when learnt
}

// watcher waits for one of a clause's first two literals to become false.
type watcher struct {
	span
	blocker Lit // if this holds, the clause need not be looked at
}

type clauses struct {
	arena []Lit
	// given are the caller's clauses, which are never forgotten.
	given   []span
	learnt  []clause
	allowed int
	// watchList gives a literal's place in watchers, plus one. Few literals
	// have a list, and this keeps pointers out of the table of all of them.
	watchList []int32
	watchers  [][]watcher
}

// AddClause requires one of the literals to hold. It takes back every decision, so it may
// come between two searches, but not during one.
func (s *Solver) AddClause(lits ...Lit) {
	s.backtrack(0)
	var open []Lit
	for _, l := range slices.Compact(slices.Sorted(slices.Values(lits))) {
		// Sorting puts the two literals of a variable side by side.
		isTautology := len(open) > 0 && open[len(open)-1] == l.Negated()
		if s.holds[l] || isTautology {
			return
		}
		if !s.holds[l.Negated()] {
			open = append(open, l)
		}
	}
	switch len(open) {
	case 0:
		s.refuted = true
	case 1:
		s.assign(open[0], span{})
	default:
		s.given = append(s.given, s.store(open))
	}
}

// store copies a clause into the arena, and watches its first two literals.
func (c *clauses) store(lits []Lit) span {
	at := span{int32(len(c.arena)), int32(len(lits))}
	c.arena = append(c.arena, lits...)
	c.watch(lits[0], watcher{at, lits[1]})
	c.watch(lits[1], watcher{at, lits[0]})
	return at
}

func (c *clauses) storeLearnt(lits []Lit, glue int32) span {
	at := c.store(lits)
	c.learnt = append(c.learnt, clause{at, glue})
	return at
}

func (c *clauses) watch(l Lit, w watcher) {
	if c.watchList[l] == 0 {
		c.watchers = append(c.watchers, nil)
		c.watchList[l] = int32(len(c.watchers))
	}
	list := &c.watchers[c.watchList[l]-1]
	*list = append(*list, w)
}

// visitWatchers propagates the clauses that watch a literal that just became false. It
// leaves that literal second in each clause that it reads, so that an implied one is first.
func (s *Solver) visitWatchers(falsified Lit) bool {
	index := s.watchList[falsified] - 1
	if index < 0 {
		return true
	}
	list, kept, ok := s.watchers[index], 0, true
	work := watcherWork * budget.Work(len(list))
	for _, w := range list {
		if ok && !s.holds[w.blocker] {
			lits := s.arena[w.start:][:w.size]
			if lits[0] == falsified {
				lits[0], lits[1] = lits[1], lits[0]
			}
			work += clauseWork
			w.blocker = lits[0]
			if !s.holds[lits[0]] {
				k := 2
				for k < len(lits) && s.holds[lits[k].Negated()] {
					k++
				}
				work += budget.Work(k)
				switch {
				case k < len(lits):
					lits[1], lits[k] = lits[k], lits[1]
					s.watch(lits[1], w)
					continue
				case s.holds[lits[0].Negated()]:
					ok = s.Fail(lits...)
				default:
					s.assign(lits[0], span{w.start + 1, w.size - 1})
				}
			}
		}
		list[kept] = w
		kept++
	}
	s.watchers[index] = list[:kept]
	s.meter.Add(work)
	return ok
}

// forget drops the worse half of the learnt clauses. It runs without decisions,
// when no reason will be read again.
func (s *Solver) forget() {
	slices.SortFunc(s.learnt, func(a, b clause) int {
		return cmp.Or(cmp.Compare(a.glue, b.glue), cmp.Compare(b.start, a.start))
	})
	arena, kept := s.arena, slices.Clone(s.learnt[:len(s.learnt)/2])
	s.arena, s.learnt = make([]Lit, 0, len(arena)), s.learnt[:0]
	for i := range s.watchers {
		s.watchers[i] = s.watchers[i][:0]
	}
	for i, c := range s.given {
		s.given[i] = s.store(arena[c.start:][:c.size])
	}
	for _, c := range kept {
		s.storeLearnt(arena[c.start:][:c.size], c.glue)
	}
	s.allowed = min(s.allowed+s.allowed/10, lastAllowance)
	s.meter.Add(budget.Work(len(arena)) + keptWork*budget.Work(len(kept)))
}
