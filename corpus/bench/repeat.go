package bench

import (
	"cmp"
	"context"
	"slices"

	"github.com/stumper/stumper/internal/stats"
)

// Repeat is one of several runs of a solver on a problem.
type Repeat struct {
	Verdict     Verdict `json:"verdict"`
	Quality     float64 `json:"quality"`
	WallSeconds float64 `json:"wall_seconds"`
	// CPUSeconds is nil where it was not measured.
	CPUSeconds *float64 `json:"cpu_seconds,omitempty"`
}

// runRepeatedly returns the median run: by its answer, and then by its time. Of two middle ones it takes the worse.
func (b *benchmark) runRepeatedly(ctx context.Context, s Solver, p problem) (run, error) {
	var runs []run
	var repeats []Repeat
	for range max(b.Repeat, 1) {
		r, err := b.runOne(ctx, s, p)
		if isOnce := b.Repeat <= 1 || r.WallSeconds == nil; err != nil || isOnce {
			return r, err
		}
		runs = append(runs, r)
		repeats = append(repeats, Repeat{r.Verdict, r.Quality, *r.WallSeconds, r.CPUSeconds})
	}
	slices.SortStableFunc(runs, func(a, b run) int {
		return cmp.Or(b.Judged.Compare(a.Judged), cmp.Compare(*a.WallSeconds, *b.WallSeconds))
	})
	median := runs[len(runs)/2]
	median.Repeats = repeats
	if median.repeatsAgree() {
		median.WallSeconds = new(stats.Round(stats.Quantile(median.times(), 0.5), 6))
	}
	return median, nil
}

// repeatsAgree reports whether every repeat ended alike.
func (r Result) repeatsAgree() bool {
	return !slices.ContainsFunc(r.Repeats, func(x Repeat) bool { return x.Verdict != r.Verdict })
}

func (r Result) times() (times []float64) {
	for _, x := range r.Repeats {
		times = append(times, x.WallSeconds)
	}
	return times
}

// timeRange returns nil for a run that was not repeated.
func (r Result) timeRange() (least, most *float64) {
	if len(r.Repeats) == 0 {
		return nil, nil
	}
	return new(slices.Min(r.times())), new(slices.Max(r.times()))
}
