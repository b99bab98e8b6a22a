package geom

import (
	"slices"

	"github.com/stumper/stumper/internal/exact"
)

// Region tells from a face's winding whether the face belongs to it.
type Region func(Winding) bool

// First is the region that the first shape covers.
func First(w Winding) bool { return w[0] > 0 }

// Both is the intersection of the two shapes.
func Both(w Winding) bool { return w[0] > 0 && w[1] > 0 }

// Either is their union.
func Either(w Winding) bool { return w[0] > 0 || w[1] > 0 }

// Bounds reports whether half h has the region on its left and not on its right.
func (a *Arrangement) Bounds(h int, region Region) bool {
	return region(a.Halves[h].Left) && !region(a.Halves[h^1].Left)
}

// Rings returns the boundary of a region, with the region on the left of each
// edge and no vertex along a straight edge. Each ring starts at its least vertex,
// and the rings are sorted. A ring follows one face of the outside, so a hole that
// touches the outline is a ring of its own.
func (a *Arrangement) Rings(region Region) []Ring {
	var rings []Ring
	seen := make([]bool, len(a.Halves))
	for start := range a.Halves {
		if seen[start] || !a.Bounds(start, region) {
			continue
		}
		var ring Ring
		for h := start; !seen[h]; {
			seen[h] = true
			next := a.Turned(h^1, 1)
			for !a.Bounds(next, region) {
				next = a.Turned(next, 1)
			}
			if a.Halves[next].Run != a.Halves[h].Run {
				ring = append(ring, a.Points[a.To(h)])
			}
			h = next
		}
		first := least(ring)
		rings = append(rings, slices.Concat(ring[first:], ring[:first]))
	}
	slices.SortFunc(rings, func(r, s Ring) int {
		if c := Direction(s) - Direction(r); c != 0 {
			return c
		}
		return slices.CompareFunc(r, s, Compare)
	})
	return rings
}

// DoubleArea returns twice the area of a region.
func (a *Arrangement) DoubleArea(region Region) *exact.Sum {
	var sum exact.Sum
	for _, ring := range a.Rings(region) {
		for p, q := range Sides(ring) {
			sum.AddProduct(p.X, q.Y)
			sum.AddProduct(p.Y.Neg(), q.X)
		}
	}
	return &sum
}

// Faces returns the cycles of halves that have the region on their left.
func (a *Arrangement) Faces(region Region) [][]int {
	var faces [][]int
	seen := make([]bool, len(a.Halves))
	for start, half := range a.Halves {
		if seen[start] || !region(half.Left) {
			continue
		}
		var face []int
		for h := start; !seen[h]; h = a.Next(h) {
			seen[h] = true
			face = append(face, h)
		}
		faces = append(faces, face)
	}
	return faces
}
