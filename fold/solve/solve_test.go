package solve

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/shared"
)

func Example() {
	problem, err := fold.ReadProblem(strings.NewReader("1  3 0,0 1,0 0,1  3  0,0 1,0  1,0 0,1  0,1 0,0"))
	if err != nil {
		panic(err)
	}
	result := Solve(context.Background(), problem, Options{Steps: 1_000_000})
	fmt.Println(result.Verdict.Exact(), len(result.Solution.Facets))
	// Output: true 2
}

func read(t testing.TB, text string) fold.Problem {
	t.Helper()
	p, err := fold.ReadProblem(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func compile(t testing.TB, m paper.Mesh) (fold.Problem, fold.Solution) {
	t.Helper()
	key := fold.Solution(m.Shrink())
	p, err := fold.Compile(key)
	if err != nil {
		t.Fatal(err)
	}
	return p, key
}

func randomFolds(rng *rand.Rand, folds int) paper.Mesh {
	var sheet fold.Sheet
	for folds > 0 {
		m := sheet.Pieces()
		v := rng.IntN(len(m.Source))
		target := geom.Point{X: exact.Frac(rng.Int64N(9), 8), Y: exact.Frac(rng.Int64N(9), 8)}
		if next, err := sheet.Fold(fold.Onto(m.Destination[v], target).OfFlap(m.Source[v])); err == nil {
			sheet, folds = next, folds-1
		}
	}
	return paper.Mesh(sheet.Pieces())
}

func mustSolve(t *testing.T, p fold.Problem, members []member) {
	t.Helper()
	r := solveWith(t.Context(), p, Options{Steps: 5 * budget.Second, ExactOnly: true}, members)
	if !r.Verdict.Exact() || !fold.Judge(p, r.Solution).Exact() {
		t.Fatalf("not solved in %d steps (refuted: %v):\n%s", r.Steps, r.Refuted, p)
	}
}

func TestEachSearchSolvesRandomFoldsAndAllowsTheirKeys(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 40 {
		p, key := compile(t, randomFolds(rng, 1+i%3))
		if err := Replay(p, key); err != nil {
			t.Fatalf("%v:\n%s", err, key)
		}
		mustSolve(t, p, only(Creases))
		mustSolve(t, p, only("tiles"))
	}
}

func TestReplayRefusesTheKeyOfAnotherProblem(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	p, _ := compile(t, randomFolds(rng, 3))
	if _, other := compile(t, randomFolds(rng, 3)); Replay(p, other) == nil {
		t.Error("a wrong key was replayed")
	}
}

func TestAStrategyCannotGoUnaudited(t *testing.T) {
	p, key := compile(t, randomFolds(rand.New(rand.NewPCG(2, 2)), 2))
	newcomer := member{name: "new", needs: aSkeleton, start: (*job).spreading}
	if err := replayWith(p, key, []member{newcomer}); err == nil {
		t.Error("a search that can replay nothing passed the audit")
	}
}

func TestHardNumbers(t *testing.T) {
	power := func(n int64) exact.Rat {
		return exact.FromBig(new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(n), nil)))
	}
	notched := func(gap exact.Rat) paper.Mesh {
		half, one := exact.Frac(1, 2), exact.Int(1)
		m, _ := paper.Square().Fold(paper.Fold{
			A: geom.Point{Y: half}, B: geom.Point{X: one, Y: half.Add(gap)}, Flap: paper.AllLayers,
		})
		return m
	}
	far := geom.Isometry{Turn: geom.Pt(0, 1), Shift: geom.Point{X: power(200)}}
	for name, m := range map[string]paper.Mesh{
		"a feature of 10^-25":        notched(exact.Int(1).Div(power(25))),
		"10^200 from the origin":     notched(exact.Frac(1, 5)).Moved(far),
		"the prime as a denominator": notched(exact.Frac(1<<58, 1<<61-1)),
	} {
		t.Run(name, func(t *testing.T) {
			p, _ := compile(t, m)
			mustSolve(t, p, only(Creases))
		})
	}
}

