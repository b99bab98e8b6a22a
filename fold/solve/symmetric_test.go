package solve

import (
	"math/rand/v2"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// symmetricProblem folds two flaps, each with its images, and then turns the result.
func symmetricProblem(t *testing.T, y geom.Isometry, folds ...[2]string) fold.Problem {
	t.Helper()
	var sheet fold.Sheet
	for _, f := range folds {
		vertex, _ := fold.ParsePoint(f[0])
		target, _ := fold.ParsePoint(f[1])
		for first := vertex; ; {
			from, _ := sheet.Where(vertex)
			to, _ := sheet.Where(target)
			var err error
			if sheet, err = sheet.Fold(fold.Onto(from, to).OfFlap(vertex)); err != nil {
				t.Fatal(err)
			}
			if vertex, target = y.Apply(vertex), y.Apply(target); vertex.Equal(first) {
				break
			}
		}
	}
	sheet, _ = sheet.Turn(fold.Pt(4, 3))
	p, err := fold.Compile(sheet.Solution())
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEachSymmetricSearchSolvesAloneWhatHasItsSymmetry(t *testing.T) {
	for name, y := range map[string]geom.Isometry{
		"mirror": geom.SquareMirror, "diagonal": geom.SquareDiagonal, "half": geom.SquareHalf, "quarter": geom.SquareQuarter,
	} {
		p := symmetricProblem(t, y, [2]string{"1,0", "3/4,1/8"}, [2]string{"1,0", "29/32,1/16"})
		for number := range 3 { // refolding, and the search for creases on each graph
			meter := budget.New(t.Context(), budget.Second)
			j := &job{task: &task.Task{Problem: p}, skeleton: skeleton.New(p, meter), meter: meter}
			j.rng = rand.New(rand.NewPCG(1, 1))
			isSolved := false
			for _, ofSkeleton := range geom.Symmetries(j.skeleton.Runs) {
				if ofSkeleton.Mirror == y.Mirror && (y.Mirror || ofSkeleton.Turn.Equal(y.Turn)) {
					isSolved = isSolved || j.searchesAssuming(ofSkeleton, 1, y)[number].start().Run() == task.Solved
				}
			}
			if _, verdict := j.task.Best(); !isSolved || !verdict.Exact() {
				t.Errorf("search %d missed the %s", number, name)
			}
		}
	}
}
