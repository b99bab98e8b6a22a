package tangram

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

// points is a polygon as JSON has it. A null is no zero.
type points [][]*float64

// decode reads JSON, and words its errors with their line.
func decode[T any](content, want string, into *T) error {
	err := json.Unmarshal([]byte(content), into)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: expected %s, in JSON: %w", text.LineAt(content, bad.Offset), want, err)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: expected %s, found the %s at %q",
			text.LineAt(content, bad.Offset), want, text.Clip(bad.Value, 40), bad.Field)
	}
	return err
}

// polygonsOf returns the outlines, the holes and the pieces of a file. Its shape is one polygon, or a list of them.
func polygonsOf(content string) (outlines, holes, pieces []points, err error) {
	const want = "shape, holes and pieces, made of points [x, y]"
	var inParts struct{ Shape, Holes, Pieces []points }
	if decode(content, want, &inParts) == nil && len(inParts.Shape) > 0 {
		return inParts.Shape, inParts.Holes, inParts.Pieces, nil
	}
	var whole struct {
		Shape         points
		Holes, Pieces []points
	}
	err = decode(content, want, &whole)
	return []points{whole.Shape}, whole.Holes, whole.Pieces, err
}

// read takes the tolerance of each coordinate.
func read(content string, perCoordinate float64) (*problem, error) {
	if strings.HasPrefix(strings.TrimSpace(content), "[") {
		return nil, errors.New("line 1: this is a solution, not a problem: " +
			"it is a list, where a problem is an object with shape, holes and pieces")
	}
	outlines, holes, pieces, err := polygonsOf(content)
	if err != nil {
		return nil, err
	}
	p := &problem{perCoordinate: perCoordinate, moreParts: len(outlines) - 1}
	if p.notes, err = unknownProblemFields(content); err != nil {
		return nil, err
	}
	switch {
	case len(pieces) == 0 || len(pieces) > maxPieces:
		return nil, fmt.Errorf(`expected "pieces" to list 1 to %d polygons, found %d`, maxPieces, len(pieces))
	case len(slices.Concat(slices.Concat(outlines, holes, pieces)...)) > maxVertices:
		return nil, fmt.Errorf("a problem may have at most %d vertices", maxVertices)
	}
	for r, listed := range slices.Concat(outlines, holes) {
		ring, err := p.readPolygon(listed)
		if err != nil {
			return nil, fmt.Errorf("%s %w", p.ringName(r), err)
		}
		if r >= len(outlines) {
			ring = ring.reversed()
		}
		p.rings = append(p.rings, ring)
	}
	for i, listed := range pieces {
		piece, err := p.readPolygon(listed)
		if err != nil {
			return nil, fmt.Errorf("piece %d %w", i, err)
		}
		p.pieces = append(p.pieces, piece)
	}
	return p, p.scaled(p.zoom()).checkRings()
}

func (p *problem) ringName(r int) string {
	switch {
	case r > p.moreParts:
		return fmt.Sprint("hole ", r-p.moreParts-1)
	case p.moreParts > 0:
		return fmt.Sprintf("part %d of the shape", r)
	}
	return "the shape"
}

const roundingAdvice = "if that comes of rounding, raise {tolerance}"

// readPolygon takes either direction, and a first vertex repeated at the end.
func (p *problem) readPolygon(listed points) (polygon, error) {
	var ring polygon
	for i, xy := range listed {
		if len(xy) != 2 || xy[0] == nil || xy[1] == nil || max(math.Abs(*xy[0]), math.Abs(*xy[1])) > maxCoordinate {
			return nil, fmt.Errorf("has a vertex %d that is not [x, y] with numbers within %g of zero", i, maxCoordinate)
		}
		ring = append(ring, complex(*xy[0], *xy[1]))
	}
	ring = ring.corners()
	if zoomed := ring.scaled(p.zoom()); crossing(zoomed, zoomed) {
		return nil, setting.Errorf("crosses itself: list parts that only touch as polygons of their own or, " +
			roundingAdvice)
	}
	if len(ring) < 3 || math.Abs(planar.Area(ring)) < tolerance*planar.Perimeter(ring) {
		return nil, errors.New("is not a polygon: it needs three or more corners around some area")
	}
	if planar.Area(ring) < 0 {
		ring = ring.reversed()
	}
	return ring, nil
}

func crossing(p, q polygon) bool {
	for i, a := range p {
		for j, c := range q {
			if planar.Crosses(a, p.at(i+1), c, q.at(j+1), tolerance) {
				return true
			}
		}
	}
	return false
}

// checkRings makes sure that the parts less the holes cover each place once or not at all. They may touch.
func (p *problem) checkRings() error {
	for r, ring := range slices.Backward(p.rings) {
		if len(p.rings) == 1 {
			break
		}
		crosses := func(other polygon) bool { return crossing(ring, other) }
		least, most := p.layersWithin(ring)
		switch isHole := r > p.moreParts; {
		case isHole && (least < 0 || slices.ContainsFunc(p.rings[:r], crosses)):
			return setting.Errorf("%s is not inside the shape, or overlaps another hole; "+roundingAdvice, p.ringName(r))
		case !isHole && (most > 1 || slices.ContainsFunc(p.rings[:r], crosses)):
			return setting.Errorf("%s overlaps another part; "+roundingAdvice, p.ringName(r))
		}
	}
	return nil
}

// layersWithin counts the parts less the holes just inside each edge of a ring.
func (p *problem) layersWithin(ring polygon) (least, most int) {
	inwards := complex(0, math.Copysign(slack, planar.Area(ring)))
	for i := range ring {
		side := ring.side(i)
		probe, layers := (side.from+side.to)/2+inwards*unit(side.heading), 0
		for r, other := range p.rings {
			switch {
			case !planar.Contains(other, probe):
			case r > p.moreParts:
				layers--
			default:
				layers++
			}
		}
		least, most = min(least, layers), max(most, layers)
	}
	return least, most
}
