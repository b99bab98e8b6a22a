package spread

import (
	"github.com/stumper/stumper/fold/solve/internal/fill"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

const (
	// longestRod is the most links of a rod. More joints than that needs slow the search a lot.
	longestRod = 20
	// mostJoints is more than the vertices that an answer has room for.
	mostJoints = 400
	// halfTurn is the angle along a straight rim, in eighths of a turn.
	halfTurn = 4
)

// chain is the rim of a surface without holes, cut into straight rods. Rod i runs from
// joint i to the next.
//
// Only the rim is placed on the paper. If it is all covered then so, nearly always, is
// the inside: paper cannot go around a point without passing over it.
type chain struct {
	*lattice.Surface
	rim []lattice.Link
	// joints has the link at which each rod starts.
	joints []int
	fill.Reach
}

// newChain returns nil if the rim has too many corners.
func newChain(b *fill.Board, meter *budget.Meter) *chain {
	c := &chain{Surface: b.Surface, rim: b.Rims()[0]}
	var vertices []int32
	length := 0
	for i, l := range c.rim {
		length++
		if c.angle(l.From) != halfTurn || length >= longestRod {
			c.joints, vertices = append(c.joints, i), append(vertices, l.From)
			length = 0
		}
	}
	if len(c.joints) > mostJoints {
		return nil
	}
	c.Reach = b.Reach(vertices, meter)
	return c
}

// angle returns how much of the surface lies around a vertex, in eighths of a turn.
func (c *chain) angle(v int32) int {
	if c.Places[v].Colour() == lattice.Centre {
		return 2 * len(c.Fans[v])
	}
	return len(c.Fans[v])
}

func (c *chain) rods() int32 { return int32(len(c.joints)) }

// after and before return the neighbours of a rod, or of a joint.
func (c *chain) after(i int32) int32  { return (i + 1) % c.rods() }
func (c *chain) before(i int32) int32 { return (i + c.rods() - 1) % c.rods() }

func (c *chain) place(joint int32) lattice.Point { return c.Places[c.rim[c.joints[joint]].From] }

// pins returns, for each rod, what it takes to lay it on the paper by its motion.
func (c *chain) pins(motions []lattice.Motion) [][]fill.Pin {
	pins := make([][]fill.Pin, len(motions))
	for rod, m := range motions {
		end := c.joints[c.after(int32(rod))]
		for i := c.joints[rod]; i != end; i = (i + 1) % len(c.rim) {
			l := c.rim[i]
			t := c.Faces[l.Face].Triangle
			onPaper := lattice.Triangle{m.Apply(t[0]), m.Apply(t[1]), m.Apply(t[2])}
			pins[rod] = append(pins[rod], fill.Pin{Paper: onPaper, Face: l.Face, Loose: l.Opposite})
		}
	}
	return pins
}
