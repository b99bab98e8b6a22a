package ants

import (
	"math/bits"
)

// sixths takes the sum of two directions to a direction.
var sixths = [16]uint8{0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5}

func one(holds bool) (n uint8) {
	if holds {
		n = 1
	}
	return n
}

// act gives their turns to the ants of one word of awake. Nearly all of a match is spent here.
func (m *Match) act(word int) {
	cells := m.cells
	steps := m.steps
	ants := (*[64]ant)(m.ants[64*word:])
	random := m.random
	for todo := m.awake[word]; todo != 0; {
		bit := bits.TrailingZeros64(todo) & 63
		a := &ants[bit]
		s := &steps[a.step]
		random = random*s.multiplier + s.increment
		isSensed := cells[a.at+m.sight[a.direction%8][s.where%4]]&s.tested != 0
		isDrawn := (random>>16)%randomRange*s.inverse < s.bound
		holds := one(isSensed) | one(isDrawn)
		cells[a.at] = cells[a.at]&s.kept | s.set
		a.direction = sixths[(a.direction+s.turn)%16]
		if uint8(s.effect) <= holds {
			a.step = s.next[holds%2]
			todo &= todo - 1
			continue
		}
		if s.effect != debugs {
			todo &= todo - 1
		}
		if !m.affect(64*word+bit, s, isSensed) {
			break
		}
		todo &= m.awake[word] // a move may have killed
	}
	m.random = random
}

// affect returns false if the match must stop.
func (m *Match) affect(id int, s *step, isSensed bool) bool {
	a := &m.ants[id]
	laden, next := redLaden<<a.colour, s.next[0]
	switch here := &m.cells[a.at]; s.effect {
	case moves:
		m.move(id)
	case picksUp:
		if *here&(laden|food) != food {
			next = s.next[1]
			break
		}
		*here |= laden
		m.addFood(a.at, -1)
	case drops:
		if *here&laden != 0 {
			*here &^= laden
			m.addFood(a.at, 1)
		}
	default:
		m.debug(id, isSensed)
		if m.failure != nil {
			return false
		}
	}
	a.step = next
	return true
}

func (m *Match) addFood(at place, amount int32) {
	m.food[at] += amount
	m.cells[at] &^= food
	if m.food[at] > 0 {
		m.cells[at] |= food
	}
}

func (m *Match) move(id int) {
	a := &m.ants[id]
	body := m.cells[a.at] & (anyAnt | anyLaden)
	m.cells[a.at] &^= body
	a.at += m.heading[a.direction]
	m.cells[a.at] |= body
	m.standing[a.at], a.wakes = int32(id), int32(m.round+restRounds+1)
	m.awake[id/64] &^= 1 << (id % 64)
	m.waking[a.wakes%wheel][id/64] |= 1 << (id % 64)

	// Most moves end with no foe near. Then only an ant that was surrounded from the start can die.
	h, cells, at := &m.heading, m.cells, a.at
	around := cells[at+h[0]] | cells[at+h[1]] | cells[at+h[2]] | cells[at+h[3]] | cells[at+h[4]] | cells[at+h[5]]
	if around&anyAnt&^body == 0 && !m.hasSiege {
		return
	}
	m.killIfSurrounded(a.at)
	for _, offset := range m.heading {
		m.killIfSurrounded(a.at + offset)
	}
}

func (m *Match) isSurrounded(at place) bool {
	own := m.cells[at] & anyAnt
	if own == 0 {
		return false
	}
	foes := uint8(0)
	for i := range m.heading {
		foes += one(m.cells[at+m.heading[i]]&anyAnt&^own != 0)
	}
	return foes >= deadlyFoes
}

func (m *Match) killIfSurrounded(at place) {
	if !m.isSurrounded(at) {
		return
	}
	id, body := m.standing[at], m.cells[at]&(anyAnt|anyLaden)
	m.cells[at] &^= body
	m.addFood(at, bodyFood+int32(one(body&anyLaden != 0)))
	m.awake[id/64] &^= 1 << (id % 64)
	m.waking[m.ants[id].wakes%wheel][id/64] &^= 1 << (id % 64)
}
