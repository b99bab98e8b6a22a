package tangram

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
)

// mostEdited pieces, of mostCorners each, keep a drag quick.
const mostEdited, mostCorners = 40, 40

// layout is a design: the pieces where they lie. Its text is a JSON list of them.
type layout []polygon

func readLayout(d kind.Design) (l layout, err error) {
	var listed []points
	if err := json.Unmarshal([]byte(d), &listed); err != nil {
		return nil, errors.New("the design is not a list of pieces")
	}
	hasTooMany := func(p points) bool { return len(p) > mostCorners }
	if len(listed) == 0 || len(listed) > mostEdited || slices.ContainsFunc(listed, hasTooMany) {
		return nil, fmt.Errorf("a design may have 1 to %d pieces, of %d corners each", mostEdited, mostCorners)
	}
	for i, corners := range listed {
		piece, err := new(problem).readPolygon(corners)
		if err != nil {
			return nil, fmt.Errorf("piece %d %w", i, err)
		}
		l = append(l, piece)
	}
	return l, nil
}

func (l layout) design() kind.Design {
	var pieces []string
	for _, piece := range l {
		pieces = append(pieces, piece.String())
	}
	return kind.Design("[" + strings.Join(pieces, ",\n") + "]\n")
}

// bounds is a square around the pieces. It moves in large steps, so that the table seldom does.
func (l layout) bounds() []complex128 {
	area := 0.0
	for _, piece := range l {
		area += planar.Area(piece)
	}
	step := math.Sqrt(area) / 2
	low, high := planar.Bounds(slices.Concat(l...))
	middle := complex(rounded(real(low+high)/2, 0.5/step), rounded(imag(low+high)/2, 0.5/step))
	reach := max(real(high-middle), imag(high-middle), real(middle-low), imag(middle-low))
	half := complex(1, 1) * complex(max(math.Ceil(reach/step+0.1), 3)*step, 0)
	return []complex128{middle - half, middle + half}
}

// overlapOf returns a piece that overlaps the given one, or -1.
func (l layout) overlapOf(i int) int {
	parts := convexParts(l[i])
	for j, other := range l {
		isOver := func(part polygon) bool {
			return slices.ContainsFunc(parts, func(own polygon) bool {
				return planar.Area(planar.Intersect(own, part)) > tolerance*planar.Perimeter(own)
			})
		}
		if j != i && slices.ContainsFunc(convexParts(other), isOver) {
			return j
		}
	}
	return -1
}

// disconnected returns a piece that no chain of touching pieces joins to the first, or -1.
func (l layout) disconnected() int {
	hasCornerOn := func(p, q polygon) bool {
		return slices.ContainsFunc(regionOf(q), func(e edge) bool {
			return slices.ContainsFunc(p, func(v complex128) bool { return planar.Distance(v, e.from, e.to) <= tolerance })
		})
	}
	isJoined := make([]bool, len(l))
	isJoined[0] = true
	for todo := []int{0}; len(todo) > 0; todo = todo[1:] {
		for j, other := range l {
			if !isJoined[j] && (hasCornerOn(l[todo[0]], other) || hasCornerOn(other, l[todo[0]])) {
				isJoined[j], todo = true, append(todo, j)
			}
		}
	}
	return slices.Index(isJoined, false)
}
