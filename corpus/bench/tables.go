package bench

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
)

// table is a part of the report, for the terminal and the page alike.
type table struct {
	Title string
	Rows  [][]string // the first is the header
}

// column sums up some results of one solver.
type column struct {
	header string
	cell   func([]Result) string
}

func (r *Report) tables() []table {
	tables := []table{r.table("", func(problem) string { return "" })}
	byLevel := r.table("level", func(p problem) string { return string(p.Level) })
	byStyle := r.table("style", func(p problem) string { return string(p.Style) })
	for _, t := range []table{byLevel, byStyle} {
		if len(t.Rows) > 1 && t.Rows[1][0] != "" {
			tables = append(tables, t)
		}
	}
	return tables
}

// table has a row for each solver in each group of problems. Without a name, the groups are not shown.
func (r *Report) table(by string, groupOf func(problem) string) table {
	columns := r.columns()
	t := table{Rows: [][]string{{by, "solver"}}}
	for _, c := range columns {
		t.Rows[0] = append(t.Rows[0], c.header)
	}
	for _, group := range r.groups(groupOf) {
		for _, solver := range r.solvers() {
			isOther := func(x Result) bool { return x.Solver != solver || groupOf(r.problems[x.Problem]) != group }
			results := slices.DeleteFunc(slices.Clone(r.Results), isOther)
			if len(results) == 0 {
				continue
			}
			row := []string{group, solver}
			for _, c := range columns {
				row = append(row, c.cell(results))
			}
			t.Rows = append(t.Rows, row)
		}
	}
	if by != "" {
		t.Title = "By " + by
		return t
	}
	for i, row := range t.Rows {
		t.Rows[i] = row[1:]
	}
	return t
}

// groups has levels in their order, and other groups as they come.
func (r *Report) groups(groupOf func(problem) string) []string {
	var groups []string
	for _, p := range r.plan.Problems {
		if !slices.Contains(groups, groupOf(p)) {
			groups = append(groups, groupOf(p))
		}
	}
	slices.SortStableFunc(groups, func(a, b string) int {
		return slices.Index(kind.Levels(), kind.Level(a)) - slices.Index(kind.Levels(), kind.Level(b))
	})
	return groups
}

func (r *Report) columns() []column {
	var columns []column
	add := func(header string, cell func([]Result) string) { columns = append(columns, column{header, cell}) }
	add(string(Exact), func(results []Result) string { return fmt.Sprint(count(results, Exact), "/", len(results)) })
	for _, v := range []Verdict{Partial, Timeout, Crash, Invalid} {
		add(string(v), func(results []Result) string { return fmt.Sprint(count(results, v)) })
	}
	add("PAR-2", r.penalizedTime)
	add("median time", medianTime)
	d := r.kind.Describe()
	if d.Rank != "" {
		add("best", r.countBest)
		add("mean "+d.Rank, func(results []Result) string { return fmt.Sprintf("%.2f", mean(results, rankOf)) })
	}
	add("mean "+d.Quality, meanQuality)
	if r.points != nil {
		add("points", r.totalPoints)
	}
	return columns
}

func count(results []Result, v Verdict) (n int) {
	for _, x := range results {
		if x.Verdict == v {
			n++
		}
	}
	return n
}

func rankOf(x Result) float64    { return float64(x.Judged.Rank) }
func qualityOf(x Result) float64 { return x.Quality }

func mean(results []Result, of func(Result) float64) (sum float64) {
	for _, x := range results {
		sum += of(x)
	}
	return sum / float64(len(results))
}

// meanQuality rounds down, which keeps 1.0000 for a solver that was always exact.
func meanQuality(results []Result) string {
	const scale, rounding = 1e4, 1e-9
	return fmt.Sprintf("%.4f", math.Floor(mean(results, qualityOf)*scale+rounding)/scale)
}

func (r *Report) penalizedTime(results []Result) string {
	var times []float64
	for _, x := range results {
		switch {
		case x.WallSeconds == nil:
		case x.Verdict == Exact:
			times = append(times, *x.WallSeconds)
		default:
			times = append(times, r.missTime())
		}
	}
	return seconds(stat.Mean(times, nil))
}

func medianTime(results []Result) string {
	var times []float64
	for _, x := range results {
		if x.Verdict == Exact && x.WallSeconds != nil {
			times = append(times, *x.WallSeconds)
		}
	}
	return seconds(stats.Quantile(times, 0.5))
}

func (r *Report) countBest(results []Result) string {
	best := 0
	for _, x := range results {
		if r.isBest[x.pairing()] {
			best++
		}
	}
	return fmt.Sprint(best, "/", len(results))
}

func (r *Report) totalPoints(results []Result) string {
	points := 0.0
	for _, x := range results {
		points += r.points[x.pairing()]
	}
	return fmt.Sprintf("%.0f", points)
}

func seconds(s float64) string {
	switch {
	case math.IsNaN(s):
		return "-"
	case s < 0.9995:
		return fmt.Sprintf("%.3g ms", s*1000)
	}
	return fmt.Sprintf("%.2f s", s)
}
