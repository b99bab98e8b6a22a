package bench

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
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
	// Missing counts those of the invalid for which an entrant has handed in no file.
	Missing int `json:"missing"`
	// PAR2 is the mean time, with a miss counted as twice the timeout. MedianSeconds is of exact answers.
	PAR2          *float64 `json:"par2_seconds"`
	MedianSeconds *float64 `json:"median_seconds"`
	// Spread is half the range of a repeated run's times, as a share of their median, at the median.
	Spread      *float64 `json:"spread"`
	MeanQuality float64  `json:"mean_quality"`
	// MeanRank is of the measure that the kind ranks by first. Best counts the answers that no other beats.
	MeanRank *float64 `json:"mean_rank"`
	Best     *int     `json:"best"`
	// Points are those of a contest under its plain rule, for a kind that has contests of its own.
	Points *float64 `json:"points"`
	// In a scored puzzle, RelativeScore is the mean score relative to the best of any solver, with 0 for a run that
	// has none. MeanScore is of the valid answers.
	RelativeScore *float64 `json:"relative_score,omitempty"`
	MeanScore     *float64 `json:"mean_score,omitempty"`
	// Means has those of the measures that the kind ranks by, if it names any.
	Means map[string]float64 `json:"means,omitempty"`
	// Reason says why a Program has no exact answer.
	Reason string `json:"reason,omitempty"`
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
		if x.isMissing() {
			s.Missing++
		}
		quality += x.Quality
		rank += float64(x.Judged.Rank)
		points += kind.PlainPoints(x.Judged.Exact, x.Judged.Quality)
		if r.isBest[x.key()] {
			best++
		}
	}
	if _, isProgram := r.plan.Programs[solver]; isProgram && s.Exact == 0 &&
		(r.description.Scores == "" || s.Partial == 0) {
		s.Reason = commonestReason(results)
	}
	runs := float64(max(s.Runs, 1))
	s.MeanQuality = quality / runs
	s.PAR2, s.MedianSeconds, s.Spread = r.timesOf(results)
	d := r.description
	if d.Rank != "" {
		s.MeanRank = new(rank / runs)
	}
	if d.Order != nil {
		s.Means = map[string]float64{}
	}
	for _, name := range d.Order {
		sum := 0.0
		for _, x := range results {
			sum += x.measure(name)
		}
		s.Means[name] = stats.Round(sum/runs, 6)
	}
	if d.Scores != "" {
		s.RelativeScore, s.MeanScore = r.meanScores(results)
	}
	if r.isBest != nil && (d.Rank != "" || d.Scores != "") {
		s.Best = &best
	}
	if d.CountsKeySize {
		s.Points = &points
	}
	return s
}

func (r *Report) timesOf(results []Result) (par2, median, spread *float64) {
	var penalized, exact, spreads []float64
	for _, x := range results {
		if time := r.penalizedTime(x); time != nil {
			penalized = append(penalized, *time)
		}
		if isTimed(x) {
			exact = append(exact, *x.WallSeconds)
		}
		if least, most := x.timeRange(); least != nil && x.WallSeconds != nil {
			spreads = append(spreads, (*most-*least)/2/max(*x.WallSeconds, shortest))
		}
	}
	median = measured(stats.Quantile(exact, 0.5))
	spread = measured(stats.Quantile(spreads, 0.5))
	return measured(stat.Mean(penalized, nil)), median, spread
}

// penalizedTime is what a run adds to PAR-2, in tables and plots alike. It is nil for an answer that was handed in.
func (r *Report) penalizedTime(x Result) *float64 {
	_, isProgram := r.plan.Programs[x.Solver]
	switch {
	case isTimed(x):
		return x.WallSeconds
	case x.WallSeconds != nil || isProgram:
		return new(2 * r.plan.Timeout)
	}
	return nil
}

// measured returns nil for a statistic of no values.
func measured(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return new(stats.Round(x, 6))
}

// meritsOf returns what a solver ranks by, with what counts most first. More is better.
func (r *Report) meritsOf(results []Result) []float64 {
	const digits = 9 // sums in another order must still tie
	runs := float64(max(len(results), 1))
	mean := func(of func(Result) float64) (sum float64) {
		for _, x := range results {
			sum += of(x)
		}
		return stats.Round(sum/runs, digits)
	}
	merits := []float64{float64(min(len(results), 1))}
	if r.description.Scores != "" {
		return append(merits, mean(r.relativeScore))
	}
	if order := r.description.Order; order != nil {
		for _, name := range order {
			merits = append(merits, mean(func(x Result) float64 { return x.measure(name) }))
		}
		return append(merits, -mean(func(x Result) float64 {
			if x.WallSeconds == nil || !x.Judged.Valid {
				return 2 * r.plan.Timeout
			}
			return *x.WallSeconds
		}))
	}
	s := r.standingOf("", results)
	share, often := float64(s.Exact)/runs, 0.0
	if share >= rarelyExact {
		often = share
	}
	rank := mean(func(x Result) float64 { return float64(x.Judged.Rank) })
	return append(merits, often, rank, stats.Round(s.MeanQuality, digits), share, -*cmp.Or(s.PAR2, new(math.Inf(1))))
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
	type scored struct {
		solver string
		merits []float64
	}
	var fair []scored
	var standings []Standing
	for _, solver := range r.plan.solverNames() {
		isOwn := func(x Result) bool { return len(isCommon) > 0 && !isCommon[x.Problem] }
		fair = append(fair, scored{solver, r.meritsOf(slices.DeleteFunc(slices.Clone(r.bySolver[solver]), isOwn))})
	}
	slices.SortStableFunc(fair, func(a, b scored) int { return slices.Compare(b.merits, a.merits) })
	for i, f := range fair {
		s := r.standingOf(f.solver, r.bySolver[f.solver])
		s.Place = i + 1
		if i > 0 && slices.Equal(fair[i-1].merits, f.merits) {
			s.Place = standings[i-1].Place
		}
		standings = append(standings, s)
	}
	return standings
}
