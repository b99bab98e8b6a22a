package fold_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/internal/geom"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const (
	halfProblem  = "1\n4\n0,0\n1,0\n1,1/2\n0,1/2\n4\n0,0 0,1/2\n0,0 1,0\n0,1/2 1,1/2\n1,0 1,1/2\n"
	halfSolution = "6\n0,0\n1,0\n1,1/2\n0,1/2\n1,1\n0,1\n2\n4 0 1 2 3\n4 3 2 4 5\n0,0\n1,0\n1,1/2\n0,1/2\n1,0\n0,0\n"
)

func Example() {
	solution, err := fold.ReadSolution(strings.NewReader("4  0,0 1,0 1,1 0,1  2  3 0 1 2  3 0 2 3  0,0 1,0 1,1 1,0"))
	if err != nil {
		panic(err)
	}
	problem, err := fold.Compile(solution)
	if err != nil {
		panic(err)
	}
	fmt.Println(problem.Silhouette, fold.Judge(problem, solution).Exact(), solution.Size())
	// Output: [[0,0 1,0 1,1]] true 34
}

func folded(t *rapid.T) fold.Solution {
	p, q := rapid.Int64Range(1, 5).Draw(t, "p"), rapid.Int64Range(-5, 5).Draw(t, "q")
	sheet, err := fold.Sheet{}.Turn(fold.Pt(p*p-q*q, 2*p*q))
	if err != nil {
		t.Fatal(err)
	}
	for range rapid.IntRange(1, 7).Draw(t, "folds") {
		m := sheet.Pieces()
		v := rapid.IntRange(0, len(m.Source)-1).Draw(t, "vertex")
		facet := rapid.SampledFrom(m.Facets).Draw(t, "facet")
		edge := fold.Segment{A: m.Destination[facet[0]], B: m.Destination[facet[1]]}
		f := fold.OntoEdge(m.Destination[v], edge, fold.NewRat(rapid.Int64Range(0, 4).Draw(t, "along"), 4))
		if rapid.Bool().Draw(t, "flap") {
			f = f.OfFlap(m.Source[v])
		}
		if next, err := sheet.Fold(f); err == nil && next.Pieces().Size() <= fold.SizeLimit {
			sheet = next
		}
	}
	return sheet.Pieces()
}

func TestRandomFolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		raw := folded(t)
		if err := raw.Validate(); err != nil {
			t.Fatalf("folding gave an invalid solution: %v", err)
		}
		shrunk := raw.Shrink()
		problem, err := fold.Compile(shrunk)
		if err != nil {
			t.Fatal(err)
		}
		if !fold.Judge(problem, raw).Exact() || !fold.Judge(problem, shrunk).Exact() || shrunk.Size() > raw.Size() {
			t.Fatalf("shrinking changed the silhouette, or grew from %d to %d", raw.Size(), shrunk.Size())
		}
		settled := paper.Mesh(shrunk).Settled()
		if fold.Solution(settled).Validate() != nil || settled.Size() > shrunk.Size() {
			t.Fatal("settling broke or grew the solution")
		}
		again, err := fold.ReadSolution(strings.NewReader(raw.String()))
		if err != nil || again.String() != raw.String() || len(strings.Join(strings.Fields(raw.String()), "")) != raw.Size() {
			t.Fatalf("the solution's text did not survive: %v", err)
		}
		reread, err := fold.ReadProblem(strings.NewReader(problem.String()))
		if err != nil || reread.String() != problem.String() {
			t.Fatalf("the problem's text did not survive: %v", err)
		}
		// Another numbering of the same folding must give the same text.
		other := paper.Mesh(shrunk)
		other.Source = geom.Reflection(geom.Pt(0, 1), geom.Pt(1, 0)).ApplyAll(other.Source)
		other.Facets = append(other.Facets[1:len(other.Facets):len(other.Facets)], other.Facets[0])
		silhouette, skeleton := other.Normalized().Outline()
		if (fold.Problem{Silhouette: silhouette, Skeleton: skeleton}).String() != problem.String() {
			t.Fatal("the compiled problem depends on how the key is written")
		}
	})
}

func TestEachRuleIsNamed(t *testing.T) {
	const square = "0,0 1,0 1,1 0,1"
	for solution, want := range map[string]string{
		"4 0,0 1,0 1,1 0,2 1 4 0 1 2 3 " + square:               "source vertex 3 (0,2) is outside",
		"5 " + square + " 2/2,0 1 4 0 1 2 3 " + square + " 0,0": "source vertices 1 and 4 are the same",
		"4 " + square + " 0 " + square:                          "no facets",
		"4 " + square + " 1 2 0 1 " + square:                    "facet 0 has fewer than three",
		"4 " + square + " 1 4 0 1 2 4 " + square:                "facet 0 uses vertex 4",
		"4 " + square + " 1 4 0 1 2 1 " + square:                "facet 0 repeats vertex 1",
		"4 " + square + " 1 4 0 1 3 2 " + square:                "facet 0 crosses itself",
		"5 " + square + " 1/2,0 1 4 0 1 2 3 " + square + " 0,0": "vertex 4 lies inside the edge from vertex 0 to 1",
		"4 " + square + " 1 4 0 1 2 3 0,0 1,0 1,1 0,2":          "facet 0 is not moved rigidly",
		"4 " + square + " 1 3 0 1 2 " + square:                  "gap or an overlap at the edge from vertex 0 to 2",
		"4 " + square + " 2 4 0 1 2 3 4 3 2 1 0 " + square:      "areas add up to 2",
		"4 " + square + " 1 4 0 1 2 3 " + square + " 7":         "expected the end of the file",
		"4 0,0 1,0\n1,1\n0.0,1 1 4 0 1 2 3 " + square: `line 3: expected source vertex 3, ` +
			`as x,y in integers or fractions, found "0.0,1": write 0,1`,
		"4 0,0 1, 0 1,1 0,1 1 4 0 1 2 3 " + square:                     `found "1, 0": write 1,0`,
		"4 -0,0 1,0 1,1 0,1 1 4 0 1 2 3 " + square:                     "write 0,0",
		"99999999999 0,0":                                              "found the end of the file",
		"4 " + square + " 1 4 0 1 2 3 " + strings.Repeat("1,1 ", 1700): "over the limit of 5000",
		halfProblem: "this is a problem, not a solution",
	} {
		v := judgeText(mustProblem(t, halfProblem), solution)
		if v.Valid || !strings.Contains(v.Reason, want) {
			t.Errorf("%.60q: got %+v, want a reason with %q", solution, v, want)
		}
	}
}

