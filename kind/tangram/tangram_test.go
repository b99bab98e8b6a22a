package tangram

import (
	"math/cmplx"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

func mustRead(t testing.TB, text string) *problem {
	t.Helper()
	p, err := read(text, 0)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheTwentyConvexFigures(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, name := range shared.Glob(t, "pieces/tangram", "convex-*.json") {
		for round := range 6 {
			p, turn := mustRead(t, shared.Read(t, name)), cmplx.Rect(100, 7*rng.Float64())
			for _, ring := range append(p.rings, p.pieces...) {
				for i := 0; i < len(ring) && round > 0; i++ {
					ring[i] = complex(rounded(real(ring[i]*turn), 1e7), rounded(imag(ring[i]*turn), 1e7))
				}
			}
			a := mustRead(t, p.String()).Solve(t.Context(), kind.Effort{Steps: budget.Second / 2})
			if possible := strings.Contains(name, "yes"); a.Verdict.Exact != possible || a.Refuted == possible {
				t.Errorf("%s, round %d: got %+v", name, round, a)
			}
		}
	}
}

func TestCheck(t *testing.T) {
	p := mustRead(t, `{"shape": [[0,0],[2,0],[2,1],[0,1]], "pieces": [[[0,0],[2,0],[0,1]], [[0,0],[0,1],[-2,0],[0,0]]]}`)
	for second, want := range map[string]string{
		`"flip": true, "rotate": 3.14159265, "translate": [2, 1]`:         "make the shape",
		`"flip": true, "rotate": 3.14159265, "translate": [2.000009, 1]`:  "make the shape",
		`"flip": true, "rotate": 3.14159265, "translate": [2, 1.0001]`:    "piece 1 is not inside",
		`"flip": false, "rotate": 0, "translate": [2, 0]`:                 "piece 1 overlaps piece 0",
		`"flip": true, "rotate": 0, "translate": [0, 0]`:                  "piece 1 overlaps piece 0",
		`"flip": true, "translate": [2, 1]`:                               "needs a number as rotate",
		`"flip": "yes", "rotate": 3.14159265, "translate": [2.000009, 1]`: "line 1: expected a list",
	} {
		v := adapter.Verdict(p, `[{"rotate": 0, "translate": [0, 0]}, {`+second+`}]`)
		if !strings.Contains(v.Summary+v.Reason, want) {
			t.Errorf("%s: got %+v, want %q", second, v, want)
		}
	}
	upright := mustRead(t, `{"shape": [[0,0],[0,-2],[1,0]], "pieces": [[[0,0],[2,0],[0,1]]]}`)
	if !adapter.Verdict(upright, `[{"rotate": 1.57079633, "translate": [0, 0]}]`).Exact {
		t.Error("rotate is not clockwise")
	}
}

func TestConcavePiecesAroundAHole(t *testing.T) {
	p := mustRead(t, `{"shape": [[0,0],[3,0],[3,3],[0,3]], "holes": [[[1,1],[2,1],[2,2],[1,2]]],
		"pieces": [[[0,0],[3,0],[3,1],[1,1],[1,2],[0,2]], [[0,0],[2,0],[2,1],[1,1],[1,3],[0,3]]]}`)
	if a := p.Solve(t.Context(), kind.Effort{Steps: budget.Second}); !a.Verdict.Exact {
		t.Errorf("got %+v", a)
	}
}

// A square with a notch to its centre has the same five corners in four poses.
func TestAuditTellsPosesWithTheSameCornersApart(t *testing.T) {
	square := polygon{0, 2, 2 + 2i, 2i}
	for side := range square {
		notch := polygon{square.at(side), square.at(side + 1), 1 + 1i}
		rest := polygon{square.at(side), 1 + 1i, square.at(side + 1), square.at(side + 2), square.at(side + 3)}
		p := &problem{
			rings: []polygon{{0, 4, 4 + 2i, 2i}}, pieces: []polygon{rest, notch, rest.moved(1, 2), notch.moved(1, 2)},
		}
		if err := p.Audit(write(make([]placement, len(p.pieces)))); err != nil {
			t.Errorf("notch in side %d: %v", side, err)
		}
	}
}

// These keys lay long sides along short remnants, many times in a row.
func TestErrorsDoNotGrowFromPieceToPiece(t *testing.T) {
	for _, genes := range []kind.Recipe{
		"46311 616168 127257 391501 267420 278036 889802 375056 766504 944716 753779 695471 53106 446601 808401 618340 " +
			"420381 323256 330686 530292",
		"556452 955009 95756 970596 125323 606982 137733 684530 237498 470049 881596 719164 107584 398724 438898 237909 " +
			"160119 231826 454187 408297",
	} {
		puzzle, _ := tangram{}.Build(kind.Brief{}, "dissection "+genes)
		if err := (tangram{}).Audit(puzzle.Problem, puzzle.Key.String()); err != nil {
			t.Errorf("%s: %v", genes, err)
		}
	}
}

// BenchmarkBlind solves puzzles as they are drawn, before any choice for hardness, in 3 million steps each.
func BenchmarkBlind(b *testing.B) {
	for style, count := range map[kind.Style]int{classic: 200, holed: 200, dissection: 100} {
		b.Run(string(style), func(b *testing.B) {
			solved := 0
			for b.Loop() {
				rng, brief := rand.New(rand.NewPCG(1, 1)), kind.Brief{Style: style}
				solved = 0
				for range count {
					puzzle, _ := tangram{}.Build(brief, tangram{}.Propose(brief, rng))
					if mustRead(b, puzzle.Problem.String()).Solve(b.Context(), kind.Effort{Steps: 3 * budget.Second}).Verdict.Exact {
						solved++
					}
				}
			}
			b.ReportMetric(100*float64(solved)/float64(count), "%solved")
		})
	}
}
