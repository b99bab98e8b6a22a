package strip

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

// bend is what a strip does within one of its cells: nothing, or a fold along a diagonal.
type bend uint8

const (
	straight bend = iota
	// rising parts the west and the north of the cell from the rest, and falling the west and the south.
	rising
	falling
)

// column is where one cell of the strip lands, with all the layers under it.
type column struct {
	// faces is by lattice.Side, for the strip's first row.
	faces [4]int32
	bend  bend
}

// walk is the strip as far as some column.
type walk struct {
	column
	before *walk
	// covered has a bit for each face, and hash stands for that set.
	covered []uint64
	hash    uint64
	// cost is the bytes of its folds, less the worth of the faces that it covers.
	cost float64
}

// What a fold across the strip costs for each layer. One that turns it back beside a bend shares half its vertices.
const foldBytes, sharedFoldBytes = 26, 18

// walker lays strips on a surface.
type walker struct {
	surface *lattice.Surface
	meter   *budget.Meter
	// faceKeys has a random number for each face.
	faceKeys []uint64
	// faceWorth is the bytes that it is worth to cover one more.
	faceWorth float64
}

// walk returns a cheap way for a strip to cover much of the surface. The strip's first cell has the centre start,
// and layers has the number of whole cells in each of its columns.
//
// It is a beam search over the columns, in each of which the strip may turn back and may bend. It takes time
// linear in the columns, the beam and the faces.
func (w *walker) walk(start lattice.Point, layers []int, rng *rand.Rand) []column {
	const beamWidth = 150
	var beam []*walk
	for _, face := range rng.Perm(len(w.surface.Faces)) {
		first := column{faces: [4]int32{lattice.East: int32(face)}}
		beam = append(beam, &walk{column: first, covered: make([]uint64, len(w.surface.Faces)/64+1)})
	}
	for x, count := range layers {
		var next []*walk
		for _, before := range beam {
			next = w.extend(next, before, start.Add(lattice.Point{X: 2 * int32(x)}), count)
		}
		w.meter.Add(budget.Work(walkWork * len(next)))
		rng.Shuffle(len(next), func(i, j int) { next[i], next[j] = next[j], next[i] })
		slices.SortStableFunc(next, func(a, b *walk) int { return cmp.Compare(a.cost, b.cost) })
		beam = distinct(next, beamWidth)
	}
	columns := make([]column, len(layers))
	for x, at := len(layers)-1, beam[0]; x >= 0; x, at = x-1, at.before {
		columns[x] = at.column
	}
	return columns
}

// distinct returns the first walks that differ in where they end or in what they cover.
func distinct(walks []*walk, most int) (kept []*walk) {
	type ending struct {
		face int32
		hash uint64
	}
	isSeen := map[ending]bool{}
	for _, one := range walks {
		if e := (ending{one.faces[lattice.East], one.hash}); !isSeen[e] && len(kept) < most {
			isSeen[e], kept = true, append(kept, one)
		}
	}
	return kept
}

// extend appends the walks that go one column further.
func (w *walker) extend(walks []*walk, before *walk, centre lattice.Point, layers int) []*walk {
	for _, turnsBack := range []bool{false, true} {
		for _, b := range []bend{straight, rising, falling} {
			c, fits := w.land(before.faces[lattice.East], centre, turnsBack, b)
			if !fits {
				continue
			}
			next := &walk{column: c, before: before, covered: before.covered, hash: before.hash, cost: before.cost}
			if b != straight {
				next.cost += foldBytes * float64(layers+1)
			}
			if turnsBack && (b != straight || before.bend != straight) {
				next.cost += sharedFoldBytes * float64(layers+1)
			} else if turnsBack {
				next.cost += foldBytes * float64(layers+1)
			}
			if layers > 0 {
				w.cover(next)
			}
			walks = append(walks, next)
		}
	}
	return walks
}

// land returns the column after the one whose east side lies on a face, or false if it leaves the surface.
func (w *walker) land(last int32, centre lattice.Point, turnsBack bool, b bend) (column, bool) {
	c := column{bend: b}
	across := func(face int32, colour lattice.Colour, isFolded bool) int32 {
		if face == lattice.None || isFolded {
			return face
		}
		return w.surface.Faces[face].Across[colour]
	}
	// The west triangle has the north one across from its lower corner, and the south one across from its upper.
	lower := centre.Add(lattice.Point{X: -1, Y: -1}).Colour()
	upper := lattice.Even + lattice.Odd - lower
	west := across(last, lattice.Centre, turnsBack)
	north := across(west, lower, b == falling)
	c.faces[lattice.West], c.faces[lattice.North] = west, north
	c.faces[lattice.South] = across(west, upper, b == rising)
	c.faces[lattice.East] = across(north, upper, b == rising)
	return c, !slices.Contains(c.faces[:], lattice.None)
}

func (w *walker) cover(next *walk) {
	next.covered = slices.Clone(next.covered)
	for _, face := range next.faces {
		if word, bit := &next.covered[face/64], uint64(1)<<(face%64); *word&bit == 0 {
			*word |= bit
			next.hash ^= w.faceKeys[face]
			next.cost -= w.faceWorth
		}
	}
}
