package origami

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/score"
)

func build(t testing.TB, recipe kind.Recipe) (kind.Puzzle, kind.Rejection) {
	t.Helper()
	k, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return k.Build(kind.Brief{Slack: 1, Samples: true}, recipe)
}

func TestRejections(t *testing.T) {
	for recipe, want := range map[kind.Recipe]kind.Rejection{
		"classic 4":                 noFolds,
		"nonsense":                  adapter.NoRecipe,
		"classic 4; all 0 0 4 4":    convex,
		"grid 8; rays 0 3 4 1":      "",
		"grid 100; rays 0 50 100 1": tooFine,
	} {
		if _, got := build(t, recipe); got != want {
			t.Errorf("%s: got %q, want %q", recipe, got, want)
		}
	}
}

func FuzzRecipe(f *testing.F) {
	f.Add("classic 8; turn 2 1 1 1; flap 0 0 3 8; all 8 8 8 2")
	f.Add("hub 12; twist 6 3 2 2 0 -1; hub 3 3 1 0 0 1 -1 -1; rays 0 5 1 1")
	f.Fuzz(func(t *testing.T, recipe string) {
		p, _ := build(t, kind.Recipe(recipe))
		if p.Problem == nil {
			return
		}
		if v := adapter.Verdict(p.Problem, p.Key.String()); !v.Exact && !strings.Contains(v.Reason, "over the limit") {
			t.Fatalf("the key is not exact: %+v", v)
		}
		if kind.KeySize(p.Key.String()) <= fold.SizeLimit {
			exported(t, p.Key.String(), p.Recipe, foldExtension)
		}
	})
}

// BenchmarkCandidate folds, compiles and scores classic candidates of about 1,000 bytes.
func BenchmarkCandidate(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	var recipes []styles.Recipe
	for niche := range 50 {
		recipes = append(recipes, styles.Propose("classic", niche, styles.Limits{Size: 1100}, rng))
	}
	model, n, bytes := score.Default(), 0, 0
	for b.Loop() {
		key, _, _ := styles.Build(recipes[n%len(recipes)])
		p, err := fold.Compile(key)
		if err != nil {
			b.Fatal(err)
		}
		model.Estimate(p, key.Size())
		n, bytes = n+1, bytes+key.Size()
	}
	b.ReportMetric(float64(n)/b.Elapsed().Seconds(), "candidates/s")
	b.ReportMetric(float64(bytes)/float64(n), "bytes")
}
