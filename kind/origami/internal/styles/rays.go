package styles

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// close adds the ray that lets an inner vertex fold flat.
func (p *pattern) close(at geom.Point) bool {
	direction, ok := closing(p.directionsAt(at))
	return ok && p.trace(at, direction)
}

// trace runs a ray to the border.
func (p *pattern) trace(from, direction geom.Point) bool {
	for range maxBends {
		to, ok := p.hit(from, direction)
		if !ok || !p.addVertex(to) {
			return false
		}
		p.creases = append(p.creases, newCrease(from, to))
		if onBorder(to) {
			return true
		}
		direction, ok = closing(p.directionsAt(to))
		if !ok {
			return false
		}
		from = to
	}
	return false
}

// hit returns where a ray first meets a crease or the border. It fails if the ray
// starts along one, or leaves the paper.
func (p *pattern) hit(from, direction geom.Point) (geom.Point, bool) {
	start, d := geom.Complex(from), geom.Complex(direction)
	d = planar.Scale(d, 1/planar.Abs(d))
	first, nearest := -1, math.Inf(1)
	for i, c := range p.creases {
		sideA, sideB := planar.Cross(d, c.a-start), planar.Cross(d, c.b-start)
		alongA, alongB := planar.Dot(d, c.a-start), planar.Dot(d, c.b-start)
		if math.Abs(sideA) < touch && math.Abs(sideB) < touch {
			if min(alongA, alongB) < touch && max(alongA, alongB) > touch {
				return from, false
			}
		} else if min(sideA, sideB) < touch && max(sideA, sideB) > -touch {
			if t := alongA + (alongB-alongA)*sideA/(sideA-sideB); touch < t && t < nearest {
				first, nearest = i, t
			}
		}
	}
	if first < 0 {
		return from, false
	}
	return geom.Meet(from, from.Add(direction), p.creases[first].A, p.creases[first].B), true
}

func (p *pattern) directionsAt(at geom.Point) []geom.Point {
	var directions []geom.Point
	z := geom.Complex(at)
	for _, c := range p.creases[4:] {
		if math.Abs(planar.Cross(c.b-c.a, z-c.a)) < touch && planar.Distance(z, c.a, c.b) < touch {
			for _, end := range []geom.Point{c.A, c.B} {
				if !end.Equal(at) {
					directions = append(directions, end.Sub(at))
				}
			}
		}
	}
	return directions
}

// closing returns the ray that makes an odd number of them fold flat. By Kawasaki's
// theorem, every second angle must then add up to a half turn. That fixes the ray's
// direction for each gap that it might lie in, and it is rational: a product of the others.
func closing(rays []geom.Point) (geom.Point, bool) {
	n := len(rays)
	if n%2 == 0 {
		return geom.Point{}, false
	}
	phase := func(p geom.Point) float64 { return cmplx.Phase(geom.Complex(p)) }
	slices.SortFunc(rays, func(a, b geom.Point) int { return int(math.Copysign(1, phase(a)-phase(b))) })
	angles := make([]float64, 2*n)
	for i, ray := range rays {
		angles[i], angles[n+i] = phase(ray), phase(ray)+2*math.Pi
	}
	for gap := range n { // the new ray follows ray gap+n-1 and precedes ray gap+n
		angle, product := angles[gap+n-1]+math.Pi, rays[(gap+n-1)%n]
		for i := gap; i < gap+n-1; i += 2 {
			angle -= angles[i+1] - angles[i]
		}
		if angles[gap+n-1]+touch < angle && angle < angles[gap+n]-touch {
			for i := gap; i < gap+n-1; i += 2 {
				product = geom.Over(geom.Times(product, rays[i%n]), rays[(i+1)%n])
			}
			return geom.Point{}.Sub(product), true
		}
	}
	return geom.Point{}, false
}
