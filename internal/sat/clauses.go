package sat

import (
	"cmp"
	"slices"

	"github.com/stumper/stumper/internal/budget"
)

// The allowance of learnt clauses grows a little each time half are forgotten.
const (
	firstAllowance = 4000
	lastAllowance  = 60000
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
	arena   []Lit
	learnt  []clause
	allowed int
	// watchList gives a literal's place in watchers, plus one. Few literals
	// have a list, and this keeps pointers out of the table of all of them.
	watchList []int32
	watchers  [][]watcher
}

func (c *clauses) watch(l Lit, w watcher) {
	if c.watchList[l] == 0 {
		c.watchers = append(c.watchers, nil)
		c.watchList[l] = int32(len(c.watchers))
	}
	list := &c.watchers[c.watchList[l]-1]
	*list = append(*list, w)
}

func (c *clauses) add(lits []Lit, glue int32) span {
	at := span{int32(len(c.arena)), int32(len(lits))}
	c.arena = append(c.arena, lits...)
	c.learnt = append(c.learnt, clause{at, glue})
	c.watch(lits[0], watcher{at, lits[1]})
	c.watch(lits[1], watcher{at, lits[0]})
	return at
}

// visitWatchers propagates the clauses that watch a literal that just became false.
func (s *Solver) visitWatchers(falsified Lit) bool {
	index := s.watchList[falsified] - 1
	if index < 0 {
		return true
	}
	list, kept, ok := s.watchers[index], 0, true
	work := 3 * len(list)
	for _, w := range list {
		if ok && !s.holds[w.blocker] {
			lits := s.arena[w.start:][:w.size]
			if lits[0] == falsified {
				lits[0], lits[1] = lits[1], lits[0]
			}
			work += 20
			if w.blocker = lits[0]; !s.holds[lits[0]] {
				k := 2
				for k < len(lits) && s.holds[lits[k].negated()] {
					k++
				}
				work += k
				switch {
				case k < len(lits):
					lits[1], lits[k] = lits[k], lits[1]
					s.watch(lits[1], w)
					continue
				case s.holds[lits[0].negated()]:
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
	s.meter.Add(budget.Work(work))
	return ok
}

// forget drops the worse half of the learnt clauses. It runs without decisions,
// when no reason will be read again.
func (s *Solver) forget() {
	slices.SortFunc(s.learnt, func(a, b clause) int { return cmp.Or(cmp.Compare(a.glue, b.glue), cmp.Compare(b.start, a.start)) })
	arena, kept := s.arena, slices.Clone(s.learnt[:len(s.learnt)/2])
	s.arena, s.learnt = make([]Lit, 0, len(arena)), s.learnt[:0]
	for i := range s.watchers {
		s.watchers[i] = s.watchers[i][:0]
	}
	for _, c := range kept {
		s.add(arena[c.start:][:c.size], c.glue)
	}
	s.allowed = min(s.allowed+s.allowed/10, lastAllowance)
	s.meter.Add(budget.Work(len(arena) + 300*len(kept)))
}
