package skeleton

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

func TestBoxesMeetWheneverTheirRectanglesDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	point := func() complex128 { return complex(float64(rng.IntN(8))/7, float64(rng.IntN(8))/7) }
	for range 5000 {
		a, b, c, d := point(), point(), point(), point()
		low, high := planar.Bounds([]complex128{a, b})
		otherLow, otherHigh := planar.Bounds([]complex128{c, d})
		want := real(low) <= real(otherHigh) && real(otherLow) <= real(high) &&
			imag(low) <= imag(otherHigh) && imag(otherLow) <= imag(high)
		if got := BoxOf(a, b).Meets(BoxOf(c, d)); got != want {
			t.Fatalf("%v-%v meets %v-%v: got %v", a, b, c, d, got)
		}
	}
}

func TestNoTwoPointsOfAFoldingAreNearerThanTheMetricAllows(t *testing.T) {
	rng, meter := rand.New(rand.NewPCG(2, 2)), budget.New(t.Context(), 0)
	point := func() fold.Point {
		return fold.Point{X: fold.NewRat(rng.Int64N(7), 6), Y: fold.NewRat(rng.Int64N(7), 6)}
	}
	detours := 0
	for range 100 {
		var sheet fold.Sheet
		for range 5 {
			if next, err := sheet.Fold(fold.Onto(point(), point())); err == nil {
				sheet = next
			}
		}
		key := sheet.Solution()
		s := New(key.Outline(), meter)
		var vertices []int
		var sources []complex128
		for v, place := range key.Destination {
			if i := slices.IndexFunc(s.Points, place.Equal); i >= 0 {
				vertices, sources = append(vertices, i), append(sources, geom.Complex(key.Source[v]))
			}
		}
		m := s.Metric(vertices, meter)
		for i, p := range sources {
			for j, q := range sources {
				bound, straight := m.Row(int32(i))[j], s.Places[vertices[i]].Float-s.Places[vertices[j]].Float
				if planar.Dot(p-q, p-q) < bound {
					t.Fatalf("%v and %v are nearer than the root of %g in\n%s", p, q, bound, key)
				} else if bound > planar.Dot(straight, straight) {
					detours++
				}
			}
		}
	}
	if detours == 0 {
		t.Error("no path had to go round a corner")
	}
}
