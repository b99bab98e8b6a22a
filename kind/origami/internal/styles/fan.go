package styles

import (
	"math/rand/v2"

	"github.com/stumper/stumper/kind"
)

// fan opens with many creases from one corner or border point, where any angles
// fold flat. Smaller fans and the creases of a grid then cross it.
type fan struct{}

func (fan) name() kind.Style  { return "fan" }
func (fan) lattices() []int64 { return []int64{24, 20, 28, 18, 30} }

func (fan) start(lattice int64) design { return newPattern(lattice, fanMove) }

func fanMove(p *pattern, rng *rand.Rand) Move {
	if p.blank() {
		return p.fromBorder(4+rng.IntN(4), oneOf(rng, compass(), slopes()), rng)
	}
	if rng.IntN(2) == 0 {
		return gridMove(p, rng)
	}
	return p.fromBorder(oneOf(rng, 1, 2, 2, 3), oneOf(rng, compass(), compass(), slopes()), rng)
}
