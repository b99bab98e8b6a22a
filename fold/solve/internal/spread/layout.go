package spread

import (
	"math"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

// The costs of a layout. They were tuned together on generated outlines with many notches.
const (
	// A clash costs clashCost, and its shortfall in half cells up to mostShortfall.
	clashCost, mostShortfall = 2, 6
	// overhangCost is for each half cell that the paper is too small. It is so high that
	// rods which fit the paper all but never leave it.
	overhangCost = 120
	// openCost is for each joint whose rods have parted. Fewer make a smaller answer.
	openCost = 6
	// mostWeight bounds how many times over a clash can come to count.
	mostWeight = 100
)

// The work of a move, and of each mark, clash and pair of marks that it looks at.
const moveWork, markWork, clashWork, pairWork = 260, 7, 7, 6

// layout is a place on the paper for each rod of a chain. The paper itself has no place
// yet: it is laid under the rods when they fit it.
type layout struct {
	*chain
	meter   *budget.Meter
	motions []lattice.Motion
	// weights says how many times a clash between each pair of joints counts.
	weights []uint8
	// span is that of the paper, rounded down.
	span int32

	// marks has the ends of the rods on the paper, in order and twice over, so that any
	// arc is a run of it. Rods that touch share a mark. count is the number in one round.
	marks []mark
	count int32
	// first and last have each rod's two marks.
	first, last []int32
	// open lists the joints whose two rods have different motions.
	open []int32
	// clashes lists the pairs of marks that are too close.
	clashes  []clash
	overhang int32

	moved []mark
}

// mark is a place of a joint on the paper.
type mark struct {
	at    lattice.Point
	joint int32
	// row is where the joint's row starts, among the rows of any other.
	row int32
}

type clash struct{ a, b, cost int32 }

// arc is the rods from one joint up to another.
type arc struct{ from, to int32 }

// run is a part of the marks.
type run struct{ start, end int32 }

func newLayout(c *chain, meter *budget.Meter) *layout {
	n := len(c.joints)
	l := &layout{chain: c, meter: meter, motions: make([]lattice.Motion, n), weights: make([]uint8, n*n)}
	l.first, l.last = make([]int32, n), make([]int32, n)
	l.span = int32(math.Floor(c.Span.Float64()))
	l.reset()
	return l
}

// reset puts all rods together, as they are in the silhouette.
func (l *layout) reset() {
	for i := range l.motions {
		l.motions[i] = lattice.Still
	}
	for i := range l.weights {
		l.weights[i] = 1
	}
	l.recompute()
}

// recompute works out everything that follows from the motions.
func (l *layout) recompute() {
	l.marks, l.open, l.clashes = l.marks[:0], l.open[:0], l.clashes[:0]
	for rod := range l.rods() {
		m, next := l.motions[rod], l.after(rod)
		l.first[rod] = int32(len(l.marks))
		l.addMark(m, rod)
		l.last[rod] = int32(len(l.marks))
		if l.motions[next] == m {
			continue
		}
		l.open = append(l.open, next)
		if end := l.place(next); m.Apply(end) != l.motions[next].Apply(end) {
			l.addMark(m, next)
		}
	}
	l.count = int32(len(l.marks))
	for i, m := range l.marks {
		rows, last := l.rowsOf(m.joint), int32(l.Width-1)
		for j, other := range l.marks[:i] {
			if short := shortfall(rows, last, m.at, other); short > 0 {
				l.clashes = append(l.clashes, clash{int32(j), int32(i), l.costOf(short, m.joint, other.joint)})
			}
		}
	}
	l.overhang = l.overhangOf(l.boxAround(l.marks))
	l.marks = append(l.marks, l.marks...)
	l.marks = append(l.marks, l.marks[0])
	l.meter.Add(budget.Work(l.count * (5*markWork + pairWork*l.count/2)))
}

func (l *layout) addMark(m lattice.Motion, joint int32) {
	l.marks = append(l.marks, mark{m.Apply(l.place(joint)), joint, joint * int32(l.Width)})
}

func (l *layout) rowsOf(joint int32) []uint8 {
	size := len(l.joints) * l.Width
	return l.Least[int(joint)*size:][:size]
}

// shortfall returns by how much a point of the paper is too close to a mark, given the
// rows of the point's joint and the last index of each.
func shortfall(rows []uint8, last int32, at lattice.Point, other mark) int32 {
	x, y := abs(at.X-other.at.X), abs(at.Y-other.at.Y)
	return int32(rows[other.row+min(min(x, y)>>1, last)]) - max(x, y)
}

// abs has no branch, as which way one would go cannot be foreseen.
func abs(x int32) int32 { return (x ^ x>>31) - x>>31 }

func (l *layout) costOf(shortfall, a, b int32) int32 {
	return (clashCost + min(shortfall, mostShortfall)) * int32(l.weights[a*l.rods()+b])
}

// marksOf returns the marks of an arc. Where it touches the rest, both have the mark.
func (l *layout) marksOf(a arc) run {
	start, end := l.first[a.from], l.last[l.before(a.to)]
	if end <= start {
		end += l.count
	}
	return run{start, end + 1}
}

// try moves an arc, if that raises the cost by at most the allowance.
func (l *layout) try(a arc, by lattice.Motion, allowance int32) {
	own, others := l.marksOf(a), l.marksOf(arc{a.to, a.from})
	rest := l.marks[others.start:others.end]
	l.moved = append(l.moved[:0], l.marks[own.start:own.end]...)
	for i := range l.moved {
		l.moved[i].at = by.Apply(l.moved[i].at)
	}
	l.meter.Add(budget.Work(moveWork + markWork*int(l.count) + clashWork*len(l.clashes)))
	allowance += l.overhang - l.overhangOf(l.boxAround(rest).with(l.boxAround(l.moved)))
	allowance += l.costBetween(own, others) - l.costOfOpening(a, by)
	// The ends of the arc are likeliest to clash, so they come first.
	for low, high := 0, len(l.moved)-1; low <= high && allowance >= 0; low, high = low+1, high-1 {
		allowance -= l.costAgainst(l.moved[low], rest)
		if low < high && allowance >= 0 {
			allowance -= l.costAgainst(l.moved[high], rest)
		}
	}
	if allowance < 0 {
		return
	}
	for rod := a.from; rod != a.to; rod = l.after(rod) {
		l.motions[rod] = by.After(l.motions[rod])
	}
	l.recompute()
}

// costBetween returns that of the present clashes between two runs of marks.
func (l *layout) costBetween(r, s run) (cost int32) {
	within := func(i int32, r run) bool { return r.start <= i && i < r.end || i+l.count < r.end }
	for _, c := range l.clashes {
		if within(c.a, r) && within(c.b, s) {
			cost += c.cost
		}
		if within(c.b, r) && within(c.a, s) {
			cost += c.cost
		}
	}
	return cost
}

// costAgainst returns that of a mark's clashes with some others.
func (l *layout) costAgainst(m mark, others []mark) (cost int32) {
	l.meter.Add(budget.Work(pairWork * (len(others) + 2)))
	rows, last := l.rowsOf(m.joint), int32(l.Width-1)
	for _, other := range others {
		if short := shortfall(rows, last, m.at, other); short > 0 {
			cost += l.costOf(short, m.joint, other.joint)
		}
	}
	return cost
}

// costOfOpening returns the change in the cost of open joints, if an arc is moved.
func (l *layout) costOfOpening(a arc, by lattice.Motion) (change int32) {
	for _, rods := range [2][2]int32{{a.from, l.before(a.from)}, {l.before(a.to), a.to}} {
		own, other := l.motions[rods[0]], l.motions[rods[1]]
		if own == other {
			change += openCost
		} else if by.After(own) == other {
			change -= openCost
		}
	}
	return change
}

// raiseWeights makes the present clashes count for more from now on, so that the search cannot
// settle down with them.
func (l *layout) raiseWeights() {
	for _, c := range l.clashes {
		a, b := l.marks[c.a].joint, l.marks[c.b].joint
		weight := min(l.weights[a*l.rods()+b]+1, mostWeight)
		l.weights[a*l.rods()+b], l.weights[b*l.rods()+a] = weight, weight
	}
	l.recompute()
}
