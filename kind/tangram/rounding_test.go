package tangram

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

// published returns a figure as a book would give it: turned, shifted, and with every coordinate rounded.
func published(tb testing.TB, rng *rand.Rand, style kind.Style, decimals int) *problem {
	tb.Helper()
	brief := kind.Brief{Style: style}
	var puzzle kind.Puzzle
	for puzzle.Problem == nil {
		puzzle, _ = tangram{}.Build(brief, tangram{}.Propose(brief, rng))
	}
	p, scale := puzzle.Problem.(*problem), math.Pow(10, float64(decimals))
	turn, shift := cmplx.Rect(1, 2*math.Pi*rng.Float64()), complex(rng.Float64(), rng.Float64())
	for _, polygons := range [][]polygon{p.rings, p.pieces} {
		for i := range polygons {
			polygons[i] = polygons[i].moved(turn, shift)
			for k, v := range polygons[i] {
				polygons[i][k] = complex(rounded(real(v), scale), rounded(imag(v), scale))
			}
		}
	}
	return mustRead(tb, p.String())
}

// The steps for a figure: a short try, and about what solve has within its default timeout.
const (
	shortTry = 2 * budget.Second
	fullTry  = 10 * budget.Second
)

// tally solves figures of each style, and counts how the attempts ended.
func tally(tb testing.TB, figures, decimals int, steps budget.Steps) (solved, refuted, nearMisses int) {
	tb.Helper()
	rng := rand.New(rand.NewPCG(uint64(decimals), 1))
	for i := range figures {
		p := published(tb, rng, []kind.Style{classic, classic, holed, dissection}[i%4], decimals)
		switch a := p.Solve(tb.Context(), kind.Effort{Steps: steps}); {
		case a.Verdict.Exact:
			solved++
		case a.Refuted:
			refuted++
		case strings.Contains(a.Note, "rounding"):
			nearMisses++
		}
	}
	return solved, refuted, nearMisses
}

func TestRoundedFiguresAreSolvedOrBlamedOnRounding(t *testing.T) {
	shared.SkipIfShort(t)
	const figures = 24
	for _, decimals := range []int{6, 5} {
		if solved, _, _ := tally(t, figures, decimals, shortTry); solved != figures {
			t.Errorf("%d of %d are solved at %d decimals", solved, figures, decimals)
		}
	}
	if solved, _, nearMisses := tally(t, figures/6, 4, shortTry); solved+nearMisses != figures/6 || nearMisses == 0 {
		t.Errorf("at 4 decimals, %d are solved and %d blamed on rounding", solved, nearMisses)
	}
}

func TestTheToleranceThatIsAdvisedWorks(t *testing.T) {
	p := published(t, rand.New(rand.NewPCG(1, 1)), classic, 3)
	note := p.Solve(t.Context(), kind.Effort{Steps: shortTry}).Note
	_, advised, _ := strings.Cut(note, "use --tolerance ")
	k, err := New(kind.Values{toleranceOption: advised})
	if err != nil {
		t.Fatalf("%s: %v", note, err)
	}
	looser, err := k.Read(p.String())
	if err != nil {
		t.Fatal(err)
	}
	a := k.Solve(t.Context(), looser, kind.Effort{Steps: shortTry})
	if !a.Verdict.Exact || adapter.Verdict(p, a.Answer).Exact {
		t.Errorf("with --tolerance %s: %+v", advised, a)
	}
}

