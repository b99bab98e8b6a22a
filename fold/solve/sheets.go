package solve

import (
	"cmp"
	"math"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

const (
	// maxCopies is about the most copies of a sheet that 5,000 bytes can hold.
	maxCopies = 160
	maxSheets = 120
)

// sheetGuess is a rectangle that the setter may have pleated the square down to first.
// A tight one leaves a search little to choose.
type sheetGuess struct {
	far    geom.Point
	weight float64
}

// guessSheets lists the rectangles that could hold the silhouette, the
// likeliest first. Their sides are 1/k, or the length of a skeleton segment.
func guessSheets(s *skeleton.Skeleton, meter *budget.Meter) []sheetGuess {
	var widths geom.PointSet
	for i, run := range s.Runs {
		if s.Lines[i].Rational && meter.Spend(skeleton.Cost(run.A)) {
			length, _ := exact.Sqrt(geom.Distance2(run.A, run.B))
			widths.Add(geom.Point{X: length})
		}
	}
	measured := len(widths.Points)
	for k := int64(1); k <= maxCopies && s.Area*float64(k) < 1+skeleton.Slack; k++ {
		widths.Add(geom.Point{X: exact.Frac(1, k)})
	}
	low, high := planar.Bounds(s.Outline...)
	reach := max(real(high-low), imag(high-low))
	var guesses []sheetGuess
	for i, width := range widths.Points {
		w := width.X.Float64()
		for k := int64(1); k <= 4 && w < 1/float64(k)+skeleton.Slack; k++ {
			h := 1 / float64(k)
			if w*h > 0.8 || w*h < max(s.Area-skeleton.Slack, 1.0/maxCopies) || math.Hypot(w, h) < reach-skeleton.Slack {
				continue
			}
			whole := math.Abs(1/w-math.Round(1/w)) < skeleton.Slack
			weight := 1.0
			switch {
			case w*h == 0.5 || w == 0.5 && h == 0.5:
				weight = 8
			case whole && i < measured:
				weight = 6
			case whole:
				weight = 2
			}
			if k > 1 && w < 0.5 {
				weight /= 3
			}
			guesses = append(guesses, sheetGuess{geom.Point{X: exact.Frac(1, k), Y: width.X}, weight})
		}
	}
	// A small silhouette may come of pleating both ways.
	for i, width := range widths.Points {
		if w := width.X.Float64(); w < 0.25 && w*w >= max(s.Area-skeleton.Slack, 1.0/maxCopies) && w*math.Sqrt2 > reach-skeleton.Slack && i < measured {
			guesses = append(guesses, sheetGuess{geom.Point{X: width.X, Y: width.X}, 1})
		}
	}
	slices.SortStableFunc(guesses, func(a, b sheetGuess) int { return cmp.Compare(b.weight, a.weight) })
	return guesses[:min(len(guesses), maxSheets)]
}
