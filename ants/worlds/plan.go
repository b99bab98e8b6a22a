// Package worlds designs worlds for ants, within the rules of the contest.
package worlds

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/stumper/stumper/ants"
)

// The rules of the contest.
const (
	side        = 100
	hillRadius  = 5
	foodPatches = 8
	foodTerrain = ants.Terrain('5')
)

// shape is a thing to place, around its middle.
type shape struct {
	terrain ants.Terrain
	cells   []hex
}

// stroke draws a line two cells thick. Each leg is a direction and a length.
func stroke(start hex, legs ...int) shape {
	s, at := shape{terrain: ants.Rock}, start
	for leg := range slices.Chunk(legs, 2) {
		for range leg[1] {
			at = at.plus(directions[leg[0]])
			for _, h := range []hex{at, at.plus(directions[(leg[0]+1)%6])} {
				if !slices.Contains(s.cells, h) {
					s.cells = append(s.cells, h)
				}
			}
		}
	}
	return s
}

// shapes lists the elements of a world in pairs: the hills, the food and the ten rocks.
var shapes = sync.OnceValue(func() []shape {
	var hill, patch []hex
	for east := -hillRadius; east <= hillRadius; east++ {
		for southEast := max(-hillRadius, -hillRadius-east); southEast <= min(hillRadius, hillRadius-east); southEast++ {
			hill = append(hill, hex{east, southEast})
		}
	}
	for i := range 3 * 4 {
		patch = append(patch, hex{i%4 - 2, i/4 - 1})
	}
	all := []shape{{ants.RedHill, hill}, {ants.BlackHill, hill}}
	all = append(all, slices.Repeat([]shape{{foodTerrain, patch}}, foodPatches)...)
	for _, rock := range []shape{
		stroke(hex{-13, 0}, 0, 26),                  // a wall
		stroke(hex{-11, 0}, 0, 11, 1, 11),           // an elbow
		stroke(hex{-7, 8}, 5, 8, 0, 8, 1, 8, 2, 4),  // a cove
		stroke(hex{-10, 0}, 0, 6, 1, 6, 0, 6, 1, 4), // a stair
		stroke(hex{-4, -3}, 0, 10, 2, 7, 3, 3),      // a hook
	} {
		all = append(all, rock, rock)
	}
	return all
})

// pose is where an element lies.
type pose struct {
	at         hex
	sixths     int
	isMirrored bool
}

func randomPose(rng *rand.Rand) pose {
	return pose{hexAt(rng.IntN(side), rng.IntN(side)), rng.IntN(6), rng.IntN(2) == 0}
}

// opposite returns the pose after a half turn of the whole world.
func (p pose) opposite() pose {
	far := hexAt(side-1, side-1)
	return pose{far.plus(p.at.turned(3)), (p.sixths + 3) % 6, p.isMirrored}
}

func (p pose) place(h hex, s shape) hex {
	if p.isMirrored && s.terrain != ants.Rock { // a rock keeps its very shape
		h = hex{h.southEast, h.east}
	}
	return p.at.plus(h.turned(p.sixths))
}

// plan has a pose for each of the shapes, or for the first few.
type plan []pose

// world returns false unless every element has an empty cell between it and all others, and the edge.
func (p plan) world() (ants.World, bool) {
	const inside = 2
	w := ants.World{Width: side, Height: side, Cells: slices.Repeat([]ants.Terrain{ants.Clear}, side*side)}
	for i := range side {
		w.Cells[i], w.Cells[side*side-1-i] = ants.Rock, ants.Rock
		w.Cells[i*side], w.Cells[i*side+side-1] = ants.Rock, ants.Rock
	}
	for i, pose := range p {
		s := shapes()[i]
		for _, h := range s.cells {
			h = pose.place(h, s)
			isTaken := func(d hex) bool { return w.Cells[h.plus(d).index(0)] != ants.Clear }
			if h.index(inside) < 0 || isTaken(hex{}) || slices.ContainsFunc(directions[:], isTaken) {
				return w, false
			}
		}
		for _, h := range s.cells {
			w.Cells[pose.place(h, s).index(0)] = s.terrain
		}
	}
	return w, true
}

// randomPlan may give each element its twin at the opposite place, which makes the colours nearly equal.
// No rock closes around a cell, and a path leads round each, so all is connected.
func randomPlan(rng *rand.Rand, isSymmetric bool) (p plan) {
	for len(p) < len(shapes()) {
		next := append(slices.Clip(p), randomPose(rng))
		if isSymmetric {
			next = append(next, next[len(p)].opposite())
		}
		if _, ok := next.world(); ok {
			p = next
		}
	}
	return p
}

// Random returns the world of a seed.
func Random(seed uint64) ants.World {
	w, _ := randomPlan(rand.New(rand.NewPCG(seed, 0)), false).world()
	return w
}

// mutated moves one element, and perhaps its twin. It may fail to be a world.
func (p plan) mutated(rng *rand.Rand) plan {
	// The hills and the food decide most, but are only half of the elements.
	const hillShare, foodShare = 0.2, 0.45
	p = slices.Clone(p)
	i := 2 + foodPatches + rng.IntN(len(p)-2-foodPatches)
	if draw := rng.Float64(); draw < hillShare {
		i = rng.IntN(2)
	} else if draw < hillShare+foodShare {
		i = 2 + rng.IntN(foodPatches)
	}
	near := func(h hex, reach int) hex {
		return h.plus(hex{rng.IntN(2*reach+1) - reach, rng.IntN(2*reach+1) - reach})
	}
	switch fresh := randomPose(rng); rng.IntN(4) {
	case 0:
		p[i] = fresh
	case 1:
		const besideReach = 12
		fresh.at = near(p[rng.IntN(2+foodPatches)].at, besideReach)
		p[i] = fresh
	default:
		p[i].at = near(p[i].at, 2<<rng.IntN(3))
	}
	if rng.IntN(2) == 0 {
		p[i^1] = p[i].opposite()
	}
	return p
}