func TestResemblanceRoundsDown(t *testing.T) {
	for problem, want := range map[string]fold.Resemblance{
		halfProblem: fold.Perfect, squareProblem: 500000, "1 4 0,0 1,0 1,1/3 0,1/3 0": 666666, "1 3 5,5 6,5 5,6 0": 0,
		"1 4 0,0 1,0 1,1/2 0,0.5000000000000000000000000000001 0": 999999,
	} {
		if got := judgeText(mustProblem(t, problem), halfSolution); got.Resemblance != want {
			t.Errorf("%q: got %+v, want %d", problem, got, want)
		}
	}
}

func TestProblemsAreReadAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(halfProblem)
	if err != nil {
		t.Fatal(err)
	}
	for _, variant := range []string{
		utf16, "\ufeff" + halfProblem, strings.ReplaceAll(halfProblem, "\n", " \r\n\r\n\t"),
		strings.ReplaceAll(halfProblem, ",", ", "),
		strings.ReplaceAll(halfProblem, "\n", "\r"), strings.ReplaceAll(halfProblem, "1/2", "0.5"),
		strings.NewReplacer(",", " , ", "/", " / ").Replace(halfProblem),
		strings.Replace(strings.Replace(halfProblem, "4", "5", 1), "0,1/2\n4", "0,1/2\n0,0\n4", 1),
	} {
		if got := mustProblem(t, variant).String(); got != halfProblem {
			t.Errorf("%q was read as %q", variant, got)
		}
	}
}

func TestBadProblemsAreExplained(t *testing.T) {
	for problem, want := range map[string]string{
		"": "line 1: expected the number of silhouette rings, " +
			"found the end of the file",
		"1\n3\n0,0\n1e999999999,0\n":             `line 4: expected vertex 2 of ring 1, as x,y, found "1e999999999,0"`,
		"1\n3\n0,0\n1/0,0\n":                     "the denominator is zero",
		"1\n3\n0,0\n0,1\n1,0\n0\n":               "line 2: ring 1 runs clockwise",
		"2 3 0,0 1,0 0,1\n3 5,5 5,6 6,5 0":       "line 2: ring 2 runs clockwise",
		"2 3 0,0 9,0 0,9\n3 1,1 2,1 1,2 0":       "write a hole clockwise",
		"1 4 0,0 1,1 1,0 0,1 0":                  "ring 1 crosses itself or another ring at 1/2,1/2",
		"1 3 0,0 1,1 2,2 0":                      "ring 1 is not a polygon",
		"1 2001":                                 "at most 2000 vertices",
		"1 3 0,0 1,0 0,1 2001":                   "at most 2000 segments",
		halfProblem + "x":                        "line 12: expected the end of the file",
		halfSolution:                             fold.ErrNotProblem.Error(),
		halfProblem + strings.Repeat(" ", 2<<20): "the limit is 2 MiB",
	} {
		if _, err := fold.ReadProblem(strings.NewReader(problem)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", problem, err, want)
		}
	}
}

func FuzzReadProblem(f *testing.F) {
	f.Add(halfProblem)
	f.Add("2 4 0,0 4,0 4,4 0,4 3 2,0 1,1 3,1 1 0,0 0.5,1")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := fold.ReadProblem(strings.NewReader(text))
		if err != nil {
			return
		}
		if again := mustProblem(t, p.String()); again.String() != p.String() {
			t.Fatalf("%q came back as %q", p, again)
		}
		v := judgeText(p, halfSolution)
		if !v.Valid || v.Resemblance < 0 || v.Resemblance > fold.Perfect {
			t.Fatalf("a valid solution got %+v", v)
		}
	})
}

func FuzzJudge(f *testing.F) {
	f.Add(halfSolution)
	f.Add("5 0,0 1,0 1,1 0,1 1/2,1/2 2 4 0 1 2 4 4 0 4 2 3 0,0 1,0 1,1 1,0 1/2,1/2")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := fold.ReadSolution(strings.NewReader(text))
		if err = errors.Join(err, s.Validate()); err != nil {
			return
		}
		p, err := fold.Compile(s.Shrink())
		if err != nil || !fold.Judge(p, s).Exact() {
			t.Fatalf("a valid solution does not solve its own problem: %v", err)
		}
	})
}

func judgeText(p fold.Problem, solution string) fold.Verdict {
	verdict, _ := fold.JudgeContext(context.Background(), p, strings.NewReader(solution)) // this context never ends
	return verdict
}
