// Package paper folds a square of paper, and tidies the result.
package paper

import (
	"slices"
	"strconv"

	"github.com/stumper/stumper/internal/geom"
)

// SizeLimit is the size of the largest valid solution.
const SizeLimit = 5000

// Mesh is folded paper. It has the fields of fold.Solution and converts to it.
// Its methods take it to be valid but for its size, and never change it.
type Mesh struct {
	Source      []geom.Point
	Facets      [][]int
	Destination []geom.Point
}

// Square returns the flat unit square.
func Square() Mesh {
	corners := geom.Rectangle(geom.Pt(1, 1))
	return Mesh{corners, [][]int{{0, 1, 2, 3}}, corners}
}

// Clone returns a copy that shares no memory with the mesh.
func (m Mesh) Clone() Mesh {
	vertices, facets := slices.Concat(m.Facets...), make([][]int, len(m.Facets))
	for f, facet := range m.Facets {
		n := len(facet)
		facets[f], vertices = vertices[:n:n], vertices[n:]
	}
	return Mesh{slices.Clone(m.Source), facets, slices.Clone(m.Destination)}
}

// Moved returns the mesh after a rigid motion of the folded shape.
func (m Mesh) Moved(by geom.Isometry) Mesh {
	m.Destination = by.ApplyAll(m.Destination)
	return m
}

// Mirrored reports whether the facet lies face down.
func (m Mesh) Mirrored(facet []int) bool {
	return geom.Direction(geom.Pick(m.Source, facet)) != geom.Direction(geom.Pick(m.Destination, facet))
}

// Size counts the characters of the mesh's text, white space aside.
func (m Mesh) Size() int {
	size := digits(len(m.Source)) + digits(len(m.Facets)) + textLen(m.Source) + textLen(m.Destination)
	for _, facet := range m.Facets {
		size += digits(len(facet))
		for _, v := range facet {
			size += digits(v)
		}
	}
	return size
}

func digits(n int) int {
	var buf [20]byte
	return len(strconv.AppendInt(buf[:0], int64(n), 10))
}

func textLen(points []geom.Point) int {
	size := 0
	for _, p := range points {
		size += geom.TextLen(p)
	}
	return size
}

// Strokes appends the folded facets' edges, so that region 0 counts layers of paper.
func (m Mesh) Strokes(strokes []geom.Stroke) []geom.Stroke {
	for _, facet := range m.Facets {
		ring := geom.Pick(m.Destination, facet)
		strokes = geom.Outline(strokes, ring, geom.Winding{int32(geom.Direction(ring))})
	}
	return strokes
}

// Counterclockwise returns the facets, each running counterclockwise on the flat paper.
func (m Mesh) Counterclockwise() [][]int {
	facets := slices.Clone(m.Facets)
	for i, facet := range facets {
		if geom.Direction(geom.Pick(m.Source, facet)) < 0 {
			facets[i] = slices.Clone(facet)
			slices.Reverse(facets[i])
		}
	}
	return facets
}

// Edge joins two vertices, the lower index first.
type Edge [2]int

// edgeOf returns the edge between vertices a and b.
func edgeOf(a, b int) Edge { return Edge{min(a, b), max(a, b)} }

// Edges returns each edge once, in order of appearance, and the facets beside
// it. The second facet is -1 on the border of the paper.
func (m Mesh) Edges() (edges []Edge, beside [][2]int) {
	index := make(map[Edge]int, 2*len(m.Source))
	for f, facet := range m.Facets {
		for a, b := range geom.Sides(facet) {
			edge := edgeOf(a, b)
			if i, seen := index[edge]; seen {
				beside[i][1] = f
			} else {
				index[edge] = len(edges)
				edges, beside = append(edges, edge), append(beside, [2]int{f, -1})
			}
		}
	}
	return edges, beside
}

// Outline returns the silhouette and the skeleton, sorted by their coordinates.
func (m Mesh) Outline() ([]geom.Ring, []geom.Segment) {
	a := geom.Arrange(m.Strokes(nil), nil)
	silhouette := a.Rings(geom.First)
	slices.SortFunc(a.Runs, geom.CompareSegments)
	return silhouette, a.Runs
}
