package styles

import (
	"math/rand/v2"

	"github.com/stumper/stumper/kind"
)

// hub opens with a twist, or with many creases that meet inside the paper. Smaller
// hubs and single creases then cross them.
type hub struct{}

func (hub) name() kind.Style  { return "hub" }
func (hub) lattices() []int64 { return []int64{24, 28, 20, 30, 18} }

func (hub) start(lattice int64) design { return newPattern(lattice, hubMove) }

func hubMove(p *pattern, rng *rand.Rand) Move {
	directions := oneOf(rng, compass(), slopes())
	switch {
	case !p.blank():
		return gridMove(p, rng)
	case rng.IntN(2) == 0:
		return p.fromInside(oneOf(rng, 5, 7), directions, rng)
	}
	corner := p.fromInside(0, nil, rng).Args
	k := 1 + rng.Int64N(p.lattice/3+1)
	side := oneOf(rng, directions...)
	pleat := oneOf(rng, directions...)
	return Move{twistOp, append(corner, k*side[0], k*side[1], pleat[0], pleat[1])}
}
