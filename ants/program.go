package ants

import (
	"math"
	"slices"
)

// Colour is that of a colony.
type Colour int

// The colours.
const (
	Red Colour = iota
	Black
)

func (c Colour) String() string {
	if c == Black {
		return "black"
	}
	return "red"
}

// cell has a bit for each thing that can be sensed. Black's bit is the one above red's.
type cell uint32

const (
	rock cell = 1 << iota
	food
	redAnt
	blackAnt
	redLaden
	blackLaden
	redHill
	blackHill
	// The markers follow: six of red, and six of black.
	firstMarker

	anyAnt   = redAnt | blackAnt
	anyLaden = redLaden | blackLaden
)

func (c Colour) markers() cell { return c.marker(0) * (1<<Markers - 1) }

func (c Colour) marker(i int) cell { return firstMarker << (Markers*int(c) + i) }

func (c Colour) sensing(a Action) cell {
	foe := 1 - c
	// These are in the order of Conditions.
	bits := [...]cell{
		redAnt << c, redAnt << foe, redLaden << c, redLaden << foe, food, rock, c.marker(a.Number), foe.markers(),
		redHill << c, redHill << foe,
	}
	return bits[slices.Index(Conditions(), a.Condition)]
}

// effect says what a step does beyond what all steps do.
type effect uint8

const (
	// A step has its effect if that is above 1, or is 1 and its test fails.
	none effect = iota
	moves
	picksUp
	drops
	debugs
)

// step is an instruction in a form that all share, so that a turn takes no branch which cannot
// be foreseen. Every step tests a cell and the random numbers, marks, and turns. Most do so to no effect.
type step struct {
	// tested has the bits of which one makes the test hold.
	tested    cell
	kept, set cell
	// The generator becomes itself times the multiplier, plus the increment.
	multiplier, increment uint32
	// The test also holds if the number drawn, times inverse, is below bound.
	inverse, bound uint32
	// next is by whether the test holds.
	next [2]uint16
	// where indexes Places, and turn is in sixths to the right.
	where, turn uint8
	effect      effect
}

// The random numbers of the contest.
const (
	randomMultiplier = 22695477
	randomRange      = 1 << 14
)

// stepOf takes the place of the brain's state 0 among all steps.
func (c Colour) stepOf(in Instruction, offset int) step {
	first, second := uint16(offset+in.Next[0]), uint16(offset+in.Next[1])
	s := step{kept: math.MaxUint32, multiplier: 1, next: [2]uint16{first, second}}
	holdsFirst := [2]uint16{second, first}
	switch in.Op {
	case Sense:
		s.tested = c.sensing(in.Action)
		s.where = uint8(slices.Index(Places(), in.Where))
		s.next = holdsFirst
	case Mark:
		s.set = c.marker(in.Number)
	case Unmark:
		s.kept = ^c.marker(in.Number)
	case Turn:
		s.turn = map[Word]uint8{"Left": 5, "Right": 1}[in.Where]
	case Flip:
		// For x and p this small, p divides x just if x × ⌈2³²/p⌉ wraps round to below ⌈2³²/p⌉.
		s.multiplier, s.increment, s.next = randomMultiplier, 1, holdsFirst
		s.inverse = math.MaxUint32/uint32(min(in.Number, randomRange)) + 1
		s.bound = max(s.inverse, 1) // it is zero for a range of 1
	case Move:
		s.tested = rock | anyAnt
		s.where = uint8(slices.Index(Places(), "Ahead"))
		s.effect = moves
	case PickUp:
		s.effect = picksUp
	case Drop:
		s.effect = drops
	case Assert:
		s.tested = c.sensing(in.Action)
		s.where = uint8(slices.Index(Places(), in.Where))
		s.effect = debugs
	case Trace:
		s.effect = debugs
	}
	if !in.Op.forks() {
		s.next = [2]uint16{first, first}
	}
	return s
}
