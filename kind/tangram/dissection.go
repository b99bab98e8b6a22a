package tangram

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/planar"
)

// dissect cuts a random convex shape, once for each gene after the first. Regular
// cuts run along a 45° grid, so that lengths and angles repeat and pieces fit in
// wrong places; the first gene sets how many are.
func dissect(genes []uint64) []polygon {
	rng := rand.New(rand.NewPCG(genes[0], 0))
	regular := min(0.3+rng.Float64(), 1)
	side := math.Ceil(1.3 * math.Sqrt(float64(len(genes))))
	w, h := side+float64(rng.IntN(3)), side+float64(rng.IntN(2))
	shape := polygon{0, complex(w, 0), complex(w, h), complex(0, h)}
	for i, corner := range slices.Clone(shape) {
		if along := cmplx.Rect(float64(1+rng.IntN(int(side)/2)), float64(i)*math.Pi/2); rng.IntN(3) == 0 {
			shape = polygon(planar.Clip(shape, corner+along*1i, corner+along)).corners()
		}
	}
	pieces := []polygon{shape}
	for _, gene := range genes[1:] {
		rng, done := rand.New(rand.NewPCG(gene, 1)), false
		for try := 0; try < 300 && !done; try++ {
			i := rng.IntN(len(pieces))
			for range 3 { // large pieces are cut first
				if j := rng.IntN(len(pieces)); planar.Area(pieces[j]) > planar.Area(pieces[i]) {
					i = j
				}
			}
			if a, b := cut(pieces[i], rng.Float64() < regular, rng); isWellShaped(a) && isWellShaped(b) {
				pieces, done = append(pieces, b), true
				pieces[i] = a
			}
		}
		if !done {
			return nil
		}
	}
	return pieces
}

// cut splits a piece along two rays from a point inside it. Mostly they make one
// straight line; otherwise one part gets a notch.
func cut(p polygon, regular bool, rng *rand.Rand) (a, b polygon) {
	low, high := planar.Bounds(p)
	at := low + complex(real(high-low)*rng.Float64(), imag(high-low)*rng.Float64())
	heading, bend := 2*math.Pi*rng.Float64(), 0.5+rng.Float64()
	if regular {
		at = complex(math.Round(2*real(at)), math.Round(2*imag(at))) / 2
		heading, bend = math.Pi/4*float64(rng.IntN(8)), math.Pi/2
	}
	if rng.IntN(4) > 0 {
		bend = 0
	}
	const clearance = 0.1 // nearer to an edge, a cut leaves a sliver
	isNear := func(e edge) bool { return planar.Distance(at, e.from, e.to) < clearance }
	if !planar.Contains(p, at) || slices.ContainsFunc(regionOf(p), isNear) {
		return nil, nil
	}
	i, from := p.exit(at, cmplx.Rect(1, heading))
	j, to := p.exit(at, cmplx.Rect(1, heading+math.Pi+bend))
	if i == j {
		return nil, nil
	}
	part := func(start complex128, first, last int, end complex128) polygon {
		out := polygon{at, start}
		for k := first; k != last; k = (k + 1) % len(p) {
			out = append(out, p.at(k+1))
		}
		return append(out, end).corners()
	}
	return part(from, i, j, to), part(to, j, i, from)
}

// exit returns the edge and the point where a ray from inside first meets the boundary.
func (p polygon) exit(from, direction complex128) (side int, at complex128) {
	nearest := math.Inf(1)
	for i, a := range p {
		d := p.at(i+1) - a
		t := planar.Cross(a-from, d) / planar.Cross(direction, d)
		u := planar.Cross(a-from, direction) / planar.Cross(direction, d)
		if 0 < t && t < nearest && -1e-9 <= u && u <= 1+1e-9 {
			side, nearest = i, t
		}
	}
	return side, from + planar.Scale(direction, nearest)
}

// isWellShaped refuses slivers, needles and edges too short to see.
func isWellShaped(p polygon) bool {
	if len(p) < 3 || len(p) > 7 || planar.Area(p) < 0.45 || planar.Area(p) < 0.025*math.Pow(planar.Perimeter(p), 2) {
		return false
	}
	for i, v := range p {
		if angle := p.angle(i); angle < 0.4 || math.Abs(angle-math.Pi) < 0.2 {
			return false
		}
		for k := i + 1; k < i+len(p)-1; k++ {
			if planar.Distance(v, p.at(k), p.at(k+1)) < 0.25 {
				return false
			}
		}
	}
	return true
}
