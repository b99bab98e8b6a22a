package tangram

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/planar"
)

const (
	// An allowance is for each coordinate. Floats can tell the least, and the most blurs a unit piece.
	leastAllowance, defaultAllowance, mostAllowance = 1e-7, 1e-5, 0.1
	// tolerance is the distance between points that agree to the default allowance.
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
	// rings has the outline, those of moreParts, and then the holes.
	rings     []polygon
	moreParts int
	pieces    []polygon
	// perCoordinate is the allowance, or zero for the default.
	perCoordinate float64
	notes         []string
}

func (p *problem) area() float64 {
	area := 0.0
	for _, ring := range p.rings {
		area += planar.Area(ring)
	}
	return area
}

// allowance returns how far each coordinate of a piece may be from its place.
func (p *problem) allowance() float64 { return cmp.Or(p.perCoordinate, defaultAllowance) }

// zoom is the scale at which the problem's allowance is the default one, for which the geometry is written.
func (p *problem) zoom() float64 { return defaultAllowance / p.allowance() }

func (p polygon) scaled(by float64) polygon { return p.moved(complex(by, 0), 0) }

func allScaled(polygons []polygon, by float64) []polygon {
	scaled := make([]polygon, len(polygons))
	for i, one := range polygons {
		scaled[i] = one.scaled(by)
	}
	return scaled
}

// scaled returns a copy with the default allowance.
func (p *problem) scaled(by float64) *problem {
	return &problem{rings: allScaled(p.rings, by), moreParts: p.moreParts, pieces: allScaled(p.pieces, by)}
}

// Notes tells of what was passed over in the file.
func (p *problem) Notes() []string { return p.notes }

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
	shape := p.rings[0].String()
	if p.moreParts > 0 {
		shape = list(p.rings[:1+p.moreParts])
	}
	return fmt.Sprintf("{\n  \"shape\": %s,\n  \"holes\": %s,\n  \"pieces\": %s\n}\n",
		shape, list(p.rings[1+p.moreParts:]), list(p.pieces))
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

// Fingerprint places other parts and the holes by the distances of their corners from the outline's middle.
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