func TestFiguresInSeveralParts(t *testing.T) {
	const unit, half = "[[0,0],[1,0],[1,1],[0,1]]", "[[0,0],[1,0],[0,1]]"
	for name, text := range map[string]string{
		"apart":        `"shape": [` + unit + `, [[2,0],[3,0],[3,1],[2,1]]], "pieces": [` + unit + "," + unit + "]",
		"side by side": `"shape": [` + unit + `, [[1,0],[2,0],[2,1],[1,1]]], "pieces": [[[0,0],[2,0],[2,1],[0,1]]]`,
		"corner to corner": `"shape": [[0,0],[1,0],[1,1],[2,1],[2,2],[1,2],[1,1],[0,1]], ` +
			`"pieces": [` + unit + "," + unit + "]",
		"a tip on an edge": `"shape": [[0,0],[1,0],[1,0.5],[2,-0.5],[2,0.5],[1.00001,0.5],[1,1],[0,1]], ` +
			`"pieces": [` + unit + "," + half + "]",
		"joined by a corridor": `"shape": [[0,0],[1,0],[1,1],[2,2],[3,2],[3,3],[2,3],[2,2],[1,1],[0,1]], ` +
			`"pieces": [` + unit + "," + unit + "]",
		"a hole at the rim": `"shape": [[0,0],[2,0],[2,1],[0,1]], "holes": [` + unit + `], "pieces": [` + unit + "]",
		"an island in a hole": `"shape": [` + unit + `, [[-2,-1],[2,-1],[2,2],[-2,2]]], ` +
			`"holes": [[[-1,-1],[2,-1],[2,2],[-1,2]]], "pieces": [` + unit + ", [[0,0],[1,0],[1,3],[0,3]]]",
	} {
		p := mustRead(t, mustRead(t, "{"+text+"}").String())
		if a := p.Solve(t.Context(), kind.Effort{Steps: budget.Second}); !a.Verdict.Exact {
			t.Errorf("%s: %s", name, a.Note)
		}
	}
	overlapping := `{"shape": [[[0,0],[2,0],[2,1],[0,1]], [[1,0],[3,0],[3,1],[1,1]]], "pieces": [` + unit + "]}"
	if _, err := read(overlapping, 0); err == nil || !strings.Contains(err.Error(), "overlaps another part") {
		t.Errorf("parts that overlap gave %v", err)
	}
}

func TestEachPieceMayBeOffByTheTolerance(t *testing.T) {
	p := mustRead(t,
		`{"shape": [[0,0],[2,0],[2,1],[0,1]], "pieces": [[[0,0],[1,0],[1,1],[0,1]], [[0,0],[1,0],[1,1],[0,1]]]}`)
	for off, want := range map[float64]bool{9e-6: true, -9e-6: true, 2e-5: false} {
		answer := fmt.Sprintf(`[{"rotate": 0, "translate": [%g, %[1]g]}, {"rotate": 0, "translate": [%g, %g]}]`,
			off, 1-off, -off)
		if v := adapter.Verdict(p, answer); v.Exact != want {
			t.Errorf("off by %g: %+v", off, v)
		}
	}
}

func TestUnknownFieldsAreNamed(t *testing.T) {
	const figure = `{"shape": [[0,0],[1,0],[0,1]], "pieces": [[[0,0],[1,0],[0,1]]], `
	if _, err := read(figure+`"hole": []}`, 0); err == nil || !strings.Contains(err.Error(), `write "holes"`) {
		t.Errorf("a misspelling gave %v", err)
	}
	p := mustRead(t, figure+`"notes": ["page 3"], "shape_name": "cat"}`)
	if notes := p.Notes(); len(notes) != 2 || !strings.Contains(notes[0], `"notes"`) {
		t.Errorf("got the notes %q", notes)
	}
	for field, isHarmless := range map[string]bool{"flipped": false, "rotateCenter": false, "filp": false, "id": true} {
		v := adapter.Verdict(p, fmt.Sprintf(`[{"rotate": 0, "translate": [0, 0], %q: 1}]`, field))
		if v.Exact != isHarmless || !strings.Contains(v.Summary+v.Reason, field) {
			t.Errorf("%s: %+v", field, v)
		}
	}
}

// BenchmarkRounded solves the same 500 figures within each number of steps, at each precision.
func BenchmarkRounded(b *testing.B) {
	for _, decimals := range []int{6, 5, 4} {
		for _, steps := range []budget.Steps{shortTry, fullTry} {
			b.Run(fmt.Sprintf("%d-decimals/%d-steps", decimals, steps), func(b *testing.B) {
				for b.Loop() {
					solved, refuted, nearMisses := tally(b, 500, decimals, steps)
					b.ReportMetric(float64(solved), "solved")
					b.ReportMetric(float64(refuted), "refuted")
					b.ReportMetric(float64(nearMisses), "blamed-on-rounding")
				}
			})
		}
	}
}
