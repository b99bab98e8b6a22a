package origami

import (
	"context"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/fold/foldfile"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

func exported(t *testing.T, key string, recipe kind.Recipe, extension string) (content, note string) {
	t.Helper()
	var out strings.Builder
	export := kind.Export{Design: key, Recipe: recipe, Extension: extension}
	note, err := origami{}.Export(context.Background(), &out, export)
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), note
}

func isFoldable(t testing.TB, p layers.Pattern) bool {
	t.Helper()
	r, err := layers.Solve(context.Background(), p, layers.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Foldable
}

// proposals returns keys of each style in turn.
func proposals(t testing.TB, count int, limits styles.Limits) (puzzles []kind.Puzzle) {
	rng, names := rand.New(rand.NewPCG(1, 1)), styles.Names()
	for i := 0; len(puzzles) < count; i++ {
		if p, _ := build(t, styles.Propose(names[i%len(names)], i, limits, rng).Text()); p.Key != nil {
			puzzles = append(puzzles, p)
		}
	}
	return puzzles
}

// Solve has the checker look at the order that it finds under the signs that were read back.
func TestEveryExportedAssignmentFolds(t *testing.T) {
	shared.SkipIfShort(t)
	refuted := 0
	for _, p := range proposals(t, 200, styles.Limits{Size: 1500}) {
		content, note := exported(t, p.Key.String(), p.Recipe, foldExtension)
		back, err := foldfile.Read(content)
		if err != nil {
			t.Fatalf("%s: %v", p.Recipe, err)
		}
		hasUnknown, folds := strings.Contains(content, `"U"`), isFoldable(t, back.Pattern)
		if hasUnknown == folds || (note == "") != folds || !folds && len(back.Signs) > 0 {
			t.Errorf("%s: folds is %v, with %d signs and the note %q", p.Recipe, folds, len(back.Signs), note)
		}
		if !folds {
			refuted++
		}
	}
	t.Logf("%d keys are refuted", refuted)
}

func TestFoldsByHandLeaveTheirOwnSigns(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for niche := range 40 {
		p, _ := build(t, styles.Propose("classic", niche, styles.Limits{Size: 700, Paper: true}, rng).Text())
		pattern, err := readDesign(p.Key.String())
		h, historyErr := historyOf(p.Recipe)
		if err != nil || historyErr != nil {
			t.Fatal(err, historyErr)
		}
		pattern.Signs = h.signsOf(pattern.Solution)
		creases := strings.Count(letters(layers.Order{}.Signs(pattern.Solution)), "U")
		if len(pattern.Signs) != creases || !isFoldable(t, pattern) {
			t.Errorf("%s: the %d signs of its %d creases do not fold", p.Recipe, len(pattern.Signs), creases)
		}
	}
}

func letters(signs []layers.Sign) (all string) {
	for _, sign := range signs {
		all += string(sign)
	}
	return all
}

func TestPaperRejectsNarrowFacetsAndTrappedFlaps(t *testing.T) {
	k, err := New(kind.Values{paperOption: "true"})
	if err != nil {
		t.Fatal(err)
	}
	for recipe, want := range map[kind.Recipe]kind.Rejection{
		"classic 36; all 0 0 2 0": "", "classic 38; all 0 0 2 0": tooNarrow,
	} {
		p, _ := k.Build(kind.Brief{Slack: 1, Samples: true}, recipe)
		key, _ := readValid(p.Key.String())
		r, _ := styles.Parse(recipe)
		if got := paperFault(key, r); got != want {
			t.Errorf("%s is %q, not %q", recipe, got, want)
		}
	}
	trapped := 0
	for _, p := range proposals(t, 40, styles.Limits{Size: 700}) {
		r, _ := styles.Parse(p.Recipe)
		if h, hasFolds := styles.HistoryOf(r); hasFolds && !h.IsByHand() {
			trapped++
			if key, _ := readValid(p.Key.String()); paperFault(key, r) == "" {
				t.Errorf("%s is kept", p.Recipe)
			}
		}
	}
	if trapped == 0 {
		t.Error("no key had a trapped flap")
	}
}

// BenchmarkLayers orders keys of all styles, of up to 1,500 bytes.
func BenchmarkLayers(b *testing.B) {
	puzzles, slowest := proposals(b, 200, styles.Limits{Size: 1500}), time.Duration(0)
	for n := 0; b.Loop(); n++ {
		key, start := puzzles[n%len(puzzles)].Key.String(), time.Now()
		if _, isKnown := (origami{}).Folds(key); !isKnown {
			b.Fatal("no verdict on", key)
		}
		slowest = max(slowest, time.Since(start))
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}

func TestThePrintedPatternHasEachEdgeInItsColour(t *testing.T) {
	p, _ := build(t, "classic 4; all 0 4 0 0; all 4 0 0 0")
	out, _ := exported(t, p.Key.String(), p.Recipe, svgExtension)
	var svg struct {
		Lines []struct {
			X1    float64 `xml:"x1,attr"`
			Y1    float64 `xml:"y1,attr"`
			X2    float64 `xml:"x2,attr"`
			Y2    float64 `xml:"y2,attr"`
			Style string  `xml:"style,attr"`
		} `xml:"line"`
	}
	if err := xml.Unmarshal([]byte(out), &svg); err != nil {
		t.Fatal(err)
	}
	millimetres := map[string]float64{}
	for _, l := range svg.Lines {
		colour, _, _ := strings.Cut(strings.TrimPrefix(l.Style, "stroke:"), ";")
		millimetres[colour] += math.Hypot(l.X2-l.X1, l.Y2-l.Y1) / 10
	}
	// A square folded in four has three half creases of one sort, and one of the other.
	red, blue := millimetres["#ff0000"], millimetres["#0000ff"]
	if millimetres["#000000"] != 4*180 || min(red, blue) != 90 || max(red, blue) != 270 || len(millimetres) != 3 {
		t.Errorf("the lengths by colour are %v", millimetres)
	}
}
