package ants

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// MaxStates is the most of a brain. It may have as many asserts and traces again.
const MaxStates = 10_000

// Op is what an instruction does.
type Op string

// The ops. Assert and Trace are no part of the contest, and take no turn.
const (
	Sense  Op = "Sense"
	Mark   Op = "Mark"
	Unmark Op = "Unmark"
	PickUp Op = "PickUp"
	Drop   Op = "Drop"
	Turn   Op = "Turn"
	Move   Op = "Move"
	Flip   Op = "Flip"
	Assert Op = "Assert"
	Trace  Op = "Trace"
)

// Word is a place to sense, a way to turn, or a condition, as the contest spells it.
type Word string

// Marker is the one condition that has a number.
const Marker Word = "Marker"

// Places lists where an ant can sense.
func Places() []Word { return []Word{"Here", "Ahead", "LeftAhead", "RightAhead"} }

// Ways lists how it can turn.
func Ways() []Word { return []Word{"Left", "Right"} }

// Conditions lists what it can sense.
func Conditions() []Word {
	return []Word{"Friend", "Foe", "FriendWithFood", "FoeWithFood", "Food", "Rock", Marker, "FoeMarker", "Home", "FoeHome"}
}

// Markers is how many each colony has.
const Markers = 6

// Action is an instruction without its next states.
type Action struct {
	Op Op
	// Where is a place, or the way of a Turn.
	Where, Condition Word
	// Number is a marker, or the range of a Flip.
	Number int
	// Message is for a Trace. Line is that of the source of an Assert or a Trace, or zero.
	Message string
	Line    int
}

// Instruction is a state of a brain.
type Instruction struct {
	Action
	// Next has the states in the order of a brain's file. With one way on, both are the same.
	Next [2]int
}

// Brain is the machine that all ants of a colony run, from state 0.
type Brain []Instruction

// forks reports whether an op has two next states.
func (op Op) forks() bool { return op == Sense || op == PickUp || op == Move || op == Flip }

// TakesTurn is false for an assert and a trace.
func (op Op) TakesTurn() bool { return op != Assert && op != Trace }

// Validate holds an action to the rules of a file.
func (a Action) Validate() error {
	senses := a.Op == Sense || a.Op == Assert
	hasMarker := a.Op == Mark || a.Op == Unmark || a.Condition == Marker
	switch {
	case grammar[a.Op] == "":
		return fmt.Errorf("there is no instruction %q", a.Op)
	case senses && !slices.Contains(Places(), a.Where):
		return errors.New("the place must be " + text.Alternatives(Places()))
	case senses && !slices.Contains(Conditions(), a.Condition):
		return errors.New("the condition must be " + text.Alternatives(Conditions()))
	case a.Op == Turn && !slices.Contains(Ways(), a.Where):
		return errors.New("a turn must be " + text.Alternatives(Ways()))
	case hasMarker && (a.Number < 0 || a.Number >= Markers):
		return fmt.Errorf("a marker must be from 0 to %d, not %d", Markers-1, a.Number)
	case a.Op == Flip && a.Number < 1:
		return fmt.Errorf("a flip needs a range of 1 or more, not %d", a.Number)
	case text.Printable(a.Message) != a.Message || strings.Contains(a.Message, ";"):
		return errors.New("a message must be one line of printable characters, with no semicolon")
	}
	return nil
}

// Validate holds a brain to the rules of a file, whose lines its errors name.
func (b Brain) Validate() error {
	if len(b) == 0 {
		return errors.New("line 1: a brain needs a state")
	}
	states, checks := 0, 0
	for state, in := range b {
		err := in.Validate()
		if in.Op.TakesTurn() {
			states++
		} else {
			checks++
		}
		if max(states, checks) > MaxStates {
			err = errTooLong
		}
		for _, next := range in.Next {
			if next < 0 || next >= len(b) {
				err = fmt.Errorf("there is no state %d: the last is %d", next, len(b)-1)
			}
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", state+1, err)
		}
	}
	if state := b.IdleLoop(); state >= 0 {
		return fmt.Errorf("line %d: these asserts and traces go round without taking a turn", state+1)
	}
	return nil
}

var errTooLong = fmt.Errorf("a brain may have %d states", MaxStates)

// IdleLoop returns a state in a loop that takes no turn, or -1.
func (b Brain) IdleLoop() int {
	walks := make([]int, len(b)) // the start of the walk that met each state, plus one
	isIdle := func(state int) bool { return 0 <= state && state < len(b) && !b[state].Op.TakesTurn() }
	for start := range b {
		state := start
		for ; isIdle(state) && walks[state] == 0; state = b[state].Next[0] {
			walks[state] = start + 1
		}
		if isIdle(state) && walks[state] == start+1 {
			return state
		}
	}
	return -1
}
