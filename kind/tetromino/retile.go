package tetromino

import (
	"slices"

	"github.com/stumper/stumper/internal/budget"
)

// window is a few neighbouring pieces, lifted so that an exact search can tile
// their cells again with shapes that fit the caps better.
type window struct {
	*tiler
	cells        []int
	before, best []pieceID
	trying       []pieceID
	// limit is the most excess that a tiling may have to be of interest.
	limit int
	nodes int
}

// retile works the excess down. Tilings that are just as good are taken too, so
// that an excess of one shape can turn into one of another that is easier to lose.
//
// Each window is searched depth first, within a fixed number of nodes.
func (t *tiler) retile() {
	w := window{tiler: t}
	var tags []pieceID
	for t.excess() > 0 && !t.meter.Over() {
		if len(tags) == 0 {
			tags = t.pieceIDs()
			t.rng.Shuffle(len(tags), func(i, j int) { tags[i], tags[j] = tags[j], tags[i] })
			t.meter.Add(budget.Work(listSiteWork*len(t.states) + shuffleWork*len(tags)))
		}
		g := t.states[tags[len(tags)-1].first()].owner
		tags = tags[:len(tags)-1]
		if g != 0 && (t.used[g.shape()] > t.caps[g.shape()] || t.rng.IntN(6) == 0) {
			w.improve(g, 2+t.rng.IntN(1+t.rng.IntN(12)))
		}
	}
}

func (w *window) improve(centre pieceID, pieces int) {
	// Now and then a worse tiling will do, to get out of a rut.
	w.limit = w.excess()
	if w.limit <= 3 && w.rng.IntN(40) == 0 {
		w.limit++
	}
	w.cells, w.before = w.cells[:0], w.before[:0]
	w.take(centre)
	for try := 0; len(w.before) < pieces && try < 12*pieces; try++ {
		at := w.cells[w.rng.IntN(len(w.cells))] + [4]int{1, -1, w.stride, -w.stride}[w.rng.IntN(4)]
		if g := w.states[at].owner; g != 0 {
			w.take(g)
		}
	}
	slices.Sort(w.cells)
	slices.Sort(w.before)
	w.best, w.nodes = append(w.best[:0], w.before...), 0
	w.search(0, w.excess())
	for _, g := range w.best {
		w.put(g)
	}
	w.meter.Add(budget.Work(windowWork + windowPieceWork*len(w.before) + nodeWork*w.nodes))
}

func (w *window) take(g pieceID) {
	w.lift(g)
	cells := w.cellsOf(g)
	w.cells, w.before = append(w.cells, cells[:]...), append(w.before, g)
}

// search covers the first bare cell of the window in every way. A piece may also
// take bare cells outside it, which is all to the good.
func (w *window) search(next, excess int) {
	for next < len(w.cells) && w.states[w.cells[next]].owner != 0 {
		next++
	}
	if next == len(w.cells) {
		if !slices.Equal(w.trying, w.before) {
			w.best, w.limit = append(w.best[:0], w.trying...), excess-1
		}
		return
	}
	w.nodes++
	if w.nodes > 400 {
		return
	}
	at, start := w.cells[next], w.rng.IntN(shapeCount)
	for i := range shapeCount {
		shape, more := 1+(start+i)%shapeCount, excess
		if w.used[shape] >= w.caps[shape] {
			more++
		}
		o := &w.offsets[shape]
		if more > w.limit || !w.fits(at, shape) ||
			w.states[at+o[1]].owner|w.states[at+o[2]].owner|w.states[at+o[3]].owner != 0 {
			continue
		}
		g := pieceIDOf(at, shape)
		w.put(g)
		w.trying = append(w.trying, g)
		w.search(next+1, more)
		w.trying = w.trying[:len(w.trying)-1]
		w.lift(g)
	}
}
