package bench

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/stumper/stumper/corpus/bench/internal/chart"
	"github.com/stumper/stumper/internal/text"
)

const (
	// shortest is the least time that a logarithmic axis shows.
	shortest = 1e-4
	// mostPaired is how many solvers are each set against each other. Past it, all meet only the first.
	mostPaired = 4
)

// plot is a chart, and what it shows in words.
type plot struct {
	chart.Chart
	about string
}

// label is a name that fits half of a legend.
func label(name string) string { return text.Printable(text.Clip(name, 26)) }

// missTime is what a miss counts as.
func (r *Report) missTime() float64 { return 2 * r.plan.Timeout }

func (r *Report) timeAxis(name string) chart.Axis {
	const millisecond = 0.001
	return chart.Axis{Label: name, Log: true, Covers: []float64{min(r.plan.Timeout/10, millisecond), r.missTime()}}
}

// times returns a solver's time by problem.
func (r *Report) times(solver string) map[string]float64 {
	times := map[string]float64{}
	for _, x := range r.Results {
		switch {
		case x.Solver != solver || x.WallSeconds == nil:
		case x.Verdict == Exact:
			times[x.Problem] = min(max(*x.WallSeconds, shortest), r.plan.Timeout)
		default:
			times[x.Problem] = r.missTime()
		}
	}
	return times
}

func (r *Report) plots() []plot {
	timed := slices.DeleteFunc(r.solvers(), func(solver string) bool { return len(r.times(solver)) == 0 })
	var plots []plot
	if len(timed) > 0 {
		plots = append(plots, r.cactus(timed))
	}
	for i, a := range timed {
		for _, b := range timed[i+1:] {
			if i == 0 || len(timed) <= mostPaired {
				plots = append(plots, r.scatter(a, b))
			}
		}
	}
	if len(r.plan.Problems) > 0 {
		for _, setting := range slices.Sorted(maps.Keys(r.plan.Problems[0].Axes)) {
			plots = append(plots, r.against(setting)...)
		}
	}
	return plots
}

func (r *Report) cactus(solvers []string) plot {
	count := chart.Axis{Label: "problems solved", Whole: true, Covers: []float64{0, float64(len(r.plan.Problems))}}
	c := chart.Chart{X: count, Y: r.timeAxis("seconds")}
	for _, solver := range solvers {
		series := chart.Series{Name: label(solver)}
		for n, t := range slices.Sorted(maps.Values(r.times(solver))) {
			if t < r.missTime() {
				series.Points = append(series.Points, chart.Point{X: float64(n + 1), Y: t})
			}
		}
		c.Series = append(c.Series, series)
	}
	return plot{c, "Cactus plot: how many problems each solver solves exactly within a time. " +
		"Lower and further right is better."}
}

func (r *Report) scatter(a, b string) plot {
	c := chart.Chart{X: r.timeAxis(label(a) + ", seconds"), Y: r.timeAxis(label(b) + ", seconds")}
	dots, least := chart.Series{Look: chart.Dots}, slices.Min(c.X.Covers)
	x, y := r.times(a), r.times(b)
	for _, p := range r.plan.Problems {
		if x[p.Name] > 0 && y[p.Name] > 0 {
			dots.Points = append(dots.Points, chart.Point{X: x[p.Name], Y: y[p.Name]})
			least = min(least, x[p.Name], y[p.Name])
		}
	}
	diagonal := []chart.Point{{X: least, Y: least}, {X: r.missTime(), Y: r.missTime()}}
	c.Series = []chart.Series{dots, {Look: chart.Guide, Points: diagonal}}
	return plot{c, fmt.Sprintf("%s against %s, a dot a problem. Above the diagonal, %[1]s is faster. "+
		"A miss is drawn at twice the timeout.", a, b)}
}

// against plots mean time, rank and quality against a setting, if that varies.
func (r *Report) against(setting string) []plot {
	differs := func(p problem) bool { return p.Axes[setting] != r.plan.Problems[0].Axes[setting] }
	if !slices.ContainsFunc(r.plan.Problems, differs) {
		return nil
	}
	meanOf := func(what string, y chart.Axis, value func(Result) *float64) plot {
		c := chart.Chart{X: chart.Axis{Label: setting}, Y: y}
		for _, solver := range r.solvers() {
			values := map[float64][]float64{}
			for _, x := range r.Results {
				if at := r.problems[x.Problem].Axes[setting]; x.Solver == solver && value(x) != nil {
					values[at] = append(values[at], *value(x))
				}
			}
			c.Series = append(c.Series, chart.Series{Name: label(solver), Points: means(values)})
		}
		return plot{c, "Mean " + what + " by " + setting + "."}
	}
	d := r.kind.Describe()
	seconds := chart.Axis{Label: "seconds", Covers: []float64{0}}
	plots := []plot{meanOf("time", seconds, func(x Result) *float64 { return x.WallSeconds })}
	if d.Rank != "" {
		plots = append(plots, meanOf(d.Rank, chart.Axis{Label: d.Rank}, func(x Result) *float64 { return new(rankOf(x)) }))
	}
	quality := chart.Axis{Label: d.Quality, Covers: []float64{0.99, 1}}
	return append(plots, meanOf(d.Quality, quality, func(x Result) *float64 { return &x.Quality }))
}

func means(groups map[float64][]float64) []chart.Point {
	var points []chart.Point
	for _, at := range slices.Sorted(maps.Keys(groups)) {
		points = append(points, chart.Point{X: at, Y: stat.Mean(groups[at], nil)})
	}
	return points
}
