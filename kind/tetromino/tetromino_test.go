package tetromino

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

func mustRead(t testing.TB, text string) *problem {
	t.Helper()
	p, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestShapesHaveTheCourseworkNumbers(t *testing.T) {
	var got strings.Builder
	for shape := 1; shape <= shapeCount; shape++ {
		fmt.Fprint(&got, shape)
		for _, c := range shapes[shape] {
			fmt.Fprintf(&got, " %d,%d", c.Y, c.X)
		}
		got.WriteByte('\n')
	}
	if want := shared.Read(t, "pieces/tetromino/shapes.txt"); got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func TestSolvesTheCourseworkTargets(t *testing.T) {
	for _, name := range append(shared.Glob(t, "pieces/tetromino", "*-15x15.txt"),
		shared.Glob(t, "pieces/tetromino", "*-100x100.txt")...) {
		a := mustRead(t, shared.Read(t, name)).Solve(t.Context(), kind.Effort{Steps: 2 * budget.Second})
		if !a.Verdict.Exact {
			t.Errorf("%s: %s", name, a.Verdict.Summary)
		}
	}
}

func TestCheck(t *testing.T) {
	p := mustRead(t, "1 1 1 1\n1 1 1 0\n0 0 1 0\n\n1 1\n3 0\n")
	for answer, want := range map[string]string{
		"1 0 0\n10 0 2\n": "accuracy 1.000000", "1 0 0\n": "accuracy 0.500000",
		"1 0 2\n": "accuracy 0.250000, with 5 cells missed and 1 covered outside",
		"3 0 0\n": "more often than its cap of 0", "2 0 0\n": "leaves the grid", "1 0 0\n15 1 1\n": "overlaps that of line 1",
		"20 0 0\n": "no shape 20",
	} {
		if v := adapter.Verdict(p, answer); !strings.Contains(v.Summary+v.Reason, want) {
			t.Errorf("%q: got %+v, want %q", answer, v, want)
		}
	}
}

func TestARegionThatCannotBeTiledGetsTheBestPatch(t *testing.T) {
	a := mustRead(t, "11001\n10000\n").Solve(t.Context(), kind.Effort{Steps: budget.Millisecond})
	if a.Verdict.Quality != 0.5 {
		t.Errorf("got %s", a.Verdict.Summary)
	}
}

func TestFingerprintTurnsTheCapsWithTheGrid(t *testing.T) {
	wide := mustRead(t, "1111\n1000\n\n3 1\n").Fingerprint()
	if wide != mustRead(t, "11\n10\n10\n10\n\n2 1\n").Fingerprint() ||
		wide == mustRead(t, "11\n10\n10\n10\n\n3 1\n").Fingerprint() {
		t.Error("the fingerprint does not follow the turn")
	}
}

// BenchmarkArea shows how time grows with the area, at 5 steps a cell or until exact.
func BenchmarkArea(b *testing.B) {
	for _, side := range []int{200, 400, 800, 1600} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			puzzle, _ := tiling{}.Build(kind.Brief{},
				recipe{style: free, board: cells.Board{Width: side, Height: side}, density: 0.7}.text())
			var a kind.Attempt
			for b.Loop() {
				a = tiling{}.Solve(b.Context(), puzzle.Problem, kind.Effort{Steps: budget.Steps(5 * side * side)})
			}
			b.ReportMetric(a.Verdict.Quality*100, "%accuracy")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*side*side), "ns/cell")
		})
	}
}
