package layers

import (
	"fmt"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
)

// sheet is a pattern with the facets joined that no fold parts. Each is then convex, so two
// overlap in one piece or not at all, and one variable tells their order.
type sheet struct {
	solution fold.Solution
	// joined has the facet of the sheet for each of the solution.
	joined  []int
	facets  []facet
	creases []crease
	borders []border
}

type facet struct {
	// ring is where it lies, counterclockwise.
	ring   geom.Ring
	isDown bool
	// first is its first facet in the solution, and creases are the sheet's that bound it.
	first   int
	creases []int
}

// crease joins a facet that lies face up and one that lies face down.
type crease struct {
	geom.Segment
	up, down int
	sign     Sign
}

func (c crease) other(f int) int { return c.up + c.down - f }

type border struct {
	geom.Segment
	facet int
}

func sheetOf(p Pattern) (*sheet, error) {
	hasTooMany := func(facet []int) bool { return len(facet) > maxCorners }
	if len(p.Facets) > MaxFacets || slices.ContainsFunc(p.Facets, hasTooMany) {
		return nil, fmt.Errorf("%w: it may have %d facets, of %d vertices each", ErrTooLarge, MaxFacets, maxCorners)
	}
	if err := p.ValidateAnySize(); err != nil {
		return nil, err
	}
	s, edges := &sheet{solution: p.Solution}, p.Edges()
	s.join(edges)
	for _, e := range edges {
		lying := geom.Segment{A: p.Destination[e.Ends[0]], B: p.Destination[e.Ends[1]]}
		a := s.joined[e.Beside[0]]
		if e.Beside[1] == fold.NoFacet {
			s.borders = append(s.borders, border{lying, a})
			continue
		}
		b := s.joined[e.Beside[1]]
		if s.facets[a].isDown {
			a, b = b, a
		}
		if a != b {
			s.facets[a].creases = append(s.facets[a].creases, len(s.creases))
			s.facets[b].creases = append(s.facets[b].creases, len(s.creases))
			s.creases = append(s.creases, crease{lying, a, b, p.Signs[e.Ends]})
		}
	}
	return s, nil
}

// join floods across the edges that are no folds.
func (s *sheet) join(edges []fold.Edge) {
	const unreached = -1
	isDown := s.solution.FaceDown()
	level := make([][]int, len(isDown))
	for _, e := range edges {
		if a, b := e.Beside[0], e.Beside[1]; b != fold.NoFacet && isDown[a] == isDown[b] {
			level[a], level[b] = append(level[a], b), append(level[b], a)
		}
	}
	s.joined = slices.Repeat([]int{unreached}, len(isDown))
	for first := range isDown {
		var rings []geom.Ring
		for todo := []int{first}; len(todo) > 0; todo = todo[1:] {
			if f := todo[0]; s.joined[f] == unreached {
				s.joined[f], todo = len(s.facets), append(todo, level[f]...)
				rings = append(rings, geom.Pick(s.solution.Destination, s.solution.Facets[f]))
			}
		}
		if rings != nil {
			s.facets = append(s.facets, facet{ring: geom.Hull(rings...), isDown: isDown[first], first: first})
		}
	}
}
