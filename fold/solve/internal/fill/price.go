package fill

import (
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/geom"
)

const (
	// creaseBytes is what each end of a crease adds to the lists of facets.
	creaseBytes = 2.1
	// trimmed is how many times longer the numbers of a vertex get by trimming.
	trimmed = 1.7
	// samples is how many vertices are written out to learn their mean length.
	samples = 16
)

// pricing estimates the size of the answer, vertex by vertex.
type pricing struct {
	// pointBytes is the mean length of a vertex's source and destination together.
	pointBytes float64
	bytes      float64
	// lengths is set where there is nothing to trim, so that each vertex can have its true price.
	lengths *textLengths
}

// Cost estimates the bytes of the answer, with the bareBytes of each face that is bare.
func (f *Folding) Cost() float64 { return f.bytes + f.bareBytes*float64(f.bare) }

// IsWhole reports whether no face is bare.
func (f *Folding) IsWhole() bool { return f.bare == 0 }

func (f *Folding) priceAll() {
	for range samples {
		t := f.anyTile()
		source := f.grid.sheet.Source(f.grid.triangle(t)[lattice.Even])
		destination := f.board.Place(f.board.Faces[f.image[t]].Triangle[lattice.Even])
		f.pointBytes += float64(geom.TextLen(source)+geom.TextLen(destination)) / samples
	}
	for v := range int32(len(f.grid.nodes)) {
		f.bytes += f.price(v)
	}
}

// price returns the bytes for a vertex of the paper, and for the vertices that trimming
// will add to its creases.
func (f *Folding) price(v int32) float64 {
	f.meter.Add(priceWork)
	if f.lengths != nil {
		return f.textPrice(v)
	}
	own := f.grid.nodes[v].place.Colour()
	first, second := own.Others()
	// Each crease is seen from the tiles on both its sides, and the border from one.
	var creaseSides, borders, crossingSides int
	excess := false
	for _, t := range f.grid.around(v) {
		landed := &f.board.Faces[f.image[t]].Vertices
		excess = f.board.excess[landed[own]]
		for _, side := range [2][2]lattice.Colour{{first, second}, {second, first}} {
			end, next := side[0], f.grid.tiles[t].across[side[1]]
			switch {
			case next == none:
				borders++
			case f.image[next] == f.image[t]:
				creaseSides++
			default:
				continue
			}
			if excess && !f.board.excess[landed[end]] {
				crossingSides++
			}
		}
	}
	creases := creaseSides / 2
	price := float64(crossingSides) / 2 * (trimmed*f.pointBytes + 4*creaseBytes)
	if isVertex := creases > 2 || creases > 0 && borders > 0; !isVertex {
		return price
	}
	if excess {
		price += (trimmed - 1) * f.pointBytes
	}
	return price + f.pointBytes + float64(creases+borders/2)*creaseBytes
}
