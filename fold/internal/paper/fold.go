package paper

import (
	"slices"

	"github.com/stumper/stumper/internal/geom"
)

// AllLayers as the Flap of a Fold moves everything on the left of its line.
const AllLayers = -1

// Fold reflects paper from the left of the line AB to its right.
type Fold struct {
	A, B geom.Point
	// Flap is AllLayers, or a vertex on the left: then only the connected piece
	// of paper around that vertex moves.
	Flap int
}

// Fold returns the mesh after the fold, and false if the fold would make no
// crease. The facets must be convex, and stay so. Vertices keep their numbers,
// and those that the fold adds come last. So do the facets that move, in reverse
// order: if facets are listed from the bottom layer up, the flap lands on top.
//
// It finds the side of each vertex, joins the flap by union-find, and splits each facet that the line
// crosses, in time about linear in the mesh.
func (m Mesh) Fold(f Fold) (Mesh, bool) {
	side := m.sides(f)
	if !slices.Contains(side, moves) || !slices.Contains(side, stays) {
		return m, false
	}
	out := Mesh{
		Source:      append(make([]geom.Point, 0, len(m.Source)+8), m.Source...),
		Destination: append(make([]geom.Point, 0, len(m.Source)+8), m.Destination...),
		Facets:      make([][]int, 0, len(m.Facets)+8),
	}
	cuts := map[Edge]int{}
	along := f.B.Sub(f.A)
	cut := func(a, b int) int {
		v, made := cuts[edgeOf(a, b)]
		if !made {
			p, step := m.Destination[a], m.Destination[b].Sub(m.Destination[a])
			t := geom.Cross(along, f.A.Sub(p)).Div(geom.Cross(along, step))
			v = len(out.Source)
			cuts[edgeOf(a, b)] = v
			out.Source = append(out.Source, geom.Lerp(m.Source[a], m.Source[b], t))
			out.Destination = append(out.Destination, p.Add(step.Scale(t)))
		}
		return v
	}
	var flap [][]int
	for _, facet := range m.Facets {
		kept, moved := split(facet, side, cut)
		if kept != nil {
			out.Facets = append(out.Facets, kept)
		}
		if moved != nil {
			flap = append(flap, moved)
		}
	}
	slices.Reverse(flap)
	out.Facets = append(out.Facets, flap...)
	mirror := geom.Reflection(f.A, f.B)
	for v, s := range side {
		if s == moves {
			out.Destination[v] = mirror.Apply(m.Destination[v])
		}
	}
	return out, true
}

// role is what a fold does to a vertex.
type role int8

const (
	stays role = iota - 1
	onLine
	moves
)

func (m Mesh) sides(f Fold) []role {
	side := make([]role, len(m.Destination))
	for v, p := range m.Destination {
		side[v] = role(geom.Orient(f.A, f.B, p))
	}
	if f.Flap == AllLayers {
		return side
	}
	// The moving part of a convex facet is connected, so a facet joins all of
	// its moving vertices.
	flaps := newPartition(len(side))
	for _, facet := range m.Facets {
		first := -1
		for _, v := range facet {
			if side[v] == moves {
				if first < 0 {
					first = v
				}
				flaps.join(first, v)
			}
		}
	}
	for v := range side {
		if side[v] == moves && flaps.find(v) != flaps.find(f.Flap) {
			side[v] = stays
		}
	}
	return side
}

// split returns the part of a facet that stays and the part that moves. One may be nil.
func split(facet []int, side []role, cut func(a, b int) int) (kept, moved []int) {
	has := func(r role) bool { return slices.ContainsFunc(facet, func(v int) bool { return side[v] == r }) }
	switch {
	case !has(moves):
		return facet, nil
	case !has(stays):
		return nil, facet
	}
	moved, kept = make([]int, 0, len(facet)+1), make([]int, 0, len(facet)+1)
	for a, b := range geom.Sides(facet) {
		if side[a] != stays {
			moved = append(moved, a)
		}
		if side[a] != moves {
			kept = append(kept, a)
		}
		if side[a]*side[b] < 0 {
			v := cut(a, b)
			moved, kept = append(moved, v), append(kept, v)
		}
	}
	return kept, moved
}

// partition is a union-find structure.
type partition []int

func newPartition(n int) partition {
	p := make(partition, n)
	for i := range p {
		p[i] = i
	}
	return p
}

func (p partition) find(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

func (p partition) join(i, j int) { p[p.find(j)] = p.find(i) }
