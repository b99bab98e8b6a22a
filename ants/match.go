package ants

import (
	"context"
	"fmt"
	"slices"
)

// Rounds is the length of a match in the contest.
const Rounds = 100_000

const (
	// restRounds pass after a move before the ant acts again. Wheel is the next power of two.
	restRounds, wheel = 14, 16
	// An ant with deadlyFoes around it dies, and leaves bodyFood.
	deadlyFoes, bodyFood = 5, 3
)

// place is an index of the cells, or an offset that wraps round. maxSide keeps it within its bits.
type place uint16

// Match is a game in progress. Its zero value has no ants.
type Match struct {
	// OnTrace, if set, is told of each trace that an ant passes.
	OnTrace func(DebugEvent)

	world  World
	brains [2]Brain
	// steps and cells have a place for every uint16, so that no index needs a check.
	steps *[1 << 16]step
	// cells has a border of rock. Each second row starts one earlier, so that a direction is one offset.
	cells  *[1 << 16]cell
	stride int
	// heading has the offset of each direction, and sight that of each place for each direction.
	heading [6]place
	sight   [8][4]place
	food    []int32
	// standing has the id of the ant on each cell that has one.
	standing []int32

	// ants fills whole words of awake.
	ants []ant
	// hasSiege says that some ant starts among deadly foes.
	hasSiege bool
	// awake has a bit for each ant that acts in this round, and waking those that join in each round to come.
	awake  []uint64
	waking [wheel][]uint64
	random uint32
	round  int
	// failure ends the match for good.
	failure error
}

type ant struct {
	at        place
	step      uint16
	direction uint8
	// wakes is the round in which it acts after its last move.
	wakes  int32
	colour int32
}

// NewMatch sets up round 0.
func NewMatch(w World, red, black Brain, seed uint32) (*Match, error) {
	if err := w.Validate(); err != nil {
		return nil, err
	}
	m := &Match{world: w, brains: [2]Brain{red, black}, stride: w.Width + 3, random: seed}
	m.steps, m.cells = new([1 << 16]step), new([1 << 16]cell)
	for colour, brain := range m.brains {
		if err := brain.Validate(); err != nil {
			return nil, fmt.Errorf("the %s brain: %w", Colour(colour), err)
		}
		first := m.firstStep(Colour(colour))
		for state, in := range brain {
			m.steps[first+state] = Colour(colour).stepOf(in, first)
		}
	}
	for range 3 {
		m.random = m.random*randomMultiplier + 1
	}
	m.layOut()
	return m, nil
}

func (m *Match) firstStep(c Colour) int { return int(c) * len(m.brains[Red]) }

func (m *Match) index(x, y int) place { return place((y+1)*m.stride + x + 2 - y/2) }

func (m *Match) layOut() {
	row, west := place(m.stride), ^place(0)
	m.heading = [6]place{1, row, row - 1, west, -row, 1 - row}
	for d := range m.heading {
		m.sight[d] = [4]place{0, m.heading[d], m.heading[(d+5)%6], m.heading[(d+1)%6]}
	}
	size := (m.world.Height+2)*m.stride + 2
	copy(m.cells[:], slices.Repeat([]cell{rock}, size))
	m.food, m.standing = make([]int32, size), make([]int32, size)
	for i, t := range m.world.Cells {
		at := m.index(i%m.world.Width, i/m.world.Width)
		if t == Rock {
			continue
		}
		m.cells[at] = 0
		m.addFood(at, int32(t.food()))
		if colour := Colour(slices.Index([]Terrain{RedHill, BlackHill}, t)); colour >= 0 {
			m.cells[at], m.standing[at] = (redHill|redAnt)<<colour, int32(len(m.ants))
			m.ants = append(m.ants, ant{at: at, step: uint16(m.firstStep(colour)), colour: int32(colour)})
		}
	}
	m.awake = make([]uint64, (len(m.ants)+63)/64)
	for i := range m.waking {
		m.waking[i] = make([]uint64, len(m.awake))
	}
	for id := range m.ants {
		m.awake[id/64] |= 1 << (id % 64)
		m.hasSiege = m.hasSiege || m.isSurrounded(m.ants[id].at)
	}
	m.ants = append(m.ants, make([]ant, 64*len(m.awake)-len(m.ants))...)
}

// Round returns how many have been played.
func (m *Match) Round() int { return m.round }

// Play plays on for some rounds. It returns the context's error, or a FailedAssertion, if one ends it early.
func (m *Match) Play(ctx context.Context, rounds int) error {
	const roundsBetweenLooks = 256
	for i := 0; i < rounds && m.failure == nil; i++ {
		if i%roundsBetweenLooks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		m.round++
		waking := m.waking[m.round%wheel]
		for word := range m.awake {
			m.awake[word] |= waking[word]
			waking[word] = 0
		}
		for word := 0; word < len(m.awake) && m.failure == nil; word++ {
			m.act(word)
		}
	}
	return m.failure
}

// Result is how a match stands.
type Result struct {
	// A colony's food is what lies loose on its hill.
	RedFood    int `json:"red_food"`
	BlackFood  int `json:"black_food"`
	RedAlive   int `json:"red_alive"`
	BlackAlive int `json:"black_alive"`
}

// Result counts the food and the ants.
func (m *Match) Result() (r Result) {
	for at := range m.food {
		c := m.cells[at]
		r.RedFood += int(m.food[at]) * int(one(c&redHill != 0))
		r.BlackFood += int(m.food[at]) * int(one(c&blackHill != 0))
		r.RedAlive += int(one(c&redAnt != 0))
		r.BlackAlive += int(one(c&blackAnt != 0))
	}
	return r
}

// Play plays a whole match of some rounds.
func Play(ctx context.Context, w World, red, black Brain, seed uint32, rounds int) (Result, error) {
	m, err := NewMatch(w, red, black, seed)
	if err != nil {
		return Result{}, err
	}
	err = m.Play(ctx, rounds)
	return m.Result(), err
}
