package paper

import "github.com/stumper/stumper/internal/geom"

// Builder puts a mesh together from facets that meet edge to edge.
type Builder struct {
	source      geom.PointSet
	facets      [][]int
	destination []geom.Point
}

// Add adds a facet, given on the flat paper and folded. A vertex keeps the
// destination that it was first given.
func (b *Builder) Add(source, destination geom.Ring) {
	facet := make([]int, len(source))
	for i, p := range source {
		var fresh bool
		facet[i], fresh = b.source.Add(p)
		if fresh {
			b.destination = append(b.destination, destination[i])
		}
	}
	b.facets = append(b.facets, facet)
}

// Mesh returns the facets added so far.
func (b *Builder) Mesh() Mesh { return Mesh{b.source.Points, b.facets, b.destination} }
