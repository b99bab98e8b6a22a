package spread

import (
	"math/rand/v2"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
)

// These were tuned together with the costs of a layout.
const (
	// temperature is low: it is the rising weights that get a layout unstuck.
	temperature  = 1.2
	reweighEvery = 400
	// roundMoves is the length of a round. Several short ones beat a long one.
	roundMoves = 12_000
	// fewClashes is how many a round may end with, and still be worth filling.
	fewClashes = 5

	// The shares of arcs that part two clashing marks, and of their ends that are open already.
	clashShare, openShare = 0.7, 0.6
	// The shares of moves that shift an arc, close a joint, and put an arc anywhere. The
	// rest turn it about one of its ends.
	shiftShare, closeShare, anywhereShare = 0.45, 0.1, 0.1
	// A shift is of at most nearCells each way, and anywhere is within farCells of some mark.
	nearCells, farCells = 2, 6
)

// annealer moves arcs of a layout until they are far enough apart, and fit the paper.
//
// It is simulated annealing at a fixed temperature, with weights that rise on the clashes that last. A
// round has at most roundMoves moves, and promises nothing.
type annealer struct {
	*layout
	rng   *rand.Rand
	moves int
	// choices is scratch space.
	choices []int32
}

// restart begins a new round.
func (a *annealer) restart() {
	a.moves = 0
	a.reset()
}

// over reports whether the round has ended.
func (a *annealer) over() bool {
	return len(a.clashes) == 0 && a.overhang == 0 || a.moves >= roundMoves
}

// promising reports whether the layout is worth filling.
func (a *annealer) promising() bool { return len(a.clashes) <= fewClashes && a.overhang == 0 }

// step tries one move.
func (a *annealer) step() {
	a.moves++
	if a.moves%reweighEvery == 0 {
		a.raiseWeights()
	}
	arc := a.drawArc()
	if arc.from == arc.to {
		return
	}
	by := a.drawMotion(arc)
	for !by.KeepsColours() {
		by = a.drawMotion(arc)
	}
	if by != lattice.Still {
		a.try(arc, by, int32(temperature*a.rng.ExpFloat64()))
	}
}

// drawArc returns an arc to move.
func (a *annealer) drawArc() arc {
	var drawn arc
	if len(a.clashes) > 0 && a.rng.Float64() < clashShare {
		c := a.clashes[a.rng.IntN(len(a.clashes))]
		i, j := a.marks[c.a].joint, a.marks[c.b].joint
		drawn = arc{a.drawJoint(i, j), a.drawJoint(j, i)}
	} else {
		from := a.drawJoint(0, a.rods()-1)
		furthest := a.after(from + a.rng.Int32N(a.rods()/2))
		drawn = arc{from, a.drawJoint(a.after(from), furthest)}
	}
	if a.rng.IntN(2) == 0 {
		return arc{drawn.to, drawn.from}
	}
	return drawn
}

// drawJoint returns a joint from one to another, both included.
func (a *annealer) drawJoint(from, to int32) int32 {
	length := (to-from+a.rods())%a.rods() + 1
	if a.rng.Float64() < openShare {
		a.choices = a.choices[:0]
		for _, joint := range a.open {
			if d := joint - from; 0 <= d && d < length || d+a.rods() < length {
				a.choices = append(a.choices, joint)
			}
		}
		if len(a.choices) > 0 {
			return a.choices[a.rng.IntN(len(a.choices))]
		}
	}
	return (from + a.rng.Int32N(length)) % a.rods()
}

// drawMotion returns a way to move an arc, which may not keep colours.
func (a *annealer) drawMotion(arc arc) lattice.Motion {
	choice := a.rng.Float64()
	if choice < shiftShare {
		return lattice.Motion{Turn: lattice.Still.Turn, Shift: a.drawShift(nearCells)}
	}
	// One end of the arc: the joint, its own rod there, and the rod beyond.
	joint := arc.from
	own := a.motions[arc.from]
	other := a.motions[a.before(arc.from)]
	if a.rng.IntN(2) == 0 {
		joint = arc.to
		own = a.motions[a.before(arc.to)]
		other = a.motions[arc.to]
	}
	here, there := own.Apply(a.place(joint)), other.Apply(a.place(joint))
	turn := lattice.Turns[a.rng.IntN(len(lattice.Turns))]
	switch {
	case choice < shiftShare+closeShare:
		return lattice.Carry(other.Turn.After(own.Turn.Inverse()), here, there)
	case choice < shiftShare+closeShare+anywhereShare:
		return lattice.Carry(turn, here, a.marks[a.rng.Int32N(a.count)].at.Add(a.drawShift(farCells)))
	}
	if a.rng.IntN(2) == 0 {
		there = here
	}
	if a.rng.IntN(2) == 0 {
		there = there.Add(a.drawShift(nearCells))
	}
	return lattice.Carry(turn, here, there)
}

// drawShift returns a shift by whole cells, at most the given number each way.
func (a *annealer) drawShift(cells int32) lattice.Point {
	x, y := a.rng.Int32N(2*cells+1)-cells, a.rng.Int32N(2*cells+1)-cells
	return lattice.Point{X: 2 * x, Y: 2 * y}
}
