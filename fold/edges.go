package fold

import "github.com/stumper/stumper/fold/internal/paper"

// Edge is an edge of a solution's facets.
type Edge struct {
	// Ends are its vertices, the lower number first.
	Ends [2]int
	// Beside are the facets on its two sides, the lower number first. On the border of
	// the paper, the second is NoFacet.
	Beside [2]int
}

// NoFacet is what lies beyond the border of the paper.
const NoFacet = -1

// Edges returns each edge once, in the order in which the facets name them.
func (s Solution) Edges() []Edge {
	ends, beside := paper.Mesh(s).Edges()
	edges := make([]Edge, len(ends))
	for i := range edges {
		edges[i] = Edge{Ends: ends[i], Beside: beside[i]}
	}
	return edges
}

// FaceDown tells, for each facet of a valid solution, whether it lies mirrored.
func (s Solution) FaceDown() []bool {
	down := make([]bool, len(s.Facets))
	for f, facet := range s.Facets {
		down[f] = paper.Mesh(s).Mirrored(facet)
	}
	return down
}

// Outline returns the silhouette and the skeleton of a solution that is valid but for its
// size. Unlike Compile it checks nothing, and an edge that is no fold shows in the skeleton.
func (s Solution) Outline() Problem {
	silhouette, skeleton := paper.Mesh(s).Outline()
	return Problem{silhouette, skeleton}
}
