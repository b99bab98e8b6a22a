package solve

import (
	"slices"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
)

func TestRefoldingFindsSimpleFoldsExactly(t *testing.T) {
	point := func(x, y int64) fold.Point { return fold.Pt(x, y).Scale(fold.NewRat(1, 12)) }
	sheet, err := fold.Sheet{}.Fold(
		fold.Onto(point(0, 12), point(9, 3)), fold.Onto(point(12, 0), point(4, 4)).OfFlap(point(12, 0)),
		fold.Onto(point(12, 12), point(12, 5)), fold.Onto(point(0, 0), point(5, 0)),
	)
	if err != nil {
		t.Fatal(err)
	}
	turned, _ := sheet.Turn(fold.Pt(5, 12))
	for _, s := range []fold.Sheet{sheet, turned.Shift(fold.Pt(1e18, -7))} {
		p := s.Solution().Outline()
		r := Solve(t.Context(), p, Options{Only: Refold, Steps: 100_000, ExactOnly: true})
		if !fold.Judge(p, r.Solution).Exact() {
			t.Errorf("it found nothing in %d steps for\n%s", r.Steps, p)
		}
	}
}

func TestRefoldingMakesASpikeWhoseCreaseTheSkeletonLacks(t *testing.T) {
	point := func(x, y int64) fold.Point { return fold.Pt(x, y).Scale(fold.NewRat(1, 12)) }
	// The top is folded down. Its corner then comes back up, to stick out past that first crease.
	spike := fold.Onto(point(0, 2), point(3, 9))
	sheet, err := fold.Sheet{}.Fold(fold.Onto(point(0, 12), point(0, 2)), spike.OfFlap(point(0, 12)))
	if err != nil {
		t.Fatal(err)
	}
	p, crease := sheet.Solution().Outline(), spike.Line()
	count := len(p.Skeleton)
	p.Skeleton = slices.DeleteFunc(p.Skeleton, func(s fold.Segment) bool {
		return geom.Orient(crease.A, crease.B, s.A) == 0 && geom.Orient(crease.A, crease.B, s.B) == 0
	})
	if len(p.Skeleton) == count {
		t.Fatal("the crease was not in the skeleton")
	}
	r := Solve(t.Context(), p, Options{Only: Refold, Steps: 100_000, ExactOnly: true})
	if !fold.Judge(p, r.Solution).Exact() {
		t.Errorf("it found nothing in %d steps for\n%s", r.Steps, p)
	}
}
