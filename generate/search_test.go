package generate

import (
	"slices"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// BenchmarkSearch counts the distinct hard puzzles of at most 700 bytes that
// annealing finds, and that drawing and rejecting finds, on equal solver steps.
// The least size makes both ask for the whole 700 bytes from the start.
func BenchmarkSearch(b *testing.B) {
	for _, style := range []kind.Style{"classic", "any"} {
		settings := corpus.Settings{Style: style, Options: kind.Values{"min-size": "560", "max-size": "700"}}
		b.Run(string(style)+"/anneal", func(b *testing.B) { countFinds(b, settings, false) })
		b.Run(string(style)+"/draw", func(b *testing.B) { countFinds(b, settings, true) })
	}
}

func countFinds(b *testing.B, settings corpus.Settings, drawOnly bool) {
	b.Helper()
	const steps = 100 * budget.Second
	k, manifest, err := plan(Options{Count: 1, Seed: "1", Settings: settings})
	if err != nil {
		b.Fatal(err)
	}
	d := newDesigner(k, manifest, b.TempDir())
	d.drawOnly = drawOnly
	shapes := map[string]bool{}
	for b.Loop() {
		var spent budget.Steps
		found := slotResult{rejected: rejectCounts{}}
		for slot := 0; spent < steps; slot++ {
			s := d.newSearch(slot, 0, &found)
			kept, ok := s.run(b.Context())
			spent += s.spent
			if found.err != nil {
				b.Fatal(found.err)
			} else if ok && spent <= steps {
				shapes[kept.entry.Shape] = true
			}
		}
	}
	b.ReportMetric(float64(len(shapes)), "puzzles")
}

func TestABrutalRoundHasEveryStyleButClassic(t *testing.T) {
	k := all.Kinds()[0]
	d := designer{kind: k, handle: kind.HandleOf(k)}
	d.manifest.Settings = corpus.Settings{Level: kind.Brutal, Style: kind.AnyStyle}
	var styles []kind.Style
	for slot := range 4 {
		styles = append(styles, d.brief(slot, 0).Style)
	}
	if want := []kind.Style{"grid", "fan", "hub", "grid"}; !slices.Equal(styles, want) {
		t.Errorf("the slots have %v", styles)
	}
}