func TestSymmetricAndPleatedFoldings(t *testing.T) {
	corner, inside := geom.Pt(1, 1), geom.Point{X: exact.Frac(1, 4), Y: exact.Frac(1, 2)}
	sheet, _ := fold.Sheet{}.Fold(fold.Along(geom.Point{}, corner), fold.Onto(corner, inside))
	diagonal := paper.Mesh(sheet.Pieces())
	strip := geom.Point{X: exact.Int(1), Y: exact.Frac(1, 9)}
	box := geom.Rectangle(strip)
	bent, _ := paper.Mesh{Source: box, Facets: [][]int{{0, 1, 2, 3}}, Destination: box}.Fold(paper.Fold{
		A: geom.Point{X: exact.Frac(1, 2)}, B: geom.Point{X: exact.Frac(3, 2), Y: exact.Int(1)}, Flap: paper.AllLayers,
	})
	for _, m := range []paper.Mesh{diagonal, bent.MirrorOut(strip)} {
		p, _ := compile(t, m)
		mustSolve(t, p, portfolio())
	}
}

func TestWrapTurnsThePaper(t *testing.T) {
	// This fits the square only when turned, and has no skeleton to give the turn away.
	mustSolve(t, read(t, "1 3 0,0 6/5,0 3/5,1/2 0"), only("wrap"))
}

func TestAnImpossibleProblemGetsAnApproximateAnswer(t *testing.T) {
	shared.SkipIfShort(t)
	for text, least := range map[string]fold.Resemblance{
		"1 5 0,0 1,0 1,1 1/2,9/10 0,1 0": 940000,
		"1 4 0,0 2,0 2,2 0,2 0":          250000,
	} {
		p := read(t, text)
		r := Solve(t.Context(), p, Options{Steps: budget.Second})
		if v := fold.Judge(p, r.Solution); !v.Valid || v.Exact() || v.Resemblance < least {
			t.Errorf("%s: got %+v, want a resemblance of at least %d", text, v, least)
		}
	}
}

func TestAnEndedContextStillGivesAValidAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p, _ := compile(t, randomFolds(rand.New(rand.NewPCG(3, 3)), 4))
	if r := Solve(ctx, p, Options{Jobs: 2}); !fold.Judge(p, r.Solution).Valid {
		t.Errorf("got %+v", r.Verdict)
	}
}

func TestASeedRepeatsAndJobsAgree(t *testing.T) {
	p, _ := compile(t, randomFolds(rand.New(rand.NewPCG(4, 4)), 4))
	options := Options{Seed: 7, Steps: budget.Second}
	first, second := Solve(t.Context(), p, options), Solve(t.Context(), p, options)
	if first.Steps != second.Steps || first.Solution.String() != second.Solution.String() {
		t.Errorf("one seed took %d steps and then %d", first.Steps, second.Steps)
	}
	options.Jobs = 3
	if !Solve(t.Context(), p, options).Verdict.Exact() {
		t.Error("three jobs did not solve it")
	}
}

func FuzzSolve(f *testing.F) {
	f.Add("1 4 0,0 1,0 1,1/2 0,1/2 2 0,0 1/2,1/2 1/2,0 1/2,1/2")
	f.Add("2 4 0,0 1/2,0 1/2,1/2 0,1/2 3 1/4,0 1/8,1/8 1/3,1/8 1 0,0 9,9")
	f.Add("1 6 0,0 1,0 1/2,1/2 1/2,1 0,1/2 0,1/4 4 0,0 1/2,1/2 0,1/2 1/2,1/2 1/8,1/8 1/9,1/7 1,0 1,0")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := fold.ReadProblem(strings.NewReader(text))
		if err != nil {
			return
		}
		r := Solve(t.Context(), p, Options{Steps: 60 * budget.Millisecond})
		if v := fold.Judge(p, r.Solution); !v.Valid || v != r.Verdict {
			t.Fatalf("the solver says %+v, and the judge %+v", r.Verdict, v)
		}
	})
}
