package fold

import (
	"strconv"

	"github.com/stumper/stumper/fold/internal/paper"
)

// SizeLimit is the size of the largest valid solution.
const SizeLimit = paper.SizeLimit

// Solution says how the unit square is folded.
type Solution struct {
	// Source holds the place of each vertex on the flat paper.
	Source []Point
	// Facets lists the vertices of each facet, in either direction.
	Facets [][]int
	// Destination holds the place of each vertex after folding.
	Destination []Point
}

// Size returns the number of characters of String that are not white space.
func (s Solution) Size() int { return paper.Mesh(s).Size() }

// String writes the solution in the contest's format.
func (s Solution) String() string {
	buf := appendPoints(appendCount(nil, len(s.Source)), s.Source)
	buf = appendCount(buf, len(s.Facets))
	for _, facet := range s.Facets {
		buf = strconv.AppendInt(buf, int64(len(facet)), 10)
		for _, v := range facet {
			buf = strconv.AppendInt(append(buf, ' '), int64(v), 10)
		}
		buf = append(buf, '\n')
	}
	return string(appendPoints(buf, s.Destination))
}

// Shrink returns the same folding, normalized and as short as it can write it. The
// solution must be valid but for its size.
func (s Solution) Shrink() Solution { return Solution(paper.Mesh(s).Shrink()) }
