package score

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/internal/text"
)

const (
	folds      = 5
	minSamples = 30
)

// Sample is a problem of a contest, and how it fared.
type Sample struct {
	Problem      fold.Problem
	Setter       string
	SolutionSize int
	// Solvers is how many teams had solved it exactly when it was AgeHours old.
	// An age of zero is not known.
	Solvers  int
	AgeHours float64
}

// Validation says how well a model predicts problems of setters that it was not
// fitted on, in five folds. It knows no more of them than Estimate does.
type Validation struct {
	Samples, Setters int
	// Spearman is the rank correlation of predicted and real counts of solvers.
	Spearman, SpearmanWithoutSize float64
	// BySetter has a row for each setter, those with most problems first.
	BySetter []SetterResult
}

// SetterResult compares the medians of one setter's problems.
type SetterResult struct {
	Setter          string
	Problems        int
	Real, Predicted float64
}

type row struct {
	Sample
	features Features
	fold     int
}

// Fit fits a model to a contest's results, and cross-validates it by setter.
func Fit(samples []Sample) (*Model, Validation, error) {
	rows, setters := assignFolds(withOneSpelling(samples))
	if len(rows) < minSamples || len(setters) < folds {
		return nil, Validation{}, fmt.Errorf("a fit needs at least %d problems by %d setters, and there are %d by %d",
			minSamples, folds, len(rows), len(setters))
	}
	sized := make([]float64, len(rows))
	unsized := make([]float64, len(rows))
	actual := make([]float64, len(rows))
	for held := range folds {
		d, err := fitRows(slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.fold == held }))
		if err != nil {
			return nil, Validation{}, err
		}
		for i, r := range rows {
			if r.fold == held {
				actual[i] = math.Log1p(float64(r.Solvers))
				sized[i] = d.predict(r.features, r.SolutionSize)
				unsized[i] = d.predict(r.features, d.guessSize(r.features))
			}
		}
	}
	d, err := fitRows(rows)
	if err != nil {
		return nil, Validation{}, err
	}
	d.ErrorsWithSize = errorRange(sized, actual)
	d.ErrorsWithoutSize = errorRange(unsized, actual)
	var all []float64
	for _, r := range rows {
		all = append(all, hardness(d.predict(r.features, r.SolutionSize)))
	}
	for percent := range 101 {
		d.Percentiles = append(d.Percentiles, short(stats.Quantile(all, float64(percent)/100)))
	}
	v := Validation{
		Samples: len(rows), Setters: len(setters), Spearman: stats.Spearman(sized, actual),
		SpearmanWithoutSize: stats.Spearman(unsized, actual),
	}
	for _, setter := range setters {
		v.BySetter = append(v.BySetter, compare(setter, rows, sized))
	}
	return &Model{d}, v, nil
}

// withOneSpelling takes setters whose names differ only in case, spaces or encoding as one, spelled as it first was.
func withOneSpelling(samples []Sample) []Sample {
	samples = slices.Clone(samples)
	spellings := map[string]string{}
	for i, s := range samples {
		key := text.NameKey(s.Setter)
		spellings[key] = cmp.Or(spellings[key], s.Setter)
		samples[i].Setter = spellings[key]
	}
	return samples
}

// assignFolds deals the setters out, the busiest first, each to the smallest fold.
func assignFolds(samples []Sample) ([]row, []string) {
	count := map[string]int{}
	for _, s := range samples {
		count[s.Setter]++
	}
	mostFirst := func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) }
	setters := slices.SortedFunc(maps.Keys(count), mostFirst)
	foldOf, sizes := map[string]int{}, make([]int, folds)
	for _, setter := range setters {
		foldOf[setter] = slices.Index(sizes, slices.Min(sizes))
		sizes[foldOf[setter]] += count[setter]
	}
	rows := make([]row, len(samples))
	for i, s := range samples {
		rows[i] = row{s, Measure(s.Problem), foldOf[s.Setter]}
	}
	return rows, setters
}

func fitRows(rows []row) (modelData, error) {
	d := modelData{Format: modelFormat, Features: append(slices.Sorted(maps.Keys(rows[0].features)), solutionSize, age)}
	count := map[string]float64{}
	for _, r := range rows {
		count[r.Setter]++
	}
	var x, shapes [][]float64
	var counts, sizes, weights []float64
	for _, r := range rows {
		inputs := d.inputs(r.features, max(r.SolutionSize, 1), cmp.Or(r.AgeHours, referenceAge))
		x = append(x, inputs)
		counts = append(counts, math.Log1p(float64(r.Solvers)))
		shapes = append(shapes, inputs[:len(inputs)-2])
		sizes = append(sizes, inputs[len(inputs)-2])
		// A setter's many problems are often one design.
		weights = append(weights, math.Pow(count[r.Setter]/10, -0.3))
	}
	var err error
	if d.Solvers, err = fitRegressor(x, counts, weights, treeCount); err != nil {
		return d, err
	}
	d.Size, err = fitRegressor(shapes, sizes, weights, treeCount/3)
	return d, err
}

func (d *modelData) predict(f Features, size int) float64 {
	return d.Solvers.predict(d.inputs(f, max(size, 1), referenceAge), nil)
}

func errorRange(predicted, actual []float64) [2]float64 {
	errors := make([]float64, len(actual))
	for i := range errors {
		errors[i] = actual[i] - predicted[i]
	}
	return [2]float64{short(stats.Quantile(errors, 0.1)), short(stats.Quantile(errors, 0.9))}
}

func compare(setter string, rows []row, predictions []float64) SetterResult {
	var actual, predicted []float64
	for i, r := range rows {
		if r.Setter == setter {
			actual = append(actual, float64(r.Solvers))
			predicted = append(predicted, solvers(predictions[i]))
		}
	}
	return SetterResult{setter, len(actual), stats.Quantile(actual, 0.5), stats.Quantile(predicted, 0.5)}
}
