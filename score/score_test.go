package score_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/score"
)

const (
	square = "1 4 0,0 1,0 1,1 0,1 4 0,0 1,0 1,0 1,1 1,1 0,1 0,1 0,0"
	ell    = "1 6 0,0 1/2,0 1/2,1/4 1/4,1/4 1/4,1/2 0,1/2 2 0,0 1/4,1/4 0,1/4 1/4,0"
)

func read(text string) fold.Problem {
	p, err := fold.ReadProblem(strings.NewReader(text))
	if err != nil {
		panic(err)
	}
	return p
}

func Example() {
	flat, bent := score.Default().Estimate(read(square), 31), score.Default().Estimate(read(ell), 400)
	fmt.Println(bent.Hardness > flat.Hardness, bent.Solvers < flat.Solvers, bent.Features["reflex_vertices"])
	// Output: true true 1
}

func TestFeaturesOfAnEll(t *testing.T) {
	got := score.Measure(read(ell))
	for name, want := range (score.Features{
		"non_convex": 1, "vertices": 6, "holes": 0, "area": 3.0 / 16, "hull_deficit": 1.0 / 7, "crossings": 1, "segments": 2,
		"right_angles": 1, "rational_segments": 0,
	}) {
		if math.Abs(got[name]-want) > 1e-12 {
			t.Errorf("%s is %g, want %g", name, got[name], want)
		}
	}
}

func checkEstimate(t *testing.T, name string, p fold.Problem) {
	t.Helper()
	e := score.Default().Estimate(p, 0)
	if !(0 <= e.Hardness && e.Hardness <= 1 && e.SolversLow <= e.Solvers && e.Solvers <= e.SolversHigh && e.Points >= 0) {
		t.Errorf("%s: %+v", name, e)
	}
	for feature, value := range e.Features {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			t.Errorf("%s: %s is %g", name, feature, value)
		}
	}
}

func TestExtremeProblemsGetFiniteScores(t *testing.T) {
	huge := "1" + strings.Repeat("0", 400)
	for _, text := range []string{
		"1 3 0,0 H,0 0,H 1 0,0 1,1", "1 3 0,0 1/H,0 0,1/H 1 0,0 H,1", "1 3 0,0 1,0 0,1/H 1 0,0 0,0",
	} {
		checkEstimate(t, text, read(strings.ReplaceAll(text, "H", huge)))
	}
}

func TestScoresEveryContestProblem(t *testing.T) {
	for _, name := range shared.Glob(t, "contest/problems", "*.txt") {
		checkEstimate(t, name, read(shared.Read(t, name)))
	}
}

func TestTheShippedModelIsTheFitToTheContest(t *testing.T) {
	samples, err := score.ReadSamples(shared.Path(t, "contest/index.tsv"), shared.Path(t, "contest/problems"))
	if err != nil {
		t.Fatal(err)
	}
	model, validation, err := score.Fit(samples)
	if err != nil || validation.Spearman < 0.92 {
		t.Fatalf("Spearman %.3f: %v", validation.Spearman, err)
	}
	var saved bytes.Buffer
	if err := model.Write(&saved); err != nil {
		t.Fatal(err)
	}
	if model, err = score.ReadModel(&saved); err != nil {
		t.Fatal(err)
	}
	for _, s := range samples[:50] { // floats may differ a little between architectures
		got := score.Default().Estimate(s.Problem, s.SolutionSize).Hardness
		want := model.Estimate(s.Problem, s.SolutionSize).Hardness
		if math.Abs(got-want) > 0.03 {
			t.Fatalf("the shipped model says %.3f, and a new fit %.3f: run stumper fit again", got, want)
		}
	}
}

func TestTablesAreReadAsSpreadsheetsSaveThem(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	write("7.txt", ell)
	const table = "id\tsetter\tsolution_size\tage_hours\texact_solvers\n7\tx\t400\t12\t3\n8\tx\t400\t2\t0\n9\tx\t400\t\t\n"
	for _, variant := range []string{
		table,
		strings.Replace(table, "\n7\t", "\n7.0\t", 1) + "Total\t\t1200\t\t3\n",
		strings.NewReplacer("\t12\t", ";12,5;", "\t", ";").Replace(table),
		"\ufeffResults\r\n\r\n" + strings.NewReplacer("\t", ";", "\n", "\r\n", "setter", " Setter ").Replace(table),
	} {
		samples, err := score.ReadSamples(write("table", variant), dir)
		if err != nil || len(samples) != 1 || samples[0].Solvers != 3 || samples[0].SolutionSize != 400 {
			t.Errorf("%q gave %d samples: %v", variant, len(samples), err)
		}
	}
	grouped, _ := score.ReadSamples(write("table", strings.Replace(table, "400", "1,200", 1)), dir)
	if len(grouped) != 1 || grouped[0].SolutionSize != 1200 {
		t.Errorf("a size of 1,200 gave %v", grouped)
	}
	_, err := score.ReadSamples(write("table", strings.Replace(table, "400", "1.200", 1)), dir)
	if err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("a size of 1.200 gave %v", err)
	}
}

func FuzzReadModel(f *testing.F) {
	regressor := `{"low":[0,0],"high":[9,9],"means":[0,0],"weights":[1,1],` +
		`"trees":[{"inputs":[0,-1,-1],"cuts":[1,0,0],"values":[0,1,2]}]}`
	f.Add(`{"format":1,"features":["solution_size","age_hours"],"solvers":` + regressor + `,"percentiles":[0` +
		strings.Repeat(",1", 100) + `]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if model, err := score.ReadModel(strings.NewReader(text)); err == nil {
			if h := model.Estimate(read(ell), 0).Hardness; !(0 <= h && h <= 1) {
				t.Fatalf("hardness %g", h)
			}
		}
	})
}

func TestFitTakesFeaturesThatNeverVaryAndSettersHoweverSpelled(t *testing.T) {
	p, err := fold.ReadProblem(strings.NewReader("1 3 0,0 1,0 1,1 0"))
	if err != nil {
		t.Fatal(err)
	}
	setters := []string{"Red Team", "red team", " RedTeam", "b", "c", "d", "e"}
	for count := 35; count < 50; count++ {
		var samples []score.Sample
		for i := range count {
			samples = append(samples, score.Sample{Problem: p, Setter: setters[i%7], SolutionSize: 100 + i, Solvers: 60 - i})
		}
		if _, v, err := score.Fit(samples); err != nil || v.Setters != 5 {
			t.Fatalf("%d samples gave %d setters, and %v", count, v.Setters, err)
		}
	}
}

// FuzzTable wants every row that is read from a table of results to have numbers that a fit can take.
func FuzzTable(f *testing.F) {
	dir := f.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "1.txt"), []byte("1 3 0,0 1,0 0,1 0"), 0o600); err != nil {
		f.Fatal(err)
	}
	f.Add("id\tsetter\tsolution_size\texact_solvers\n1\tAda\t100\t3\n")
	f.Add("id;setter;solution_size;exact_solvers;age_hours\r\n1;\"Zoë\";1.000;3;25,5\r\n")
	f.Fuzz(func(t *testing.T, content string) {
		table := filepath.Join(t.TempDir(), "table.csv")
		if err := os.WriteFile(table, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		samples, _ := score.ReadSamples(table, dir)
		for _, s := range samples {
			if s.SolutionSize < 1 || s.Solvers < 0 {
				t.Errorf("it reads %+v", s)
			}
		}
	})
}
