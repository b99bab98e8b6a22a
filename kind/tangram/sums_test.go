package tangram

import (
	"math/rand/v2"
	"testing"
)

func TestSumsAllowWhateverThePiecesCanAddUpTo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	refused := 0
	for range 20 {
		var groups []group
		for _, piece := range dissect([]uint64{rng.Uint64(), rng.Uint64(), rng.Uint64(), rng.Uint64()}) {
			g := newGroup(piece)
			g.left = rng.IntN(3)
			groups = append(groups, g)
		}
		for _, measuresOf := range []func(polygon) []measure{lengths, angles, areas} {
			// Each piece in stock adds one of its measures, or none.
			totals := []float64{0}
			for _, g := range groups {
				for range g.left {
					for _, total := range totals[:min(len(totals), 200)] {
						for _, m := range measuresOf(g.shape) {
							totals = append(totals, total+m.value)
						}
					}
				}
			}
			s := newSums(groups, measuresOf)
			for _, total := range totals {
				if !s.allow(measure{value: total, error: slack}, groups, new(int)) {
					t.Fatalf("%g is a sum of %v, and was ruled out", total, s.measures)
				}
				if !s.allow(measure{value: total + 0.01, error: slack}, groups, new(int)) {
					refused++
				}
			}
		}
	}
	if refused == 0 {
		t.Error("the sums rule nothing out")
	}
}
