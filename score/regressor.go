package score

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/stumper/stumper/internal/stats"
)

// How a regressor is fitted. The trees are shallow and each sees a random part of
// the rows and columns, because a few setters' repeated designs are much of the data.
const (
	ridge        = 30
	treeCount    = 300
	treeDepth    = 3
	learningRate = 0.03
	leafRows     = 8
	rowShare     = 0.6
	columnShare  = 0.35
)

// regressor is a ridge regression, plus boosted trees for what that leaves over.
type regressor struct {
	Base float64 `json:"base"`
	// Low and High clamp an input to the range that was fitted on.
	Low     []float64 `json:"low"`
	High    []float64 `json:"high"`
	Means   []float64 `json:"means"`
	Weights []float64 `json:"weights"`
	Trees   []tree    `json:"trees"`
}

// tree is stored as a heap: the children of node i are 2i+1, for an input at most
// its cut, and 2i+2. A leaf's input is -1.
type tree struct {
	Inputs []int     `json:"inputs"`
	Cuts   []float64 `json:"cuts"`
	Values []float64 `json:"values"`
}

// predict returns the estimate, and adds each input's part in it to effects, if that is not nil.
func (r *regressor) predict(x, effects []float64) float64 {
	if effects == nil {
		effects = make([]float64, len(x))
	}
	y := r.Base
	for i, w := range r.Weights {
		part := w * (min(max(x[i], r.Low[i]), r.High[i]) - r.Means[i])
		y, effects[i] = y+part, effects[i]+part
	}
	for i := range r.Trees {
		y += r.Trees[i].predict(x, effects)
	}
	return y
}

func (t *tree) predict(x, effects []float64) float64 {
	node := 0
	for input := t.Inputs[0]; input >= 0; input = t.Inputs[node] {
		child := 2*node + 1
		if x[input] > t.Cuts[node] {
			child++
		}
		effects[input] += t.Values[child] - t.Values[node]
		node = child
	}
	return t.Values[node]
}

// check makes sure that a regressor from a file cannot index out of range.
func (r *regressor) check(inputs int) error {
	bad := len(r.Weights) != inputs || len(r.Means) != inputs || len(r.Low) != inputs || len(r.High) != inputs
	for _, t := range r.Trees {
		bad = bad || len(t.Inputs) == 0 || len(t.Cuts) != len(t.Inputs) || len(t.Values) != len(t.Inputs)
		for node, input := range t.Inputs {
			bad = bad || input >= inputs || input >= 0 && 2*node+2 >= len(t.Inputs)
		}
	}
	if bad {
		return errors.New("its weights or trees do not match its features")
	}
	return nil
}

func fitRegressor(x [][]float64, y, weights []float64, trees int) (regressor, error) {
	r, err := fitRidge(x, y, weights)
	if err != nil {
		return r, err
	}
	b := booster{x: x, weights: weights, rng: rand.New(rand.NewPCG(1, 1)), node: make([]int, len(x))}
	for i := range x {
		b.residuals = append(b.residuals, y[i]-r.predict(x[i], nil))
	}
	for j := range x[0] {
		b.orders = append(b.orders, stats.Order(column(x, j)))
	}
	for range trees {
		r.Trees = append(r.Trees, b.next())
	}
	return r, nil
}

func column(x [][]float64, j int) []float64 {
	values := make([]float64, len(x))
	for i := range x {
		values[i] = x[i][j]
	}
	return values
}

func fitRidge(x [][]float64, y, weights []float64) (regressor, error) {
	rows, inputs := len(x), len(x[0])
	r := regressor{Base: short(stat.Mean(y, weights))}
	design := mat.NewDense(rows+inputs, inputs, nil)
	target := mat.NewVecDense(rows+inputs, nil)
	for j := range inputs {
		values := column(x, j)
		// Rounding can take the variance of a feature that never varies below zero.
		mean, variance := stat.PopMeanVariance(values, weights)
		spread := math.Sqrt(max(variance, 0))
		r.Means = append(r.Means, short(mean))
		r.Low = append(r.Low, short(slices.Min(values)))
		r.High = append(r.High, short(slices.Max(values)))
		for i, v := range values {
			design.Set(i, j, (v-mean)*math.Sqrt(weights[i]))
		}
		design.Set(rows+j, j, math.Sqrt(ridge)*max(spread, 1e-3))
	}
	for i := range rows {
		target.SetVec(i, (y[i]-r.Base)*math.Sqrt(weights[i]))
	}
	var solved mat.VecDense
	if err := solved.SolveVec(design, target); err != nil {
		return r, err
	}
	for j := range inputs {
		r.Weights = append(r.Weights, short(solved.AtVec(j)))
	}
	return r, nil
}

func short(x float64) float64 { return stats.Round(x, 4) }
