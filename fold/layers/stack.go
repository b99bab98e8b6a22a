package layers

import (
	"fmt"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// stack is what the rules need to know of a folded sheet. Its edges cut the plane into
// cells, and everything follows from which facets cover each cell.
type stack struct {
	*sheet
	plane *geom.Arrangement
	// cells has the cycle of halves around each, cellOf the cell on the left of each half,
	// and covers the facets over each.
	cells  [][]int
	cellOf []int
	covers []set
	// overlaps is by facet, and so is deepest: its cells among those that no neighbour outdoes.
	overlaps, deepest []set
	// By crease: the facets that it runs through, and the creases that lie along it on its side.
	pierced, alongside []set
}

// stretch is what lies along an edge of the plane.
type stretch struct{ creases, bounded []int }

// crossingWork is for finding a crossing, and for the cell that it adds.
const crossingWork budget.Work = 3000

func stackOf(s *sheet, meter *budget.Meter) (*stack, error) {
	var strokes []geom.Stroke
	for _, c := range s.creases {
		strokes = append(strokes, geom.Stroke{A: c.A, B: c.B})
	}
	for _, b := range s.borders {
		strokes = append(strokes, geom.Stroke{A: b.A, B: b.B})
	}
	crossings := 0
	t := &stack{sheet: s, plane: geom.Arrange(strokes, func(geom.Point) bool {
		crossings++
		return crossings <= maxCrossings && meter.Spend(crossingWork)
	})}
	switch {
	case crossings > maxCrossings:
		return nil, fmt.Errorf("%w: its edges may cross in %d places once folded", ErrTooLarge, maxCrossings)
	case t.plane == nil:
		return nil, ErrUnfinished
	}
	stretches := t.stretches()
	t.cover(stretches)
	t.findOverlaps()
	t.findContacts(stretches)
	pairs := 0
	for _, others := range t.overlaps {
		pairs += others.size()
	}
	if pairs/2 > maxPairs {
		return nil, fmt.Errorf("%w: %d pairs of its facets may overlap", ErrTooLarge, maxPairs)
	}
	return t, nil
}

func (t *stack) stretches() []stretch {
	var vertices geom.PointSet
	for _, p := range t.plane.Points {
		vertices.Add(p)
	}
	stretches := make([]stretch, len(t.plane.Halves)/2)
	for i, c := range t.creases {
		for _, edge := range t.edgesAlong(c.Segment, &vertices) {
			at := &stretches[edge]
			at.creases = append(at.creases, i)
			at.bounded = append(at.bounded, c.up, c.down)
		}
	}
	for _, b := range t.borders {
		for _, edge := range t.edgesAlong(b.Segment, &vertices) {
			stretches[edge].bounded = append(stretches[edge].bounded, b.facet)
		}
	}
	return stretches
}

// edgesAlong relies on the even halves of a run being in a row, from its least point.
func (t *stack) edgesAlong(s geom.Segment, vertices *geom.PointSet) []int {
	if geom.Compare(s.A, s.B) > 0 {
		s.A, s.B = s.B, s.A
	}
	from, _ := vertices.Add(s.A)
	to, _ := vertices.Add(s.B)
	leadsOn := func(h int) bool { return h%2 == 0 && geom.Orient(s.A, s.B, t.plane.Points[t.plane.To(h)]) == 0 }
	h := t.plane.Around[from][slices.IndexFunc(t.plane.Around[from], leadsOn)]
	edges := []int{h / 2}
	for ; t.plane.To(h) != to; h += 2 {
		edges = append(edges, h/2+1)
	}
	return edges
}

// cover floods the cells from the outside. Crossing an edge enters or leaves the facets that it bounds.
func (t *stack) cover(stretches []stretch) {
	t.cells = t.plane.Faces(func(geom.Winding) bool { return true })
	t.cellOf = make([]int, len(t.plane.Halves))
	for cell, halves := range t.cells {
		for _, h := range halves {
			t.cellOf[h] = cell
		}
	}
	// The outside lies left of the last half at the least vertex.
	least := slices.IndexFunc(t.plane.Points, slices.MinFunc(t.plane.Points, geom.Compare).Equal)
	around := t.plane.Around[least]
	outside := t.cellOf[around[len(around)-1]]
	t.covers = newSets(len(t.cells), len(t.facets))
	isKnown := make([]bool, len(t.cells))
	isKnown[outside] = true
	for todo := []int{outside}; len(todo) > 0; todo = todo[1:] {
		for _, h := range t.cells[todo[0]] {
			next := t.cellOf[h^1]
			if isKnown[next] {
				continue
			}
			isKnown[next], todo = true, append(todo, next)
			copy(t.covers[next], t.covers[todo[0]])
			for _, f := range stretches[h/2].bounded {
				t.covers[next].flip(f)
			}
		}
	}
}

// findOverlaps looks only at the deepest cells, as the facets of any other share one of those too.
func (t *stack) findOverlaps() {
	var deepest []set
	for cell, halves := range t.cells {
		isOutdone := func(h int) bool { return t.covers[cell].within(t.covers[t.cellOf[h^1]]) }
		if !slices.ContainsFunc(halves, isOutdone) {
			deepest = append(deepest, t.covers[cell])
		}
	}
	t.overlaps = newSets(len(t.facets), len(t.facets))
	t.deepest = newSets(len(t.facets), len(deepest))
	for cell, cover := range deepest {
		for f := range cover.all {
			t.deepest[f].add(cell)
			t.overlaps[f].addAll(cover)
		}
	}
	for f, others := range t.overlaps {
		others.drop(f)
	}
}

func (t *stack) findContacts(stretches []stretch) {
	t.pierced = newSets(len(t.creases), len(t.facets))
	t.alongside = newSets(len(t.creases), len(t.creases))
	across := newSet(len(t.facets))
	onLeft, onRight := newSet(len(t.creases)), newSet(len(t.creases))
	for edge, at := range stretches {
		left, right := t.covers[t.cellOf[2*edge]], t.covers[t.cellOf[2*edge+1]]
		across.intersect(left, right)
		sideOf := func(crease int) set {
			if left.has(t.creases[crease].up) {
				return onLeft
			}
			return onRight
		}
		clear(onLeft)
		clear(onRight)
		for _, c := range at.creases {
			sideOf(c).add(c)
		}
		for _, c := range at.creases {
			t.pierced[c].addAll(across)
			t.alongside[c].addAll(sideOf(c))
			t.alongside[c].drop(c)
		}
	}
}

// shareArea reports whether three facets do.
func (t *stack) shareArea(a, b, c int) bool {
	ofB, ofC := t.deepest[b], t.deepest[c]
	for i, word := range t.deepest[a] {
		if word&ofB[i]&ofC[i] != 0 {
			return true
		}
	}
	return false
}
