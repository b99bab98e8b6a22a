package all

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/render"
)

// samples builds puzzles of a style from proposals and their mutations.
func samples(k kind.Kind, style kind.Style, count int) []kind.Puzzle {
	rng := rand.New(rand.NewPCG(1, 1))
	var puzzles []kind.Puzzle
	for niche := 0; len(puzzles) < count && niche < 100*count; niche++ {
		b := kind.Brief{Niche: niche, Style: style, Level: kind.Medium, Slack: 0.4, Samples: true}
		recipe := k.Propose(b, rng)
		for _, r := range []kind.Recipe{recipe, k.Mutate(b, recipe, rng)} {
			if p, _ := k.Build(b, r); p.Problem != nil {
				puzzles = append(puzzles, p)
			}
		}
	}
	return puzzles
}

// TestEveryStyleKeepsTheContract holds each kind to what the loop relies on.
func TestEveryStyleKeepsTheContract(t *testing.T) {
	for _, k := range Kinds() {
		for _, style := range k.Describe().Styles {
			t.Run(string(k.Describe().Name)+"/"+string(style), func(t *testing.T) {
				t.Parallel()
				puzzles := samples(k, style, 16)
				if len(puzzles) < 16 {
					t.Fatalf("only %d puzzles were built", len(puzzles))
				}
				for i, p := range puzzles {
					checkPuzzle(t, k, p)
					other := puzzles[(i+5)%len(puzzles)]
					if k.Fingerprint(other.Problem) != k.Fingerprint(p.Problem) &&
						kind.Audit(t.Context(), kind.HandleOf(k), p.Problem, other.Key.String()) == nil {
						t.Errorf("%s takes the key of %s", p.Recipe, other.Recipe)
					}
				}
			})
		}
	}
}

func checkPuzzle(t *testing.T, k kind.Kind, p kind.Puzzle) {
	t.Helper()
	if again, _ := k.Build(kind.Brief{Slack: 1, Samples: true}, p.Recipe); again.Key.String() != p.Key.String() {
		t.Errorf("%s does not replay to the same key", p.Recipe)
	}
	read, err := k.Read(strings.ReplaceAll(p.Problem.String(), "\n", " \r\n\r\n"))
	if err != nil || read.String() != p.Problem.String() || k.Fingerprint(read) != k.Fingerprint(p.Problem) {
		t.Fatalf("%s does not survive as text: %v", p.Recipe, err)
	}
	if err := kind.Audit(t.Context(), kind.HandleOf(k), read, p.Key.String()); err != nil {
		t.Errorf("%s: %v", p.Recipe, err)
	}
	if _, err := k.Read(p.Key.String()); err == nil || !strings.Contains(err.Error(), "this is a solution") {
		t.Errorf("%s: reading the key as a problem gave %v", p.Recipe, err)
	}
	if v := adapter.Verdict(read, read.String()); !strings.Contains(v.Reason, "this is a problem") {
		t.Errorf("%s: checking the problem as an answer gave %+v", p.Recipe, v)
	}
	effort := kind.Effort{Seed: 3, Steps: 10 * budget.Millisecond}
	first, second := k.Solve(t.Context(), read, effort), k.Solve(t.Context(), read, effort)
	if first.Refuted || first.Steps != second.Steps || first.Answer != second.Answer ||
		adapter.Verdict(read, first.Answer).Exact != first.Verdict.Exact {
		t.Errorf("%s: the solver refutes it, does not repeat, or disagrees with the checker", p.Recipe)
	}
}

func TestJudgingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, k := range Kinds() {
		p := samples(k, k.Describe().Styles[0], 1)[0]
		if v, err := p.Problem.Check(ctx, p.Key.String()); !errors.Is(err, context.Canceled) || v.Valid {
			t.Errorf("%s: got %+v, %v", k.Describe().Name, v, err)
		}
	}
}

