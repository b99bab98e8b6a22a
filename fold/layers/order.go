package layers

import (
	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
)

// Order is one way to stack a pattern's facets. Its zero value has none.
type Order struct {
	stack *stack
	below []set
}

// Pairs lists the facets of the solution that overlap, each as the upper and the lower. Two
// that are not convex may be listed though only their hulls do.
func (o Order) Pairs() (pairs [][2]int) {
	if o.stack == nil {
		return nil
	}
	s := o.stack.solution
	isNormalized := len(o.stack.facets) == len(s.Facets)
	hulls := make([]geom.Ring, len(s.Facets))
	for f, facet := range s.Facets {
		hulls[f] = geom.Hull(geom.Pick(s.Destination, facet))
	}
	for a, upper := range o.stack.joined {
		for b, lower := range o.stack.joined {
			if o.below[upper].has(lower) && (isNormalized || geom.InteriorsMeet(hulls[a], hulls[b])) {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	return pairs
}

// Signs returns one for each of a solution's Edges. Without an order, every crease is Unknown.
func (o Order) Signs(s fold.Solution) (signs []Sign) {
	isDown := s.FaceDown()
	for _, e := range s.Edges() {
		a, b := e.Beside[0], e.Beside[1]
		switch {
		case b == fold.NoFacet:
			signs = append(signs, Border)
		case isDown[a] == isDown[b]:
			signs = append(signs, Flat)
		case o.stack == nil || len(o.stack.joined) != len(s.Facets):
			signs = append(signs, Unknown)
		case o.below[o.stack.joined[a]].has(o.stack.joined[b]) == isDown[a]:
			signs = append(signs, Valley)
		default:
			signs = append(signs, Mountain)
		}
	}
	return signs
}

// View is what shows of the folded paper from one side, in the solution's own coordinates.
type View struct {
	// Front and Back are the places where that side of the paper shows. None overlaps another.
	Front, Back []fold.Ring
	Edges       []fold.Segment
}

// View returns what shows from above, or from below.
func (o Order) View(fromBelow bool) (look View) {
	t := o.stack
	if t == nil {
		return look
	}
	nearest := make([]int, len(t.cells))
	for cell, halves := range t.cells {
		nearest[cell] = fold.NoFacet
		for f := range t.covers[cell].all {
			if nearest[cell] == fold.NoFacet || o.below[f].has(nearest[cell]) != fromBelow {
				nearest[cell] = f
			}
		}
		var ring fold.Ring
		for _, h := range halves {
			ring = append(ring, t.plane.Points[t.plane.Halves[h].From])
		}
		switch {
		case nearest[cell] == fold.NoFacet:
		case t.facets[nearest[cell]].isDown == fromBelow:
			look.Front = append(look.Front, ring)
		default:
			look.Back = append(look.Back, ring)
		}
	}
	for h := 0; h < len(t.cellOf); h += 2 {
		if nearest[t.cellOf[h]] != nearest[t.cellOf[h^1]] {
			from, to := t.plane.Halves[h].From, t.plane.To(h)
			look.Edges = append(look.Edges, fold.Segment{A: t.plane.Points[from], B: t.plane.Points[to]})
		}
	}
	return look
}
