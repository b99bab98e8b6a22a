package styles

import "math/rand/v2"

// slopedShare of the moves leave the compass. They cost bytes and tell a solver which
// facets fit together, but an outline on one lattice falls to spreading at once.
const slopedShare = 0.15

// direction is a short vector.
type direction [2]int64

func quarterTurns(bases ...direction) []direction {
	var all []direction
	for _, d := range bases {
		all = append(all, d, direction{-d[1], d[0]}, direction{-d[0], -d[1]}, direction{d[1], -d[0]})
	}
	return all
}

// compass lists the directions of a 45° grid.
func compass() []direction { return quarterTurns(direction{1, 0}, direction{1, 1}) }

// slanted lists the directions whose folds turn paper by the angles of a 3-4-5 triangle.
func slanted() []direction {
	return quarterTurns(direction{2, 1}, direction{1, 2}, direction{3, 1}, direction{1, 3})
}

// slopes lists all the directions that creases are drawn in.
func slopes() []direction { return append(compass(), slanted()...) }

// runsAlong reports whether two directions point the same way.
func (d direction) runsAlong(other direction) bool {
	return d[0]*other[1] == d[1]*other[0] && d[0]*other[0]+d[1]*other[1] > 0
}

// randomVertexMove returns a move of up to count rays from a point, in distinct directions that stay on the paper.
func (p *pattern) randomVertexMove(op Op, x, y int64, count int, choices []direction, rng *rand.Rand) Move {
	m := Move{op, []int64{x, y}}
	inward := func(at, step int64) bool { return (at > 0 || step > 0) && (at < p.lattice || step < 0) }
	for _, i := range rng.Perm(len(choices)) {
		if d := choices[i]; len(m.Args) < 2+2*count && inward(x, d[0]) && inward(y, d[1]) {
			m.Args = append(m.Args, d[0], d[1])
		}
	}
	return m
}

// fromBorder returns a move of rays from a random point of the border.
func (p *pattern) fromBorder(count int, choices []direction, rng *rand.Rand) Move {
	x, y := rng.Int64N(p.lattice+1), p.lattice*rng.Int64N(2)
	if rng.IntN(2) == 0 {
		x, y = y, x
	}
	return p.randomVertexMove(raysOp, x, y, count, choices, rng)
}

// fromInside returns a move of an odd count of rays from a random inner point.
func (p *pattern) fromInside(count int, choices []direction, rng *rand.Rand) Move {
	inner := func() int64 { return 1 + rng.Int64N(max(p.lattice-1, 1)) }
	return p.randomVertexMove(hubOp, inner(), inner(), count, choices, rng)
}
