// Package score predicts how many entrants of a contest would solve an origami
// problem, from cheap features and a model fitted to a real contest's results.
//
// The model predicts log(1 + solvers) after a day, by a ridge regression plus 300 small boosted trees. The hardness
// falls linearly with that. Without a key, a second model estimates the key's size.
package score

import (
	"cmp"
	_ "embed" // for the shipped model
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/text"
)

const (
	modelFormat = 1
	// referenceAge is the age in hours of the problem that a prediction is for.
	referenceAge = 24
	// easiest is log(1 + solvers) of a problem of hardness 0: about 150 solvers.
	easiest = 5
)

// Model predicts a problem's results. It is safe for concurrent use. Nil and the zero
// value estimate as Default does.
type Model struct{ data modelData }

type modelData struct {
	Format int `json:"format"`
	// Features names the inputs, ending with the solution's size and the problem's age.
	Features []Feature `json:"features"`
	// Solvers estimates log(1 + solvers), and Size the input for a size that is not known.
	Solvers regressor `json:"solvers"`
	Size    regressor `json:"size"`
	// Errors are the 10th and 90th percentiles of the error in cross-validation.
	ErrorsWithSize    [2]float64 `json:"errors_with_size"`
	ErrorsWithoutSize [2]float64 `json:"errors_without_size"`
	// Percentiles are those of the hardness of the contest's problems, from 0 to 100.
	Percentiles []float64 `json:"percentiles"`
}

//go:embed model.json
var shipped string

var loadShipped = sync.OnceValue(func() *Model {
	m, err := ReadModel(strings.NewReader(shipped))
	if err != nil {
		panic("the shipped model is damaged: " + err.Error())
	}
	return m
})

// Default returns the model fitted to the results of the ICFP Programming Contest 2016.
func Default() *Model { return loadShipped() }

// ReadModel reads a model that Write wrote.
func ReadModel(r io.Reader) (*Model, error) {
	content, err := text.Read(r, 16<<20)
	if err != nil {
		return nil, err
	}
	var d modelData
	if err := json.Unmarshal([]byte(content), &d); err != nil {
		return nil, fmt.Errorf("not a hardness model: %w", err)
	}
	if d.Format > modelFormat {
		return nil, fmt.Errorf("the model has format %d, and this version reads only format %d: upgrade Stumper",
			d.Format, modelFormat)
	}
	n := len(d.Features)
	if d.Format < 1 || n < 2 || d.Features[n-2] != solutionSize || d.Features[n-1] != age || len(d.Percentiles) != 101 {
		return nil, fmt.Errorf("not a hardness model of format %d", modelFormat)
	}
	if err := errors.Join(d.Solvers.check(n), d.Size.check(n-2)); err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}
	return &Model{d}, nil
}

// Write writes the model as JSON.
func (m *Model) Write(w io.Writer) error { return json.NewEncoder(w).Encode(m.data) }

// Estimate is what a model expects of a problem.
type Estimate struct {
	// Hardness falls from 1 to 0 with the logarithm of the expected solvers.
	Hardness float64
	// Solvers is the expected count of exact solvers after a day. Four times in five
	// the real count lay between SolversLow and SolversHigh, for setters not fitted on.
	Solvers, SolversLow, SolversHigh float64
	// Points is what the setter earns with that many solvers.
	Points float64
	// Percentile is the share of the contest's problems that score easier, from 0 to 100.
	Percentile float64
	// Features includes solution_size, estimated if it was not given.
	Features Features
	// Drivers lists the features that move the hardness most from the contest's average.
	Drivers []Driver
}

// Driver is a feature's part in an estimate.
type Driver struct {
	Feature Feature
	// Effect is what it adds to the hardness.
	Effect float64
}

// Estimate scores a problem. The size is that of the setter's solution, or zero if
// that is not known: then the estimate is less sure.
func (m *Model) Estimate(p fold.Problem, size int) Estimate {
	if m == nil || m.data.Features == nil {
		m = Default()
	}
	d := &m.data
	features, errors := Measure(p), d.ErrorsWithSize
	if size <= 0 {
		size, errors = d.guessSize(features), d.ErrorsWithoutSize
	}
	effects := make([]float64, len(d.Features))
	y := d.Solvers.predict(d.inputs(features, size, referenceAge), effects)
	features[solutionSize] = float64(size)
	e := Estimate{
		Hardness: hardness(y), Solvers: solvers(y), SolversLow: solvers(y + errors[0]),
		SolversHigh: solvers(y + errors[1]), Features: features,
	}
	e.Points = float64(max(fold.SizeLimit-size, 0)) / (1 + e.Solvers)
	rank, _ := slices.BinarySearch(d.Percentiles, e.Hardness)
	e.Percentile = float64(min(rank, 100))
	for i, feature := range d.Features[:len(d.Features)-1] {
		e.Drivers = append(e.Drivers, Driver{feature, -effects[i] / easiest})
	}
	slices.SortStableFunc(e.Drivers, func(a, b Driver) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	e.Drivers = e.Drivers[:min(len(e.Drivers), 4)]
	return e
}

// inputs puts counts and shares alike on a logarithmic scale.
func (d *modelData) inputs(f Features, size int, hours float64) []float64 {
	x := make([]float64, 0, len(d.Features))
	for _, feature := range d.Features[:len(d.Features)-2] {
		x = append(x, math.Log(f[feature]+0.05))
	}
	return append(x, math.Log(float64(size)), math.Log(hours))
}

func (d *modelData) guessSize(f Features) int {
	x := d.inputs(f, 1, 1)
	return int(min(max(math.Exp(d.Size.predict(x[:len(x)-2], nil)), 31), fold.SizeLimit))
}

// positive bends an estimate of log(1 + solvers) so that it stays above zero and keeps its order.
func positive(y float64) float64 { return min(math.Log1p(math.Exp(5*min(y, 100)))/5, 20) }

func solvers(y float64) float64  { return math.Expm1(positive(y)) }
func hardness(y float64) float64 { return max(1-positive(y)/easiest, 0) }
