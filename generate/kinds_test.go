package generate

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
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
	for _, handle := range Kinds() {
		k := kind.Of(handle)
		for _, style := range k.Describe().Styles {
			t.Run(handle.String()+"/"+string(style), func(t *testing.T) {
				t.Parallel()
				puzzles := samples(k, style, 16)
				if len(puzzles) < 16 {
					t.Fatalf("only %d puzzles were built", len(puzzles))
				}
				for i, p := range puzzles {
					checkPuzzle(t, k, p)
					if other := puzzles[(i+5)%len(puzzles)]; other.Problem.Fingerprint() != p.Problem.Fingerprint() && p.Problem.Audit(other.Key) == nil {
						t.Errorf("%s takes the key of %s", p.Recipe, other.Recipe)
					}
				}
			})
		}
	}
}

func checkPuzzle(t *testing.T, k kind.Kind, p kind.Puzzle) {
	t.Helper()
	if again, _ := k.Build(kind.Brief{Slack: 1, Samples: true}, p.Recipe); again.Key != p.Key {
		t.Errorf("%s does not replay to the same key", p.Recipe)
	}
	read, err := k.Read(strings.ReplaceAll(p.Problem.String(), "\n", " \r\n\r\n"))
	if err != nil || read.String() != p.Problem.String() || read.Fingerprint() != p.Problem.Fingerprint() {
		t.Fatalf("%s does not survive as text: %v", p.Recipe, err)
	}
	if err := read.Audit(p.Key); err != nil {
		t.Errorf("%s: %v", p.Recipe, err)
	}
	if _, err := k.Read(p.Key); err == nil || !strings.Contains(err.Error(), "this is a solution") {
		t.Errorf("%s: reading the key as a problem gave %v", p.Recipe, err)
	}
	if v := read.Check(read.String()); !strings.Contains(v.Reason, "this is a problem") {
		t.Errorf("%s: checking the problem as an answer gave %+v", p.Recipe, v)
	}
	effort := kind.Effort{Seed: 3, Steps: 10 * budget.Millisecond}
	first, second := read.Solve(t.Context(), effort), read.Solve(t.Context(), effort)
	if first.Refuted || first.Steps != second.Steps || first.Answer != second.Answer || read.Check(first.Answer).Exact != first.Verdict.Exact {
		t.Errorf("%s: the solver refutes it, does not repeat, or disagrees with the checker", p.Recipe)
	}
}

// FuzzKinds feeds every kind's reader, checker, solver, score and picture.
func FuzzKinds(f *testing.F) {
	for i, handle := range Kinds() {
		k := kind.Of(handle)
		p := samples(k, k.Describe().Styles[0], 1)[0]
		f.Add(uint8(i), p.Problem.String(), p.Key)
	}
	f.Add(uint8(1), "3 2\n0 0 2 0\n0 0 0 1\n0 0\n", "AAB\nA.B\n")
	f.Add(uint8(2), "1111\n0110\n\n3 0\n", "15 0 0\n")
	f.Add(uint8(3), `{"shape":[[0,0],[1,0],[1,1],[0,1]],"pieces":[[[0,0],[1,0],[0,1]],[[0,0],[1,0],[0,1]]]}`,
		`[{"rotate":0,"translate":[0,0]},{"rotate":3.14159265,"translate":[1,1]}]`)
	kinds := Kinds()
	f.Fuzz(func(t *testing.T, which uint8, problem, answer string) {
		k := kind.Of(kinds[int(which)%len(kinds)])
		if compiler, ok := k.(kind.Compiler); ok {
			if p, key, err := compiler.Compile(answer); err == nil && p.Audit(key) != nil {
				t.Fatalf("a compiled design fails its audit: %v", p.Audit(key))
			}
		}
		p, err := k.Read(problem)
		if err != nil {
			return
		}
		v := p.Check(answer)
		if !(0 <= v.Quality && v.Quality <= 1) || v.Exact && !v.Valid {
			t.Fatalf("verdict %+v", v)
		}
		a := p.Solve(t.Context(), kind.Effort{Steps: 3 * budget.Millisecond})
		if a.Verdict.Valid && p.Check(a.Answer).Exact != a.Verdict.Exact || a.Answer != "" && !a.Verdict.Valid {
			t.Fatalf("the checker disagrees with %+v", a)
		}
		if h := p.Score(0).Hardness; !(0 <= h && h <= 1) || len(p.Draw(a.Answer).Panels) == 0 || p.Fingerprint() == "" {
			t.Fatalf("hardness %g, or no picture or fingerprint", h)
		}
	})
}
