package fold

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/text"
)

// Validate returns nil if the problem keeps the rules and limits that ReadProblem holds a
// file to. Otherwise its error names one that is broken, and the ring, numbered from 1.
func (p Problem) Validate() error {
	vertices := 0
	for _, ring := range p.Silhouette {
		vertices += len(ring)
	}
	switch {
	case len(p.Silhouette) == 0:
		return errors.New("the silhouette has no ring")
	case vertices > maxVertices:
		return errTooManyVertices
	case len(p.Skeleton) > maxSegments:
		return errTooManySegments
	}
	for r, ring := range p.Silhouette {
		if err := checkPolygon(r, ring); err != nil {
			return err
		}
	}
	_, err := checkRings(p.Silhouette)
	return err
}

var (
	errTooManyVertices = fmt.Errorf("a silhouette may have at most %d vertices", maxVertices)
	errTooManySegments = fmt.Errorf("a skeleton may have at most %d segments", maxSegments)
)

func checkPolygon(r int, ring Ring) error {
	for a, b := range geom.Sides(ring) {
		if len(ring) > 1 && a.Equal(b) {
			return fmt.Errorf("ring %d has the vertex %s twice in a row", r+1, text.Clip(a.String(), 40))
		}
	}
	if len(ring) < 3 || geom.Direction(ring) == 0 {
		return fmt.Errorf("ring %d is not a polygon: it needs three or more corners around some area", r+1)
	}
	return nil
}

// checkRings makes sure that the rings cover each place once or not at all. With an error
// comes the index of the ring to blame.
func checkRings(rings []Ring) (int, error) {
	var strokes []geom.Stroke
	for _, ring := range rings {
		strokes = geom.Outline(strokes, ring, geom.Winding{1})
	}
	var crossing Point
	a := geom.Arrange(strokes, func(at Point) bool {
		crossing = at
		return false
	})
	if a == nil {
		r := ringThrough(rings, crossing, 0)
		return r, fmt.Errorf("ring %d crosses itself or another ring at %s", r+1, text.Clip(crossing.String(), 40))
	}
	covered := false
	for _, half := range a.Halves {
		switch depth := half.Left[0]; {
		case depth < 0:
			r := ringThrough(rings, a.Points[half.From], -1)
			return r, fmt.Errorf("ring %d runs clockwise, which marks a hole, but no outline is around it: "+
				"write an outline counterclockwise", r+1)
		case depth > 1:
			r := ringThrough(rings, a.Points[half.From], 1)
			return r, fmt.Errorf("ring %d runs counterclockwise and overlaps another outline: write a hole clockwise", r+1)
		case depth == 1:
			covered = true
		}
	}
	if !covered {
		return 0, errors.New("the holes leave nothing of the silhouette")
	}
	return 0, nil
}

// ringThrough returns the first ring that passes p and runs in the direction, or in any for 0.
func ringThrough(rings []Ring, p Point, direction int) int {
	return max(0, slices.IndexFunc(rings, func(ring Ring) bool {
		for a, b := range geom.Sides(ring) {
			if a.Equal(p) || geom.Between(a, p, b) {
				return direction == 0 || geom.Direction(ring) == direction
			}
		}
		return false
	}))
}
