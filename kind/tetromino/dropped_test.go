package tetromino

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
)

// dropped makes a target as the course does, by dropping pieces at random. It has exactly
// their stock, or else bans the first three shapes.
func dropped(side int, density float64, style kind.Style, seed uint64) *problem {
	const bannedShapes = 3
	rng, p := rand.New(rand.NewPCG(seed, 7)), newProblem()
	p.Board, p.region = cells.Board{Width: side, Height: side}, slices.Repeat([]bool{true}, side*side)
	t := newTiler(p, nil, nil)
	for tries := 400 * p.Area(); tries > 0 && float64(4*t.placed) < density*float64(p.Area()); tries-- {
		g := pieceIDOf(t.index(p.Cell(rng.IntN(p.Area()))), 1+rng.IntN(shapeCount))
		if (style == stock || g.shape() > bannedShapes) && t.fits(g.first(), g.shape()) && t.gain(g, 4) {
			t.put(g)
		}
	}
	p.size = 4 * t.placed
	for i := range p.region {
		p.region[i] = t.states[t.index(p.Cell(i))].owner != 0
	}
	if style == stock {
		p.caps = t.used
	} else {
		clear(p.caps[:bannedShapes+1])
	}
	return p
}

// On this target, sweeps from the first start leave four cells bare for ever.
func TestAStaleStartIsGivenUp(t *testing.T) {
	if a := dropped(100, 0.65, banned, 13).Solve(t.Context(), kind.Effort{Steps: 4 * budget.Second}); !a.Verdict.Exact {
		t.Error(a.Verdict.Summary)
	}
}

func TestATargetIsReadAsPeopleWriteIt(t *testing.T) {
	const want = "011\n011\n\n1 1\n"
	for _, text := range []string{
		"[[0,1,1],[0,1,1]]\n\n1 1\n",
		"target = [\n  [0, 1, 1],  # top\n  [0, 1,\n   1]\n]\n1 1", "[[0 1 1]\n [0 1 1]]\n\n1 1",
		"0,1,1\n0,1,1\n,,\n1,1,\n", "0;1;1\n0;1;1\n\n1;1",
	} {
		if got := mustRead(t, text).String(); got != want {
			t.Errorf("%q was read as %q", text, got)
		}
	}
	for _, text := range []string{"[[0,1,1],[0,1", "[[0,1,1],[0,1]]", "[[0,2,1]]"} {
		if p, err := read(text); err == nil {
			t.Errorf("%q was read as %q", text, p)
		}
	}
}

// BenchmarkDropped counts how many of four targets are exact within five million steps.
func BenchmarkDropped(b *testing.B) {
	for _, side := range []int{100, 300} {
		for _, density := range []float64{0.5, 0.6, 0.7, 0.8} {
			b.Run(fmt.Sprintf("side=%d/density=%g", side, density), func(b *testing.B) {
				for b.Loop() {
					exact, worst := 0.0, 1.0
					for seed, style := range []kind.Style{stock, banned, stock, banned} {
						a := dropped(side, density, style, uint64(seed)).Solve(b.Context(), kind.Effort{Steps: 5 * budget.Second})
						worst = min(worst, a.Verdict.Quality)
						if a.Verdict.Exact {
							exact++
						}
					}
					b.ReportMetric(exact, "exact")
					b.ReportMetric(1e6*(1-worst), "worst-missed-per-million")
				}
			})
		}
	}
}
