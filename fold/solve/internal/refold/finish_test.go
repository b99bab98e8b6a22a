package refold

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

func TestAFinishingMoveIsScoredAsTheStateThatItMakes(t *testing.T) {
	point := func(x, y int64) fold.Point { return fold.Pt(x, y).Scale(fold.NewRat(1, 12)) }
	sheet, err := fold.Sheet{}.Fold(
		fold.Onto(point(0, 12), point(9, 3)), fold.Onto(point(12, 0), point(4, 4)).OfFlap(point(12, 0)),
		fold.Onto(point(12, 12), point(12, 5)), fold.Onto(point(0, 0), point(5, 0)),
	)
	if err != nil {
		t.Fatal(err)
	}
	problem, meter, rng := sheet.Solution().Outline(), budget.New(t.Context(), 0), rand.New(rand.NewPCG(1, 1))
	s := New(skeleton.New(problem, meter), &task.Task{Problem: problem}, nil, &skeleton.Hints{}, rng, meter).(*Search)
	f := s.finisher
	f.rimWeights = drawRimWeights(0, 1, rng)
	f.rimWeights.facet = 0
	scoreOf := func(p *paperState) float64 {
		f.draw(p)
		return -f.costOf(&f.whole)
	}
	tried, wrong := 0, 0
	for _, p := range s.roots[:10] {
		for range 4 {
			var moves []move
			f.eachMove(scored{p, scoreOf(p)}, func(m move) { moves = append(moves, m) })
			for _, m := range moves {
				if tried++; math.Abs(m.score-scoreOf(m.from.fold(m.line, m.moved))) > 1e-9 {
					wrong++
				}
			}
			if moves != nil {
				m := moves[rng.IntN(len(moves))]
				p = p.fold(m.line, m.moved)
			}
		}
	}
	if tried < 500 || wrong > 0 {
		t.Errorf("%d of %d moves were scored otherwise than their states", wrong, tried)
	}
}
