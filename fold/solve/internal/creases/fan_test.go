package creases

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
)

func randomGraph(t *testing.T, rng *rand.Rand) *Graph {
	point := func() fold.Point {
		return fold.Point{X: fold.NewRat(rng.Int64N(5), 4), Y: fold.NewRat(rng.Int64N(5), 4)}
	}
	var sheet fold.Sheet
	for folds := 0; folds < 3; {
		if next, err := sheet.Fold(fold.Onto(point(), point())); err == nil {
			sheet, folds = next, folds+1
		}
	}
	p, err := fold.Compile(sheet.Solution())
	if err != nil {
		t.Fatal(err)
	}
	meter := budget.New(t.Context(), 0)
	return NewGraph(skeleton.New(p, meter), EveryJoint, meter)
}

// everyWalk visits each walk of up to so many facets around a joint. It knows only the rays' angles and sides.
func everyWalk(g *Graph, from spoke, angle float64, facets int, visit func(to spoke, angle float64)) {
	visit(from, angle)
	rays := g.joints[g.rays[from.ray()].joint].rays
	sweep := func(to int32) float64 {
		turn := g.rays[to].angle - g.rays[from.ray()].angle
		if from.onRight() {
			turn = -turn
		}
		return math.Mod(turn+2*fullTurn, fullTurn)
	}
	for _, to := range rays {
		fits := facets > 0 && to != from.ray() && sweep(to) < math.Pi+1e-9 && angle+sweep(to) < fullTurn+1e-9
		for _, passed := range rays {
			fits = fits && (sweep(passed) >= sweep(to) || g.hasPaper(spoke(2*passed)|from&1))
		}
		if fits {
			everyWalk(g, spoke(2*to)|from&1^1, angle+sweep(to), facets-1, visit)
		}
	}
}

func TestFansAllowEveryWalkAroundAJoint(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	refused := 0
	for range 12 {
		g := randomGraph(t, rng)
		for _, g.fanStates = range []int{5, firstFanStates, fullFanStates} {
			for from := range spoke(2 * len(g.rays)) {
				everyWalk(g, from, 0, 5, func(to spoke, angle float64) {
					canEndAtBorder := g.rays[to.ray()].line.Rational && angle < math.Pi+1e-9
					if !g.fills(from, to, angle) || canEndAtBorder && !g.fillsToBorder(from, angle) {
						t.Fatalf("with %d states, a walk of %g from spoke %d to %d is ruled out", g.fanStates, angle, from, to)
					}
					if !g.fills(from, to, angle+1e-5) {
						refused++
					}
				})
			}
		}
	}
	if refused == 0 {
		t.Error("the fans rule nothing out")
	}
}
