package styles

import (
	"math/rand/v2"

	"github.com/stumper/stumper/kind"
)

// grid draws creases on a 45° grid, and a few across it. Most of its angles and
// lengths repeat, so a wrong placement survives for long.
type grid struct{}

func (grid) name() kind.Style  { return "grid" }
func (grid) lattices() []int64 { return []int64{24, 18, 20, 16, 30} }

func (grid) start(lattice int64) design { return newPattern(lattice, gridMove) }

func gridMove(p *pattern, rng *rand.Rand) Move {
	switch {
	case rng.Float64() < slopedShare:
		return p.fromBorder(1, slanted(), rng)
	case rng.IntN(3) == 0:
		return p.fromBorder(1, compass(), rng)
	}
	return p.fromInside(3, compass(), rng)
}
