// Package stats adds the few statistics that gonum lacks.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Quantile interpolates between the values, in any order, so that a half gives the
// usual median. It returns NaN if there are none.
func Quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	whole, part := math.Modf(share * float64(len(sorted)-1))
	low, high := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	return low + part*(high-low)
}

// Spearman returns the correlation of the ranks of x and y. Ties share their mean rank.
func Spearman(x, y []float64) float64 { return stat.Correlation(ranks(x), ranks(y), nil) }

func ranks(values []float64) []float64 {
	order := Order(values)
	rank := make([]float64, len(values))
	for first, last := 0, 0; first < len(order); first = last {
		for last++; last < len(order) && values[order[last]] == values[order[first]]; {
			last++
		}
		for _, i := range order[first:last] {
			rank[i] = float64(first+last-1) / 2
		}
	}
	return rank
}

// Order returns the indices of the values, from the least.
func Order(values []float64) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	return order
}

// Round keeps the given number of significant digits, so that files stay readable.
func Round(x float64, digits int) float64 {
	if x == 0 || math.Abs(x) < 1e-200 {
		return 0
	}
	scale := math.Pow10(digits - 1 - int(math.Floor(math.Log10(math.Abs(x)))))
	if scale < 1 {
		return math.Round(x)
	}
	return math.Round(x*scale) / scale
}
