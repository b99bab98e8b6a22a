package fold_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stumper/stumper/fold"
)

func point(t testing.TB, text string) fold.Point {
	t.Helper()
	p, err := fold.ParsePoint(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustFold(t *testing.T, s fold.Sheet, folds ...fold.Fold) fold.Sheet {
	t.Helper()
	s, err := s.Fold(folds...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantPlaces(t *testing.T, s fold.Sheet, places map[string]string) {
	t.Helper()
	for onPaper, want := range places {
		if got, _ := s.Where(point(t, onPaper)); got.String() != want {
			t.Errorf("the point %s lies at %s, want %s", onPaper, got, want)
		}
	}
}

func TestEachWayToNameAFold(t *testing.T) {
	bottom := fold.Segment{A: fold.Pt(0, 0), B: fold.Pt(1, 0)}
	for name, f := range map[string]fold.Fold{
		"along":        fold.Along(point(t, "0,1/2"), point(t, "1,1/2")),
		"onto a point": fold.Onto(fold.Pt(0, 1), fold.Pt(0, 0)),
		"onto an edge": fold.OntoEdge(point(t, "1/4,1"), bottom, fold.NewRat(1, 4)),
	} {
		t.Run(name, func(t *testing.T) {
			places := map[string]string{"1,1": "1,0", "1/3,3/4": "1/3,1/4", "1/3,1/4": "1/3,1/4"}
			wantPlaces(t, mustFold(t, fold.Sheet{}, f), places)
		})
	}
}

func TestAFlapLeavesTheOtherLayers(t *testing.T) {
	halved := mustFold(t, fold.Sheet{}, fold.Onto(fold.Pt(0, 1), fold.Pt(0, 0)))
	corner := fold.Onto(fold.Pt(1, 0), point(t, "3/4,1/4"))
	wantPlaces(t, mustFold(t, halved, corner), map[string]string{"1,1": "3/4,1/4", "1,0": "3/4,1/4"})
	for _, onFlap := range []string{"1,1", "19/20,19/20"} {
		flap := corner.OfFlap(point(t, onFlap))
		wantPlaces(t, mustFold(t, halved, flap), map[string]string{"1,1": "3/4,1/4", "1,0": "1,0"})
	}
	wantPlaces(t, halved, map[string]string{"1,1": "1,0"})
}

func TestFoldsAreNamedWhereTheSheetLies(t *testing.T) {
	turned, err := fold.Sheet{}.Shift(fold.Pt(5, 0)).Turn(fold.Pt(4, 3))
	if err != nil {
		t.Fatal(err)
	}
	wantPlaces(t, turned, map[string]string{"0,0": "4,3", "1,0": "24/5,18/5"})
	folded := mustFold(t, turned, fold.Onto(point(t, "24/5,18/5"), fold.Pt(4, 3)))
	wantPlaces(t, folded, map[string]string{"0,0": "4,3", "1,0": "4,3"})
	if _, err := fold.Compile(folded.Solution()); err != nil {
		t.Error(err)
	}
}

func TestWhatASheetRefuses(t *testing.T) {
	var flat fold.Sheet
	half := fold.Onto(fold.Pt(0, 1), fold.Pt(0, 0))
	for want, folds := range map[error][]fold.Fold{
		fold.ErrNoLine:   {{}},
		fold.ErrNoCrease: {half, half},
		fold.ErrNoFlap:   {half.OfFlap(point(t, "1/2,1/4"))},
	} {
		if got, err := flat.Fold(folds...); !errors.Is(err, want) || len(got.Pieces().Facets) != 1 {
			t.Errorf("got %v and %v, want %v and the flat sheet", err, got.Pieces(), want)
		}
	}
	for _, direction := range []fold.Point{{}, fold.Pt(1, 1)} {
		if _, err := flat.Turn(direction); !errors.Is(err, fold.ErrIrrationalTurn) {
			t.Errorf("turning towards %s gave %v", direction, err)
		}
	}
	if _, found := flat.Where(fold.Pt(2, 0)); found {
		t.Error("found a point outside the paper")
	}
}

func TestASheetSharesNothingWithWhatItReturns(t *testing.T) {
	s := mustFold(t, fold.Sheet{}, fold.Onto(fold.Pt(1, 1), fold.Pt(0, 0)))
	want := s.Pieces().String()
	for _, taken := range []fold.Solution{s.Pieces(), s.Solution()} {
		clear(taken.Source)
		clear(taken.Destination)
		clear(taken.Facets[0])
	}
	if got := s.Pieces().String(); got != want {
		t.Errorf("the sheet became\n%s", got)
	}
}

func TestTheCreasesOfAFoldingFoldItAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := folded(t).Shrink()
		var creases []fold.Segment
		for _, edge := range key.Edges() {
			if edge.Beside[1] != fold.NoFacet {
				creases = append(creases, fold.Segment{A: key.Source[edge.Ends[0]], B: key.Source[edge.Ends[1]]})
			}
		}
		again, err := fold.FromCreases(creases)
		if err != nil || len(again.Facets) != len(key.Facets) {
			t.Fatalf("got %d facets and %v, want %d", len(again.Facets), err, len(key.Facets))
		}
	})
	dangling := []fold.Segment{{A: fold.Pt(0, 0), B: point(t, "1/2,1/2")}}
	if _, err := fold.FromCreases(dangling); !errors.Is(err, fold.ErrNotFlat) {
		t.Errorf("a crease that ends inside the paper gave %v", err)
	}
}

func TestSolutionsAndProblemsSurviveJSON(t *testing.T) {
	huge := point(t, strings.Repeat("7", 60)+"/3,-1/2")
	key := mustFold(t, fold.Sheet{}, fold.Onto(fold.Pt(1, 1), point(t, "1/3,0"))).Shift(huge).Solution()
	type both struct {
		Key     fold.Solution
		Problem fold.Problem
	}
	data, err := json.Marshal(both{key, key.Outline()})
	var got both
	if err = errors.Join(err, json.Unmarshal(data, &got)); err != nil {
		t.Fatal(err)
	}
	if got.Key.String() != key.String() || got.Problem.String() != key.Outline().String() {
		t.Errorf("%s came back as %v", data, got)
	}
	var p fold.Point
	if err := json.Unmarshal([]byte(`{"X": 0.1, "Y": "2/4"}`), &p); err != nil || p.String() != "1/10,1/2" {
		t.Errorf("got %s, %v", p, err)
	}
	if err := json.Unmarshal([]byte(`{"X": {}}`), &p); err == nil {
		t.Error("an object was read as a number")
	}
}

func TestAProblemBuiltByHandIsValidated(t *testing.T) {
	ring := func(points string) (r fold.Ring) {
		for word := range strings.FieldsSeq(points) {
			r = append(r, point(t, word))
		}
		return r
	}
	for want, rings := range map[string][]fold.Ring{
		"no ring":          nil,
		"not a polygon":    {nil},
		"twice in a row":   {ring("0,0 1,0 1,1 0,0")},
		"runs clockwise":   {ring("0,0 0,1 1,1 1,0")},
		"crosses itself":   {ring("0,0 1,0 0,1 1,1")},
		"overlaps another": {ring("0,0 4,0 0,4"), ring("1,1 2,1 1,2")},
	} {
		if err := (fold.Problem{Silhouette: rings}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	flat := fold.Sheet{}.Solution()
	if err := flat.Outline().Validate(); err != nil {
		t.Error(err)
	}
	clockwise := fold.Problem{Silhouette: []fold.Ring{ring("0,0 0,1 1,1 1,0")}}
	if v := fold.Judge(clockwise, flat); v.Valid || !strings.Contains(v.Reason, "runs clockwise") {
		t.Errorf("a clockwise outline is judged %+v", v)
	}
}

func TestJudgingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	flat := fold.Sheet{}.Solution()
	v, err := fold.JudgeContext(ctx, flat.Outline(), strings.NewReader(flat.String()))
	if !errors.Is(err, context.Canceled) || v.Valid {
		t.Errorf("got %+v, %v", v, err)
	}
}
