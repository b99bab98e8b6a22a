package bench

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/stumper/stumper/internal/stats"
)

// Standing sums up a solver's results. What was not measured, or the kind does not have, is nil.
type Standing struct {
	Solver string `json:"solver"`
	// Place counts from 1. Solvers that tie share one.
	Place   int `json:"place"`
	Runs    int `json:"runs"`
	Exact   int `json:"exact"`
	Partial int `json:"partial"`
	Timeout int `json:"timeout"`
	Memory  int `json:"memory"`
	Crash   int `json:"crash"`
	Invalid int `json:"invalid"`
	// PAR2 is the mean time, with a miss counted as twice the timeout. MedianSeconds is of exact answers.
	PAR2          *float64 `json:"par2_seconds"`
	MedianSeconds *float64 `json:"median_seconds"`
	// Spread is half the range of a repeated run's times, as a share of their median, at the median.
	Spread      *float64 `json:"spread"`
	MeanQuality float64  `json:"mean_quality"`
	// MeanRank is of the measure that the kind ranks by first. Best counts the answers that no other beats.
	MeanRank *float64 `json:"mean_rank"`
	Best     *int     `json:"best"`
	Points   *float64 `json:"points"`
}

// rarelyExact is the share of exact answers below which their number says less than the kind's measures.
const rarelyExact = 0.2

func (r *Report) standingOf(solver string, results []Result) Standing {
	s := Standing{Solver: solver, Runs: len(results)}
	counts := map[Verdict]*int{
		Exact: &s.Exact, Partial: &s.Partial, Timeout: &s.Timeout, Memory: &s.Memory, Crash: &s.Crash, Invalid: &s.Invalid,
	}
	var quality, rank, points float64
	best := 0
	for _, x := range results {
		*cmp.Or(counts[x.Verdict], &s.Invalid)++
		quality += x.Quality
		rank += float64(x.Judged.Rank)
		points += r.points[x.key()]
		if r.isBest[x.key()] {
			best++
		}
	}
	runs := float64(max(s.Runs, 1))
	s.MeanQuality = quality / runs
	s.PAR2, s.MedianSeconds, s.Spread = r.timesOf(results)
	if r.description.Rank != "" {
		s.MeanRank = new(rank / runs)
		if r.isBest != nil {
			s.Best = &best
		}
	}
	if r.points != nil {
		s.Points = &points
	}
	return s
}

func (r *Report) timesOf(results []Result) (par2, median, spread *float64) {
	var penalized, exact, spreads []float64
	for _, x := range results {
		switch {
		case isTimed(x):
			penalized = append(penalized, *x.WallSeconds)
			exact = append(exact, *x.WallSeconds)
		case x.WallSeconds != nil:
			penalized = append(penalized, 2*r.plan.Timeout)
		}
		if least, most := x.timeRange(); least != nil && x.WallSeconds != nil {
			spreads = append(spreads, (*most-*least)/2/max(*x.WallSeconds, shortest))
		}
	}
	median = measured(stats.Quantile(exact, 0.5))
	spread = measured(stats.Quantile(spreads, 0.5))
	return measured(stat.Mean(penalized, nil)), median, spread
}

// measured returns nil for a statistic of no values.
func measured(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return new(stats.Round(x, 6))
}

// compareStandings puts the better first. Points have no part in it, as they depend on who else took part.
func compareStandings(a, b Standing) int {
	merits := func(s Standing) []float64 {
		const digits = 9 // sums in another order must still tie
		share := float64(s.Exact) / float64(max(s.Runs, 1))
		often := share
		if share < rarelyExact {
			often = 0
		}
		rank := stats.Round(*cmp.Or(s.MeanRank, new(0.0)), digits)
		quality := stats.Round(s.MeanQuality, digits)
		return []float64{float64(min(s.Runs, 1)), often, rank, quality, share, -*cmp.Or(s.PAR2, new(math.Inf(1)))}
	}
	return slices.Compare(merits(b), merits(a))
}

// common returns the problems that every solver has run which has run any.
func (r *Report) common() map[string]bool {
	runs, isCommon := map[string]int{}, map[string]bool{}
	for _, x := range r.Results {
		runs[x.Problem]++
		if runs[x.Problem] == len(r.bySolver) {
			isCommon[x.Problem] = true
		}
	}
	return isCommon
}

// rank orders the solvers by the problems that all have run, if there are any.
func (r *Report) rank() []Standing {
	isCommon := r.common()
	var fair, standings []Standing
	for _, solver := range r.plan.solverNames() {
		isOwn := func(x Result) bool { return len(isCommon) > 0 && !isCommon[x.Problem] }
		fair = append(fair, r.standingOf(solver, slices.DeleteFunc(slices.Clone(r.bySolver[solver]), isOwn)))
	}
	slices.SortStableFunc(fair, compareStandings)
	for i, f := range fair {
		s := r.standingOf(f.Solver, r.bySolver[f.Solver])
		s.Place = i + 1
		if i > 0 && compareStandings(fair[i-1], f) == 0 {
			s.Place = standings[i-1].Place
		}
		standings = append(standings, s)
	}
	return standings
}
