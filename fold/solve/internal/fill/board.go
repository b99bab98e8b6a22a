// Package fill folds a sheet of paper onto a lattice.Surface, given where some of its
// vertices land.
//
// Each vertex of the paper keeps a bitmap of the places where it may still land. Those
// are kept arc consistent, cell by cell, while facets are grown flat as far as they
// will go. Then discs of the paper are erased and filled again, to save bytes.
package fill

import (
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/internal/budget"
)

const (
	none     = lattice.None
	wordBits = 64
)

// slot is a bit of a bitmap: its word times wordBits, plus its place in the word.
type slot int32

func (s slot) word() int   { return int(s) / wordBits }
func (s slot) bit() uint64 { return 1 << (s % wordBits) }

// Board lays a surface out in bitmaps.
//
// A cell has the slot of its lower left corner. The next corner to the right is the next
// bit, and the one above is in the next word. The picture is cut into bands that lie side
// by side, so above the last word comes the first, stride bits further on.
//
// A cell whose place is taken, as where a tab overlaps, lies apart in some free spot.
// Its corners are then twins of others: slots that stand for one vertex.
type Board struct {
	*lattice.Surface
	words  int
	stride uint
	// faces has, for each word, the cells that have a face with its even and its odd
	// corner at the bottom (0) or the top (1), at index 2*even + odd.
	faces [][4]uint64
	// all has the slots of each colour, and twinned those of them that have twins.
	all, twinned [3][]uint64
	// slots lists those of each vertex, and vertices has the vertex of each corner's slot.
	slots    [][]slot
	vertices []int32
	excess   []bool
}

// NewBoard returns nil if a row of the surface is wider than a word.
func NewBoard(s *lattice.Surface, meter *budget.Meter) *Board {
	meter.Add(budget.Work(boardWork * len(s.Faces)))
	p := layOutCells(s)
	if p == nil {
		return nil
	}
	bands, rows := wordBits/p.width, len(p.corners)/p.width
	b := &Board{Surface: s, words: (rows + bands - 1) / bands, stride: uint(p.width)}
	b.faces, b.slots = make([][4]uint64, b.words), make([][]slot, len(s.Places))
	b.vertices = make([]int32, b.words*wordBits)
	b.excess = make([]bool, len(s.Places))
	for c := range b.all {
		b.all[c], b.twinned[c] = make([]uint64, b.words), make([]uint64, b.words)
	}
	for i, v := range p.corners {
		if v != none {
			at := b.slotAt(spot{i % p.width, i / p.width})
			b.slots[v], b.vertices[at] = append(b.slots[v], at), v
		}
	}
	for _, f := range s.Faces {
		centre := f.Vertices[lattice.Centre]
		at := b.slotAt(p.cells[centre])
		b.slots[centre] = append(b.slots[centre][:0], at)
		b.faces[at.word()][2*cornerOf(f.Triangle, lattice.Even).y+cornerOf(f.Triangle, lattice.Odd).y] |= at.bit()
	}
	for v, slots := range b.slots {
		b.excess[v] = s.Excess(int32(v))
		c := s.Places[v].Colour()
		for _, at := range slots {
			b.all[c][at.word()] |= at.bit()
			if len(slots) > 1 {
				b.twinned[c][at.word()] |= at.bit()
			}
		}
	}
	return b
}

// only makes a bitmap hold one vertex.
func (b *Board) only(bitmap []uint64, v int32) {
	clear(bitmap)
	for _, s := range b.slots[v] {
		bitmap[s.word()] |= s.bit()
	}
}

func (b *Board) slotAt(s spot) slot {
	return slot(s.y%b.words*wordBits + s.y/b.words*int(b.stride) + s.x)
}
