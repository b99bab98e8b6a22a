package generate

import (
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/kind"
)

// BenchmarkSearch counts the distinct hard puzzles of at most 700 bytes that
// annealing finds, and that drawing and rejecting finds, on equal solver steps.
func BenchmarkSearch(b *testing.B) {
	const steps = 100 * budget.Second
	for _, method := range []string{"anneal", "draw"} {
		b.Run(method, func(b *testing.B) {
			k, manifest, err := plan(Options{Count: 1, Seed: "1", Settings: corpus.Settings{Options: kind.Values{"max-size": "700"}}})
			if err != nil {
				b.Fatal(err)
			}
			d := newDesigner(k, manifest, b.TempDir())
			d.drawOnly = method == "draw"
			shapes := map[string]bool{}
			for b.Loop() {
				var spent budget.Steps
				found := finding{rejected: map[Rejection]int{}}
				for slot := 0; spent < steps; slot++ {
					s := d.newSearch(slot, 0, &found)
					kept, ok := s.run(b.Context())
					if spent += s.spent; found.err != nil {
						b.Fatal(found.err)
					} else if ok && spent <= steps {
						shapes[kept.entry.Shape] = true
					}
				}
			}
			b.ReportMetric(float64(len(shapes)), "puzzles")
		})
	}
}
