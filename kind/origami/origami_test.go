package origami

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/own"
	"github.com/stumper/stumper/kind/origami/internal/styles"
	"github.com/stumper/stumper/score"
)

func build(t testing.TB, recipe kind.Recipe) (kind.Puzzle, kind.Rejection) {
	t.Helper()
	k, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return k.Build(kind.Brief{Slack: 1, Samples: true}, recipe)
}

func exported(t *testing.T, key string, recipe kind.Recipe) (file foldFile) {
	t.Helper()
	var out bytes.Buffer
	if err := (origami{}).Export(&out, ".fold", key, recipe); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &file); err != nil {
		t.Fatal(err)
	}
	return file
}

// By Maekawa's theorem, mountains and valleys differ by two at each inner vertex of real paper.
func TestExportedCreasesObeyMaekawa(t *testing.T) {
	rng, checked := rand.New(rand.NewPCG(1, 1)), 0
	for niche := range 60 {
		p, _ := build(t, styles.Propose("classic", niche, styles.Limits{Size: 450}, rng).Text())
		file := exported(t, p.Key.String(), p.Recipe)
		for v := range file.Coordinates {
			count := map[assignment]int{}
			for i, edge := range file.Edges {
				if slices.Contains(edge[:], v) {
					count[file.Assignments[i]]++
				}
			}
			if count[border]+count[unknown] > 0 {
				continue
			}
			checked++
			if max(count[mountain]-count[valley], count[valley]-count[mountain]) != 2 {
				t.Errorf("%s: vertex %d has %v", p.Recipe, v, count)
			}
		}
	}
	if checked < 30 {
		t.Errorf("only %d inner vertices were settled", checked)
	}
}

func TestAnotherKeysHistorySettlesNothing(t *testing.T) {
	p, _ := build(t, "classic 4; all 0 0 4 4")
	own, other := exported(t, p.Key.String(), p.Recipe), exported(t, p.Key.String(), "classic 4; all 0 0 0 4")
	if slices.Contains(own.Assignments, unknown) || !slices.Contains(other.Assignments, unknown) {
		t.Errorf("its own history gives %v, and another %v", own.Assignments, other.Assignments)
	}
}

func TestRejections(t *testing.T) {
	for recipe, want := range map[kind.Recipe]kind.Rejection{
		"classic 4":                 noFolds,
		"nonsense":                  own.NoRecipe,
		"classic 4; all 0 0 4 4":    convex,
		"grid 8; rays 0 3 4 1":      "",
		"grid 100; rays 0 50 100 1": tooFine,
	} {
		if _, got := build(t, recipe); got != want {
			t.Errorf("%s: got %q, want %q", recipe, got, want)
		}
	}
}

func TestPointsFollowTheContest(t *testing.T) {
	got := origami{}.Points(900, []kind.Verdict{{Exact: true}, {Exact: true}, {Quality: 0.75}, {Quality: 0.25}, {}})
	if want := []float64{300, 300, 225, 75, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRecipe(f *testing.F) {
	f.Add("classic 8; turn 2 1 1 1; flap 0 0 3 8; all 8 8 8 2")
	f.Add("hub 12; twist 6 3 2 2 0 -1; hub 3 3 1 0 0 1 -1 -1; rays 0 5 1 1")
	f.Fuzz(func(t *testing.T, recipe string) {
		p, _ := build(t, kind.Recipe(recipe))
		if p.Problem == nil {
			return
		}
		if v := own.Verdict(p.Problem, p.Key.String()); !v.Exact && !strings.Contains(v.Reason, "over the limit") {
			t.Fatalf("the key is not exact: %+v", v)
		}
		exported(t, p.Key.String(), p.Recipe)
	})
}

// BenchmarkCandidate folds, compiles and scores classic candidates of about 1,000 bytes.
func BenchmarkCandidate(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	var recipes []styles.Recipe
	for niche := range 50 {
		recipes = append(recipes, styles.Propose("classic", niche, styles.Limits{Size: 1100}, rng))
	}
	model, n, bytes := score.Default(), 0, 0
	for b.Loop() {
		key, _, _ := styles.Build(recipes[n%len(recipes)])
		p, err := fold.Compile(key)
		if err != nil {
			b.Fatal(err)
		}
		model.Estimate(p, key.Size())
		n, bytes = n+1, bytes+key.Size()
	}
	b.ReportMetric(float64(n)/b.Elapsed().Seconds(), "candidates/s")
	b.ReportMetric(float64(bytes)/float64(n), "bytes")
}

func TestThePrintedPatternHasEachEdgeInItsColour(t *testing.T) {
	p, _ := build(t, "classic 4; all 0 4 0 0; all 4 0 0 0")
	var out bytes.Buffer
	if err := (origami{}).Export(&out, ".svg", p.Key.String(), p.Recipe); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Lines []struct {
			X1    float64 `xml:"x1,attr"`
			Y1    float64 `xml:"y1,attr"`
			X2    float64 `xml:"x2,attr"`
			Y2    float64 `xml:"y2,attr"`
			Style string  `xml:"style,attr"`
		} `xml:"line"`
	}
	if err := xml.Unmarshal(out.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	millimetres := map[string]float64{}
	for _, l := range svg.Lines {
		colour, _, _ := strings.Cut(strings.TrimPrefix(l.Style, "stroke:"), ";")
		millimetres[colour] += math.Hypot(l.X2-l.X1, l.Y2-l.Y1)
	}
	// A square folded in four has three half creases of one sort, and one of the other.
	red, blue := millimetres["#ff0000"], millimetres["#0000ff"]
	if millimetres["#000000"] != 4*180 || min(red, blue) != 90 || max(red, blue) != 270 || len(millimetres) != 3 {
		t.Errorf("the lengths by colour are %v", millimetres)
	}
}
