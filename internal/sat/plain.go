package sat

import (
	"container/heap"

	"github.com/stumper/stumper/internal/budget"
)

// plainRestartUnit is the usual one for formulas with no theory behind them.
const plainRestartUnit = 100

// Solve looks for values of all variables that satisfy the clauses, and the theory if
// there is one. After it is Satisfied, True tells them, until a clause is added.
func (s *Solver) Solve() Outcome { return s.Search(s.plain(), Limits{RestartUnit: plainRestartUnit}) }

func (s *Solver) plain() *order {
	if s.order == nil {
		s.order = &order{solver: s}
	}
	return s.order
}

// order is the guide of a plain search. It decides the most active variable, and gives it
// the value that it had last. It is a heap of all variables without a value, and some others.
type order struct {
	solver *Solver
	vars   []Var
	// place has the index in vars of each variable that it knows of, or absent.
	place   []int32
	wasTrue []bool
}

const (
	absent = -1
	// heapWork is the cost of taking a variable off the heap, and of putting it back later.
	heapWork budget.Work = 80
)

func (*order) Begin()     {}
func (*order) Restarted() {}

func (o *order) Choose() Choice {
	s := o.solver
	for v := Var(len(o.place)); int(v) < s.Vars(); v++ {
		o.place, o.wasTrue = append(o.place, absent), append(o.wasTrue, false)
		o.insert(v)
	}
	for len(o.vars) > 0 {
		s.meter.Add(heapWork)
		switch v := heap.Pop(o).(Var); {
		case s.hasValue(v):
		case o.wasTrue[v]:
			s.assume(v.Is())
			return Decided
		default:
			s.assume(v.Not())
			return Decided
		}
	}
	return Accepted
}

// release is told of each literal that is taken back.
func (o *order) release(l Lit) {
	if v := l.Var(); int(v) < len(o.place) {
		o.wasTrue[v] = l.isPositive()
		o.insert(v)
	}
}

// raise is told of each variable whose activity has grown.
func (o *order) raise(v Var) {
	if int(v) < len(o.place) && o.place[v] != absent {
		heap.Fix(o, int(o.place[v]))
	}
}

func (o *order) insert(v Var) {
	if o.place[v] == absent {
		heap.Push(o, v)
	}
}

func (o *order) Len() int { return len(o.vars) }

func (o *order) Less(i, j int) bool {
	return o.solver.vars[o.vars[i]].activity > o.solver.vars[o.vars[j]].activity
}

func (o *order) Swap(i, j int) {
	o.vars[i], o.vars[j] = o.vars[j], o.vars[i]
	o.place[o.vars[i]], o.place[o.vars[j]] = int32(i), int32(j)
}

func (o *order) Push(item any) {
	v := item.(Var)
	o.place[v] = int32(len(o.vars))
	o.vars = append(o.vars, v)
}

func (o *order) Pop() any {
	v := o.vars[len(o.vars)-1]
	o.vars = o.vars[:len(o.vars)-1]
	o.place[v] = absent
	return v
}
