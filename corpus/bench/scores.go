package bench

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
)

// This file is for puzzles whose answers have scores.

// bestMerits has that of the best valid answer to each problem.
func bestMerits(results []Result) map[string]float64 {
	best := map[string]float64{}
	for _, x := range results {
		if old, isKnown := best[x.Problem]; x.Judged.Valid && (!isKnown || x.Judged.Merit > old) {
			best[x.Problem] = x.Judged.Merit
		}
	}
	return best
}

func relativeTo(best float64, x Result) float64 {
	if !x.Judged.Valid {
		return 0
	}
	return kind.RelativeMerit(x.Judged.Merit, best)
}

// relativeScore is a run's score relative to the best of any solver.
func (r *Report) relativeScore(x Result) float64 { return relativeTo(r.bestMerits[x.Problem], x) }

// meanScores returns that of the relative scores of all runs, and that of the scores of the valid ones.
func (r *Report) meanScores(results []Result) (relative, score *float64) {
	var relatives, scores []float64
	for _, x := range results {
		if relatives = append(relatives, r.relativeScore(x)); x.Judged.Valid {
			scores = append(scores, x.measure(kind.ScoreMeasure))
		}
	}
	return measured(stat.Mean(relatives, nil)), measured(stat.Mean(scores, nil))
}

// scoreChangeOf is changeOf for scores. Time does not count, as such a solver may use all that it has.
func scoreChangeOf(before, after Result) (_ Change, gain float64) {
	best := bestMerits([]Result{{Judged: before.Judged}, {Judged: after.Judged}})[""]
	gain = relativeTo(best, after) - relativeTo(best, before)
	switch was, is := before.Judged.Valid, after.Judged.Valid; {
	case is && !was:
		return NewlySolved, gain
	case was && !is:
		return NewlyLost, gain
	case gain > qualityNoise:
		return Better, gain
	case gain < -qualityNoise:
		return Worse, gain
	}
	return "", gain
}

// overallGain returns the mean of some gains, and whether that is a loss beyond chance: a hundredth, or a
// thousandth that is also three standard errors.
func overallGain(gains []float64) (mean *float64, isLoss bool) {
	const large, small, errors = 0.01, 0.001, 3
	if len(gains) == 0 {
		return nil, false
	}
	gain, deviation := stat.MeanStdDev(gains, nil)
	isSteady := len(gains) > 1 && -gain > errors*deviation/math.Sqrt(float64(len(gains)))
	return new(stats.Round(gain, 6)), -gain > large || -gain > small && isSteady
}
