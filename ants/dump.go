package ants

import (
	"fmt"
)

// AppendDump appends the present round as the contest's official trace has it.
func (m *Match) AppendDump(out []byte) []byte {
	out = fmt.Appendf(out, "\nAfter round %d...\n", m.round)
	for i := range m.world.Cells {
		x, y := i%m.world.Width, i/m.world.Width
		out = append(m.appendCell(fmt.Appendf(out, "cell (%d, %d): ", x, y), m.index(x, y)), '\n')
	}
	return out
}

func (m *Match) appendCell(out []byte, at place) []byte {
	c := m.cells[at]
	if c&rock != 0 {
		return append(out, "rock"...)
	}
	if c&food != 0 {
		out = fmt.Appendf(out, "%d food; ", m.food[at])
	}
	for _, colour := range []Colour{Red, Black} {
		if c&(redHill<<colour) != 0 {
			out = append(append(out, colour.String()...), " hill; "...)
		}
	}
	for _, colour := range []Colour{Red, Black} {
		if c&colour.markers() == 0 {
			continue
		}
		out = append(append(out, colour.String()...), " marks: "...)
		for i := range Markers {
			if c&colour.marker(i) != 0 {
				out = append(out, byte('0'+i))
			}
		}
		out = append(out, "; "...)
	}
	if c&anyAnt == 0 {
		return out
	}
	a := m.ants[m.standing[at]]
	return fmt.Appendf(out, "%s ant of id %d, dir %d, food %d, state %d, resting %d", Colour(a.colour), m.standing[at],
		a.direction, one(c&anyLaden != 0), m.state(a), max(int(a.wakes)-m.round-1, 0))
}
