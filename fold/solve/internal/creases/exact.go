package creases

import (
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/geom"
)

// exacts remembers the exact values behind the fast points. They are worked out along
// the parent links, and only for close calls and finished patterns.
type exacts struct {
	points map[int32]geom.Point // by node
	turns  map[int32]geom.Point // by crease
	spins  map[int]geom.Point   // by run
}

func newExacts() exacts {
	return exacts{map[int32]geom.Point{}, map[int32]geom.Point{}, map[int]geom.Point{}}
}

func (s *Search) exactPoint(n int32) geom.Point {
	p, known := s.exacts.points[n]
	switch at := s.nodes[n]; {
	case known:
		return p
	case at.parent != none:
		p = s.exactStep(&s.creases[at.parent], s.exactTurn(at.parent))
	case at.original != none:
		p = s.symmetry.paper.Apply(s.exactPoint(at.original))
	}
	s.exacts.points[n] = p
	return p
}

// exactEnd returns where end 1 of a crease lies, before the crease has an index.
func (s *Search) exactEnd(c *crease) geom.Point { return s.exactStep(c, s.deriveTurn(c)) }

func (s *Search) exactStep(c *crease, turn geom.Point) geom.Point {
	p := s.exactPoint(c.nodes[0]).Add(geom.Times(turn, s.exactDelta(c.spoke.ray())))
	s.meter.Add(s.Cost + skeleton.Cost(p))
	return p
}

func (s *Search) exactTurn(index int32) geom.Point {
	turn, known := s.exacts.turns[index]
	if !known {
		turn = s.deriveTurn(&s.creases[index])
		s.exacts.turns[index] = turn
	}
	return turn
}

func (s *Search) deriveTurn(c *crease) geom.Point {
	if c.parent == none {
		return s.ExactLevel(s.rays[c.spoke.ray()].half)
	}
	turn := s.exactTurn(c.parent)
	from, to := &s.rays[s.creases[c.parent].spoke.ray()], &s.rays[c.spoke.ray()]
	if !c.mirrored || from.line == to.line {
		return turn
	}
	s.meter.Add(2 * skeleton.Cost(turn))
	return geom.Times(turn, geom.Times(s.exactSpin(from), geom.Conj(s.exactSpin(to))))
}

func (s *Search) exactSpin(r *ray) geom.Point {
	run := s.Halves[r.half].Run
	spin, known := s.exacts.spins[run]
	if !known {
		spin = s.ExactSpin(r.half)
		s.exacts.spins[run] = spin
	}
	return spin
}

func (g *Graph) image(joint int32) geom.Point { return g.Points[g.joints[joint].vertex] }

func (g *Graph) exactDelta(r int32) geom.Point {
	return g.image(g.rays[r^1].joint).Sub(g.image(g.rays[r].joint))
}

// facets returns the corner nodes of each facet of a finished pattern.
func (s *Search) facets() [][]int32 {
	var facets [][]int32
	seen := map[int32]bool{}
	for _, start := range s.placedCorners {
		var facet []int32
		for k := start; !seen[k]; {
			seen[k] = true
			at := &s.corners[k]
			if !at.straight {
				facet = append(facet, at.node)
			}
			// The facet is on the left of the first crease, so clockwise of it at its far end.
			along := &s.creases[at.creases[0]]
			k = along.filled[2*(1-along.end(at.node))+1]
		}
		if facet != nil {
			facets = append(facets, facet)
		}
	}
	return facets
}

// mesh returns the folding that the facets make.
func (s *Search) mesh(facets [][]int32) paper.Mesh {
	var whole paper.Builder
	for _, facet := range facets {
		source := make(geom.Ring, len(facet))
		destination := make(geom.Ring, len(facet))
		for i, n := range facet {
			source[i], destination[i] = s.exactPoint(n), s.image(s.pin(n).Place)
		}
		whole.Add(source, destination)
	}
	return whole.Mesh()
}