func TestWhatIsNotAKindsOwnIsRefused(t *testing.T) {
	kinds, rng := Kinds(), rand.New(rand.NewPCG(1, 1))
	for i, k := range kinds {
		other := kinds[(i+1)%len(kinds)]
		foreign := samples(other, other.Describe().Styles[0], 1)[0]
		if a := k.Solve(t.Context(), foreign.Problem, kind.Effort{}); !errors.Is(a.Err, kind.ErrForeign) {
			t.Errorf("%s solved a foreign problem: %+v", k.Describe().Name, a)
		}
		huge := kind.Recipe("chunky 99999x99999 5 1")
		for _, recipe := range []kind.Recipe{"", huge, "stock 99999x99999 0.8 9 0 1", "classic 1 2", foreign.Recipe} {
			if p, why := k.Build(kind.Brief{}, k.Mutate(kind.Brief{}, recipe, rng)); why != adapter.NoRecipe {
				t.Errorf("%s built %q into %v, and said %q", k.Describe().Name, recipe, p.Problem, why)
			}
		}
		odd := kind.Brief{Niche: -1, Style: "odd"}
		if _, why := k.Build(odd, k.Propose(odd, rng)); why == adapter.NoRecipe || k.LadderFor(odd).Hard == 0 {
			t.Errorf("%s cannot design for an odd brief", k.Describe().Name)
		}
	}
}

// FuzzKinds feeds every kind's reader, checker, solver, score and picture.
func FuzzKinds(f *testing.F) {
	for i, k := range Kinds() {
		p := samples(k, k.Describe().Styles[0], 1)[0]
		f.Add(uint8(i), p.Problem.String(), p.Key.String())
	}
	f.Add(uint8(1), "3 2\n0 0 2 0\n0 0 0 1\n0 0\n", "AAB\nA.B\n")
	f.Add(uint8(2), "1111\n0110\n\n3 0\n", "15 0 0\n")
	f.Add(uint8(2), "1111\n0110\n\n{1: 0, 3: 2}\n", "15 0 0\n")
	f.Add(uint8(3), `{"shape":[[0,0],[1,0],[1,1],[0,1]],"pieces":[[[0,0],[1,0],[0,1]],[[0,0],[1,0],[0,1]]]}`,
		`[{"rotate":0,"translate":[0,0]},{"rotate":3.14159265,"translate":[1,1]}]`)
	kinds := Kinds()
	f.Fuzz(func(t *testing.T, which uint8, problem, answer string) {
		k := kinds[int(which)%len(kinds)]
		if compiler, ok := k.(kind.Compiler); ok {
			if p, key, err := compiler.Compile(answer); err == nil && kind.Audit(t.Context(), kind.HandleOf(k), p, key) != nil {
				t.Fatalf("a compiled design fails its audit: %v", kind.Audit(t.Context(), kind.HandleOf(k), p, key))
			}
		}
		p, err := k.Read(problem)
		if err != nil {
			return
		}
		v := adapter.Verdict(p, answer)
		if !(0 <= v.Quality && v.Quality <= 1) || v.Exact && !v.Valid {
			t.Fatalf("verdict %+v", v)
		}
		if picture, ok := p.(kind.InvalidDrawer).DrawInvalid(answer); ok {
			if err := render.Write(io.Discard, render.SVG, picture); err != nil {
				t.Fatal(err)
			}
		}
		a := k.Solve(t.Context(), p, kind.Effort{Steps: 3 * budget.Millisecond})
		if a.Verdict.Valid && adapter.Verdict(p, a.Answer).Exact != a.Verdict.Exact || a.Answer != "" && !a.Verdict.Valid {
			t.Fatalf("the checker disagrees with %+v", a)
		}
		if h := k.Score(p, 0).Hardness; !(0 <= h && h <= 1) || len(p.Draw(a.Answer).Panels) == 0 || k.Fingerprint(p) == "" {
			t.Fatalf("hardness %g, or no picture or fingerprint", h)
		}
	})
}
