package tetromino

import (
	"math/rand/v2"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind/internal/cells"
)

// margin is the width of the wall around the grid, so that no shape's offsets leave the arrays.
const margin = 4

// pieceID names a placed piece: the index of its first cell times 32, plus its shape. Zero is none.
type pieceID int32

func pieceIDOf(first, shape int) pieceID { return pieceID(first<<5 | shape) }
func (g pieceID) first() int             { return int(g >> 5) }
func (g pieceID) shape() int             { return int(g & 31) }

// cellState is what the solver knows of one cell.
type cellState struct {
	owner pieceID
	// fitting has a bit for each shape that lies inside the region with its first cell here.
	fitting uint32
	// rank is its place in the order of the sweep, and weight grows each time it is found bare.
	rank   int32
	weight uint16
	inside bool
}

// tiler holds a partial tiling that stays inside the region. It may pass the caps
// for a while, except for those of zero.
type tiler struct {
	*problem
	meter   *budget.Meter
	rng     *rand.Rand
	stride  int
	states  []cellState
	offsets [shapeCount + 1][4]int
	used    [shapeCount + 1]int
	placed  int
}

func newTiler(p *problem, meter *budget.Meter, rng *rand.Rand) *tiler {
	t := &tiler{problem: p, meter: meter, rng: rng, stride: p.Width + margin}
	t.states = make([]cellState, t.stride*(p.Height+2*margin)+2*margin)
	for shape, offsets := range shapes {
		for i, c := range offsets {
			t.offsets[shape][i] = c.Y*t.stride + c.X
		}
	}
	for i, in := range p.region {
		t.states[t.index(p.Cell(i))].inside = in
	}
	for at := range t.states {
		for shape := 1; shape <= shapeCount && t.states[at].inside; shape++ {
			o := &t.offsets[shape]
			isInside := t.states[at+o[1]].inside && t.states[at+o[2]].inside && t.states[at+o[3]].inside
			if isInside && p.caps[shape] > 0 {
				t.states[at].fitting |= 1 << shape
			}
		}
	}
	return t
}

func (t *tiler) index(c cells.Cell) int { return (c.Y+margin)*t.stride + c.X + margin }

func (t *tiler) cell(at int) cells.Cell {
	return cells.Cell{X: (at - margin) % t.stride, Y: (at-margin)/t.stride - margin}
}

func (t *tiler) fits(first, shape int) bool { return t.states[first].fitting>>shape&1 == 1 }
func (t *tiler) isUncovered(at int) bool    { return t.states[at].inside && t.states[at].owner == 0 }

func (t *tiler) cellsOf(g pieceID) [4]int {
	o, first := &t.offsets[g.shape()], g.first()
	return [4]int{first, first + o[1], first + o[2], first + o[3]}
}

func (t *tiler) put(g pieceID)  { t.mark(g, g, 1) }
func (t *tiler) lift(g pieceID) { t.mark(g, 0, -1) }

func (t *tiler) mark(g, owner pieceID, change int) {
	for _, at := range t.cellsOf(g) {
		t.states[at].owner = owner
	}
	t.used[g.shape()] += change
	t.placed += change
}

// excess counts the pieces over their caps.
func (t *tiler) excess() int {
	n := 0
	for shape, used := range t.used {
		n += max(used-t.caps[shape], 0)
	}
	return n
}

// pieceIDs returns the placed pieces in reading order.
func (t *tiler) pieceIDs() []pieceID {
	tags := make([]pieceID, 0, t.placed)
	for at := range t.states {
		if g := t.states[at].owner; g != 0 && g.first() == at {
			tags = append(tags, g)
		}
	}
	return tags
}
