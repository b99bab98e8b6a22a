package tangram

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/text"
)

const (
	// tolerance is the distance between points that agree to 0.00001 in each coordinate.
	tolerance = 1.4143e-5

	maxPieces   = 200
	maxVertices = 2000 // of all polygons together
	// maxCoordinate keeps the error of floats far below the tolerance.
	maxCoordinate = 1e7
)

// polygon is simple, and runs counterclockwise unless it is a hole.
type polygon []complex128

func (p polygon) at(i int) complex128 { return p[(i+len(p))%len(p)] }

// angle returns the inner angle at vertex i.
func (p polygon) angle(i int) float64 {
	return math.Pi - cmplx.Phase((p.at(i+1)-p[i])/(p[i]-p.at(i-1)))
}

func (p polygon) reversed() polygon {
	p = slices.Clone(p)
	slices.Reverse(p)
	return p
}

// corners drops repeated vertices, and those along a straight edge.
func (p polygon) corners() polygon {
	p = slices.Clone(p)
	for i := 0; i < len(p) && len(p) > 2; i++ {
		if planar.Distance(p[i], p.at(i-1), p.at(i+1)) < tolerance/10 {
			p, i = slices.Delete(p, i, i+1), max(i-2, -1)
		}
	}
	return p
}

// problem is a shape and the pieces that should make it.
type problem struct {
	// rings has the outline, and then the holes.
	rings  []polygon
	pieces []polygon
}

func (p *problem) area() float64 {
	area := 0.0
	for _, ring := range p.rings {
		area += planar.Area(ring)
	}
	return area
}

// decode reads JSON, and words its errors with their line.
func decode[T any](content, want string, into *T) error {
	err := json.Unmarshal([]byte(content), into)
	lineAt := func(offset int64) int {
		return 1 + strings.Count(content[:max(min(int(offset), len(content))-1, 0)], "\n")
	}
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: expected %s, in JSON: %w", lineAt(bad.Offset), want, err)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: expected %s, found the %s at %q",
			lineAt(bad.Offset), want, text.Clip(bad.Value, 40), bad.Field)
	}
	return err
}

func read(content string) (*problem, error) {
	if strings.HasPrefix(strings.TrimSpace(content), "[") {
		return nil, errors.New("line 1: this is a solution, not a problem: " +
			"it is a list, where a problem is an object with shape, holes and pieces")
	}
	var file struct {
		Shape         [][]*float64
		Holes, Pieces [][][]*float64
	}
	if err := decode(content, "shape, holes and pieces, made of points [x, y]", &file); err != nil {
		return nil, err
	}
	if len(file.Pieces) == 0 || len(file.Pieces) > maxPieces {
		return nil, fmt.Errorf(`expected "pieces" to list 1 to %d polygons, found %d`, maxPieces, len(file.Pieces))
	}
	p, total := &problem{}, 0
	for i, points := range slices.Concat([][][]*float64{file.Shape}, file.Holes, file.Pieces) {
		total += len(points)
		if total > maxVertices {
			return nil, fmt.Errorf("a problem may have at most %d vertices", maxVertices)
		}
		ring, err := readPolygon(points)
		switch {
		case i == 0:
			p.rings, err = append(p.rings, ring), blame("the shape", err)
		case i <= len(file.Holes):
			if err == nil {
				err = p.checkHole(ring)
			}
			p.rings, err = append(p.rings, ring.reversed()), blame("hole "+strconv.Itoa(i-1), err)
		default:
			p.pieces, err = append(p.pieces, ring), blame("piece "+strconv.Itoa(len(p.pieces)), err)
		}
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func blame(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %w", what, err)
}

// readPolygon takes either direction, and a first vertex repeated at the end.
func readPolygon(points [][]*float64) (polygon, error) {
	var p polygon
	for i, xy := range points {
		if len(xy) != 2 || xy[0] == nil || xy[1] == nil || max(math.Abs(*xy[0]), math.Abs(*xy[1])) > maxCoordinate {
			return nil, fmt.Errorf("has a vertex %d that is not [x, y] with numbers within %g of zero", i, maxCoordinate)
		}
		p = append(p, complex(*xy[0], *xy[1]))
	}
	p = p.corners()
	if crossing(p, p) {
		return nil, errors.New("crosses itself")
	}
	if len(p) < 3 || math.Abs(planar.Area(p)) < tolerance*planar.Perimeter(p) {
		return nil, errors.New("is not a polygon: it needs three or more corners around some area")
	}
	if planar.Area(p) < 0 {
		p = p.reversed()
	}
	return p, nil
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

func (p *problem) checkHole(hole polygon) error {
	inside := func(ring, other polygon) bool {
		edge := ring[1] - ring[0]
		return planar.Contains(other, ring[0]+edge/2+planar.Scale(edge*1i, tolerance/planar.Abs(edge)))
	}
	if crossing(hole, p.rings[0]) || !inside(hole, p.rings[0]) {
		return errors.New("is not inside the shape")
	}
	for i, other := range p.rings[1:] {
		if crossing(hole, other) || inside(hole, other) || inside(other.reversed(), hole) {
			return fmt.Errorf("overlaps hole %d", i)
		}
	}
	return nil
}

func number(x float64) string { return strconv.FormatFloat(x+0, 'f', -1, 64) }

func point(p complex128) string { return "[" + number(real(p)) + ", " + number(imag(p)) + "]" }

func (p polygon) String() string {
	points := make([]string, len(p))
	for i, v := range p {
		points[i] = point(v)
	}
	return "[" + strings.Join(points, ", ") + "]"
}

func (p *problem) String() string {
	list := func(polygons []polygon) string {
		if len(polygons) == 0 {
			return "[]"
		}
		var lines []string
		for _, one := range polygons {
			lines = append(lines, one.String())
		}
		return "[\n    " + strings.Join(lines, ",\n    ") + "\n  ]"
	}
	return fmt.Sprintf("{\n  \"shape\": %s,\n  \"holes\": %s,\n  \"pieces\": %s\n}\n",
		p.rings[0], list(p.rings[1:]), list(p.pieces))
}

// signature is the same for congruent polygons: the least way to list their edges and angles.
func (p polygon) signature() string {
	if planar.Area(p) < 0 {
		p = p.reversed()
	}
	var texts []string
	for _, q := range []polygon{p, placement{flip: true}.apply(p)} {
		parts := make([]string, len(q))
		for i := range q {
			parts[i] = fmt.Sprintf("%.5f %.5f;", q.angle(i)+1e-7, planar.Abs(q.at(i+1)-q[i])+1e-7)
		}
		least := slices.Min(parts)
		for i := range q {
			if parts[i] == least {
				texts = append(texts, strings.Join(slices.Concat(parts[i:], parts[:i]), ""))
			}
		}
	}
	return slices.Min(texts)
}

// Fingerprint places the holes by the distances of their corners from the outline's middle.
func (p *problem) Fingerprint() string {
	middle := p.rings[0].middle()
	var parts []string
	for _, piece := range p.pieces {
		parts = append(parts, piece.signature())
	}
	for _, v := range slices.Concat(p.rings[1:]...) {
		parts = append(parts, fmt.Sprintf("%.5f", planar.Abs(v-middle)+1e-7))
	}
	slices.Sort(parts)
	return p.rings[0].signature() + strings.Join(parts, "|")
}
