package fold_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/shared"
)

func mustProblem(t testing.TB, text string) fold.Problem {
	t.Helper()
	p, err := fold.ReadProblem(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// canonical writes a problem so that the same geometry gives the same text.
func canonical(p fold.Problem) string {
	for i, ring := range p.Silhouette {
		p.Silhouette[i] = geom.Corners(ring)
	}
	slices.SortFunc(p.Silhouette, func(r, s fold.Ring) int { return slices.CompareFunc(r, s, geom.Compare) })
	for i, s := range p.Skeleton {
		if geom.Compare(s.A, s.B) > 0 {
			p.Skeleton[i] = fold.Segment{A: s.B, B: s.A}
		}
	}
	slices.SortFunc(p.Skeleton, geom.CompareSegments)
	return p.String()
}

func TestAgreesWithTheContestJudge(t *testing.T) {
	for i, line := range slices.Collect(strings.Lines(shared.Read(t, "contest/judged.jsonl"))) {
		var want struct {
			Problem            json.Number
			Solution, Compiled string
			Size               int
			Valid, Normalized  bool
			Resemblance        fold.Resemblance
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		problem := mustProblem(t, squareProblem)
		if want.Problem != "" {
			problem = mustProblem(t, shared.Read(t, "contest/problems/"+want.Problem.String()+".txt"))
		}
		got := judgeText(problem, want.Solution)
		if got.Valid != want.Valid || got.Size != want.Size || got.Normalized != want.Normalized ||
			want.Problem != "" && got.Resemblance != want.Resemblance {
			t.Errorf("case %d: got %+v, want valid %v, size %d, normalized %v, resemblance %d",
				i+1, got, want.Valid, want.Size, want.Normalized, want.Resemblance)
		}
		if !want.Valid {
			continue
		}
		solution, err := fold.ReadSolution(strings.NewReader(want.Solution))
		if err != nil {
			t.Fatal(err)
		}
		shrunk := fold.Judge(problem, solution.Shrink())
		if !shrunk.Normalized || shrunk.Resemblance != got.Resemblance || shrunk.Size > got.Size {
			t.Errorf("case %d: shrinking turned %+v into %+v", i+1, got, shrunk)
		}
		compiled, err := fold.Compile(solution)
		if (err == nil) != want.Normalized {
			t.Errorf("case %d: compile says %v, but normalized is %v", i+1, err, want.Normalized)
		} else if err == nil && canonical(compiled) != canonical(mustProblem(t, want.Compiled)) {
			t.Errorf("case %d: compiled\n%s\nwant\n%s", i+1, compiled, want.Compiled)
		}
	}
}

func TestReadsEveryContestProblem(t *testing.T) {
	for _, name := range shared.Glob(t, "contest/problems", "*.txt") {
		if _, err := fold.ReadProblem(strings.NewReader(shared.Read(t, name))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

const squareProblem = "1\n4\n0,0\n1,0\n1,1\n0,1\n0\n"
