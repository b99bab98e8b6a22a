package fill

import (
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

// tuning says how Improve changes a folding.
type tuning struct {
	// temperature is the growth in bytes that a patch is let off with about one time in three.
	temperature float64
	// A patch's radius is between these shares of the paper's side.
	leastRadius, mostRadius float64
	// bareBytes is what a bare face is taken to cost.
	bareBytes float64
	// borderShare of the patches for a bare face lie at the paper's border, where there is slack to cover it.
	borderShare float64
}

// These were tuned for the least size in a given time. A bare face costs more than any answer may have.
var grownTuning = tuning{temperature: 10, leastRadius: 0.04, mostRadius: 0.42, bareBytes: 5001}

const (
	// sparingShare of the patches leave the last layer on each face where it is.
	sparingShare = 0.5
	// nearDraws is how many tiles are drawn to find one that lands near a bare face.
	nearDraws = 30
)

// patch is a part of the paper that is being filled again.
type patch struct {
	// tiles are those erased, and before has their images.
	tiles, before []int32
	vertices      []int32
	// marked has, for each vertex, the number of the last patch that had it.
	marked []int32
	number int32
}

// Improve erases a disc of the paper and fills it again. It keeps the result if its Cost
// is less, or not much more.
//
// This is one step of a large-neighbourhood search, which leaves a whole folding either way. It costs
// about as much as filling the disc. One that takes in all the paper leaves nothing to grow from, and is put back.
func (f *Folding) Improve() {
	f.choose()
	cost, bytes, price := f.Cost(), f.bytes, f.patchPrice()
	f.erase(f.rng.Float64() < sparingShare)
	isAllErased := len(f.seeds) == 0 && slices.ContainsFunc(f.tiles, func(t int32) bool { return f.image[t] == none })
	if !isAllErased && f.settle() && f.grow() {
		f.bytes += f.patchPrice() - price
		if f.Cost() < cost+f.temperature*f.rng.ExpFloat64() {
			return
		}
	}
	// The domains may stay as they are, since erase sets all that a patch looks at.
	f.drain()
	f.bytes, f.seeds = bytes, f.seeds[:0]
	for i, t := range f.tiles {
		f.lift(t)
		f.land(t, f.before[i])
	}
}

// choose lists the tiles and vertices of a random disc.
func (f *Folding) choose() {
	f.number++
	f.tiles, f.before, f.vertices = f.tiles[:0], f.before[:0], f.vertices[:0]
	middle := f.grid.centre(f.focus() / 4)
	share := f.leastRadius + (f.mostRadius-f.leastRadius)*f.rng.Float64()
	radius := 2 * share * f.grid.sheet.Across()
	f.meter.Add(budget.Work(cellScanWork * len(f.grid.cells)))
	for c := range int32(len(f.grid.cells)) {
		if d := f.grid.centre(c).Sub(middle); !f.grid.cells[c].used || float64(d.Dot(d)) > radius*radius {
			continue
		}
		for t := 4 * c; t < 4*c+4; t++ {
			f.tiles, f.before = append(f.tiles, t), append(f.before, f.image[t])
		}
		for _, v := range f.grid.cells[c].vertices {
			if f.marked[v] != f.number {
				f.marked[v] = f.number
				f.vertices = append(f.vertices, v)
			}
		}
	}
}

func (f *Folding) anyTile() int32 { return f.grid.tileUnder(complex(f.rng.Float64(), f.rng.Float64())) }

func (f *Folding) borderTile() int32 {
	along, side := f.rng.Float64(), float64(f.rng.IntN(2))
	return f.grid.tileUnder([2]complex128{complex(along, side), complex(side, along)}[f.rng.IntN(2)])
}

// focus returns a tile to erase around: one that lands near a bare face, if there is any.
func (f *Folding) focus() int32 {
	best := f.anyTile()
	if f.bare == 0 {
		return best
	}
	face := f.rng.Int32N(int32(len(f.layers)))
	for !f.isBare(face) {
		face = (face + 1) % int32(len(f.layers))
	}
	goal := f.board.Faces[face].Triangle[lattice.Centre]
	distance := func(t int32) int32 {
		d := f.board.Faces[f.image[t]].Triangle[lattice.Centre].Sub(goal)
		return d.Dot(d)
	}
	draw := f.anyTile
	if f.borderShare > 0 && f.rng.Float64() < f.borderShare {
		draw = f.borderTile
		best = draw()
	}
	for range nearDraws {
		if t := draw(); distance(t) < distance(best) {
			best = t
		}
	}
	return best
}

func (f *Folding) patchPrice() float64 {
	price := 0.0
	for _, v := range f.vertices {
		price += f.price(v)
	}
	return price
}

// erase lifts the patch's tiles, and frees the vertices that no other tile holds. If
// sparing, it leaves the last layer on each face.
func (f *Folding) erase(sparing bool) {
	f.meter.Add(budget.Work(eraseWork * len(f.tiles)))
	for _, t := range f.tiles {
		if last := f.layers[f.image[t]] == 1 && f.grid.tiles[t].whole; !sparing || !last {
			f.lift(t)
			f.enqueue(t / 4)
		}
	}
	for _, v := range f.vertices {
		f.release(v)
		for _, t := range f.grid.around(v) {
			if face := f.image[t]; face != none {
				f.set(v, f.board.Faces[face].Vertices[f.grid.nodes[v].place.Colour()])
				break
			}
		}
	}
	for _, t := range f.tiles {
		for _, next := range f.grid.tiles[t].across {
			if f.image[t] == none && next != none && f.image[next] != none {
				f.seeds = append(f.seeds, next)
			}
		}
	}
}
