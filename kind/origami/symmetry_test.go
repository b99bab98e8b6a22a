package origami

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// symmetricPuzzle draws and mutates until a recipe is accepted.
func symmetricPuzzle(t *testing.T, style kind.Style, symmetry kind.Symmetry, niche int) (kind.Kind, kind.Puzzle) {
	t.Helper()
	k, err := New(kind.Values{symmetryOption: string(symmetry)})
	if err != nil {
		t.Fatal(err)
	}
	b, rng := kind.Brief{Style: style, Level: kind.AnyLevel, Niche: niche, Slack: 1}, rand.New(rand.NewPCG(1, 2))
	for range 500 {
		if p, why := k.Build(b, k.Mutate(b, k.Propose(b, rng), rng)); why == "" {
			return k, p
		}
	}
	t.Fatalf("no %s puzzle has the symmetry %s", style, symmetry)
	return nil, kind.Puzzle{}
}

func TestEveryStyleHasEverySymmetry(t *testing.T) {
	shared.SkipIfShort(t)
	t.Parallel()
	for _, style := range styles.Names() {
		for _, symmetry := range symmetriesInTurn() {
			k, p := symmetricPuzzle(t, style, symmetry, 2)
			read, _ := k.Read(p.Problem.String())
			if got := read.(kind.Symmetric).Symmetry(); got != symmetry {
				t.Errorf("%s has the symmetry %s, not %s", p.Recipe, got, symmetry)
			}
			if err := kind.Audit(t.Context(), kind.HandleOf(k), read, p.Key.String()); err != nil {
				t.Errorf("%s: %v", p.Recipe, err)
			}
			if again, _ := k.Build(kind.Brief{Slack: 1}, p.Recipe); again.Key.String() != p.Key.String() {
				t.Errorf("%s builds another key", p.Recipe)
			}
		}
	}
}

func TestASymmetricRecipeIsToldFoldByFold(t *testing.T) {
	_, p := symmetricPuzzle(t, "classic", kind.QuarterTurn, 0)
	script, err := styles.ScriptOf(p.Recipe)
	if err != nil {
		t.Fatal(err)
	}
	retold, err := styles.ReadScript(script.String())
	if err != nil || retold.Key().String() != p.Key.String() ||
		len(script.Folds) != 4*(strings.Count(string(p.Recipe), ";")-1) {
		t.Errorf("%s is told as %s: %v", p.Recipe, script, err)
	}
}

func TestAMirroredPuzzleIsDrawnUpright(t *testing.T) {
	_, p := symmetricPuzzle(t, "classic", kind.Mirror, 2)
	panel := kind.DrawUpright(p.Problem, "").Panels[0]
	corners := slices.Concat(panel.Shapes[0].Rings...)
	low, high := planar.Bounds(corners)
	for _, at := range corners {
		image := complex(real(low+high)-real(at), imag(at))
		if !slices.ContainsFunc(corners, func(other complex128) bool { return math.Abs(planar.Abs(other-image)) < touch }) {
			t.Errorf("%v has no image", at)
		}
	}
	if !strings.HasSuffix(panel.Label, "turned upright") ||
		strings.Contains(p.Problem.Draw("").Panels[0].Label, "turned") {
		t.Errorf("the label is %q", panel.Label)
	}
}
