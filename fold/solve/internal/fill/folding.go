package fill

import (
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

// Pin asks for a face of the surface to be made of a certain triangle of the paper.
type Pin struct {
	Paper lattice.Triangle
	Face  int32
	// Loose is the colour of a vertex that is not pinned, though it is tried first.
	Loose lattice.Colour
}

// Folding is a sheet being folded onto a board.
type Folding struct {
	tuning
	*domains
	rng *rand.Rand
	// image has the face that each tile lands on, or none as yet.
	image []int32
	// layers counts the whole tiles on each face, and bare the needed faces with none.
	layers []int32
	bare   int
	// seeds has tiles that have landed, and may have neighbours that have not.
	seeds    []int32
	frontier []int32
	pricing
	patch
}

// mostMissed is how many rods may be left out. Their faces must then be covered as bare ones are.
const mostMissed = 2

// New returns a folding that keeps all rods of pins but a few, or nil if it finds none.
// The meter must not be within a turn.
func New(b *Board, sheet lattice.Sheet, rods [][]Pin, rng *rand.Rand, meter *budget.Meter) *Folding {
	f := newFolding(b, sheet, rng, meter)
	pins, ok := f.pinMost(rods)
	if !ok {
		return nil
	}
	for _, pin := range pins {
		f.seedFacet(pin)
	}
	if len(f.seeds) == 0 || !f.grow() {
		return nil
	}
	f.priceAll()
	return f
}

// NewGiven returns the folding that takes each triangle of a sheet to a given face, for a Polisher. Triangles
// that share a side must land on one face, or on two that share that side.
func NewGiven(b *Board, sheet lattice.Sheet, faceOf func(lattice.Triangle) int32, rng *rand.Rand, meter *budget.Meter,
) *Folding {
	f := newFolding(b, sheet, rng, meter)
	for t := range int32(len(f.grid.tiles)) {
		if !f.grid.cells[t/4].used {
			continue
		}
		face := faceOf(f.grid.triangle(t))
		f.land(t, face)
		for c, v := range f.grid.tiles[t].vertices {
			f.set(v, b.Faces[face].Vertices[c])
		}
	}
	return f
}

// newFolding returns one in which no tile has landed.
func newFolding(b *Board, sheet lattice.Sheet, rng *rand.Rand, meter *budget.Meter) *Folding {
	g := newGrid(sheet)
	meter.Add(budget.Work(len(g.tiles) * (gridWork + b.words)))
	f := &Folding{tuning: grownTuning, domains: newDomains(b, g, meter), rng: rng}
	f.image = slices.Repeat([]int32{none}, len(g.tiles))
	f.layers = make([]int32, len(b.Faces))
	f.marked = make([]int32, len(g.nodes))
	for face := range int32(len(b.Faces)) {
		if f.isBare(face) {
			f.bare++
		}
	}
	return f
}

// seedFacet lands a tile beside a pinned side, as the seed of a facet.
func (f *Folding) seedFacet(pin Pin) {
	t := f.grid.tileAt(pin.Paper)
	if t == none || !f.grid.tiles[t].whole {
		t = f.grid.tileAt(pin.Paper.Across(pin.Loose))
	}
	if t != none && f.image[t] == none && f.try(t, pin.Face) {
		f.seeds = append(f.seeds, t)
	}
}

// pinMost pins all rods at once or, failing that, one by one. It returns the pins that hold.
func (f *Folding) pinMost(rods [][]Pin) (pins []Pin, ok bool) {
	if all := slices.Concat(rods...); f.pinAll(all) {
		return all, true
	}
	missed := 0
	for _, i := range f.rng.Perm(len(rods)) {
		if f.pinAll(rods[i]) {
			pins = append(pins, rods[i]...)
		} else {
			missed++
		}
		if missed > mostMissed || f.meter.Over() {
			return nil, false
		}
	}
	return pins, true
}

// pinAll pins all of the pins, or none.
func (f *Folding) pinAll(pins []Pin) bool {
	f.begin()
	held := true
	for _, pin := range pins {
		for c := range lattice.Colour(3) {
			held = held && (c == pin.Loose || f.pin(f.grid.vertexAt(pin.Paper[c]), f.board.Faces[pin.Face].Vertices[c]))
		}
	}
	if !held || !f.settle() {
		f.undo()
		return false
	}
	return true
}

func (f *Folding) isBare(face int32) bool { return f.layers[face] == 0 && !f.board.Faces[face].Spare }

// grow lands all tiles that have not landed. The seeds at hand go first, then facets for
// the faces that they leave bare, and then the rest. It returns false at a dead end, which
// is rare, or if the meter runs over.
func (f *Folding) grow() bool {
	f.rng.Shuffle(len(f.seeds), func(i, j int) { f.seeds[i], f.seeds[j] = f.seeds[j], f.seeds[i] })
	first := len(f.seeds)
	for i := 0; i < len(f.seeds); i++ {
		if !f.growFacet(f.seeds[i]) || f.meter.Over() {
			return false
		}
		if i == first-1 && !f.coverBare() {
			return false
		}
	}
	f.seeds = f.seeds[:0]
	return true
}

// growFacet spreads paper flat from a tile, and folds where it cannot go on.
func (f *Folding) growFacet(seed int32) bool {
	f.frontier = append(f.frontier[:0], seed)
	for i := 0; i < len(f.frontier); i++ {
		t := f.frontier[i]
		face := f.image[t]
		for c, next := range f.grid.tiles[t].across {
			if next == none || f.image[next] != none {
				continue
			}
			switch flat := f.board.Faces[face].Across[c]; {
			case flat != none && f.try(next, flat):
				f.frontier = append(f.frontier, next)
			case f.try(next, face):
				f.seeds = append(f.seeds, next)
			default:
				return false
			}
		}
	}
	return true
}

// coverBare starts a facet on each bare face that some free tile can still reach.
func (f *Folding) coverBare() bool {
	for face := int32(0); f.bare > 0 && int(face) < len(f.layers); face++ {
		if !f.isBare(face) {
			continue
		}
		if t := f.landAny(face); t != none && !f.growFacet(t) {
			return false
		}
	}
	return true
}

// landAny lands some free tile on a face, and returns it or none.
func (f *Folding) landAny(face int32) int32 {
	centre := f.board.Faces[face].Vertices[lattice.Centre]
	cells := int32(len(f.grid.cells))
	f.meter.Add(budget.Work(cellScanWork * cells))
	start := f.rng.Int32N(cells)
	for i := range cells {
		c := (start + i) % cells
		if cell := &f.grid.cells[c]; !cell.used || !f.allows(cell.vertices[4], centre) {
			continue
		}
		for t := 4 * c; t < 4*c+4; t++ {
			if f.image[t] == none && f.grid.tiles[t].whole && f.try(t, face) {
				return t
			}
		}
	}
	return none
}

// try lands a tile on a face, unless that leaves some vertex no place.
func (f *Folding) try(t, face int32) bool {
	f.meter.Add(tryWork)
	from, to := &f.grid.tiles[t].vertices, &f.board.Faces[face].Vertices
	if !f.allows(from[0], to[0]) || !f.allows(from[1], to[1]) || !f.allows(from[2], to[2]) {
		return false
	}
	f.begin()
	for c := range from {
		f.pin(from[c], to[c])
	}
	if !f.settle() {
		f.undo()
		return false
	}
	f.land(t, face)
	return true
}

func (f *Folding) land(t, face int32) {
	f.image[t] = face
	if !f.grid.tiles[t].whole {
		return
	}
	if f.isBare(face) {
		f.bare--
	}
	f.layers[face]++
}

func (f *Folding) lift(t int32) {
	face := f.image[t]
	f.image[t] = none
	if face == none || !f.grid.tiles[t].whole {
		return
	}
	f.layers[face]--
	if f.isBare(face) {
		f.bare++
	}
}
