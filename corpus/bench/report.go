package bench

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// Report holds the results of a benchmark.
type Report struct {
	// Results are in order of problem, and then of solver.
	Results []Result
	// Reused counts those that an earlier run had recorded.
	Reused int

	plan     plan
	kind     kind.Handle
	problems map[string]problem
	// points is by solver and problem, and nil if the kind or the set has none.
	points map[[2]string]float64
}

func (s *store) report(reused int) *Report {
	r := &Report{
		Results: slices.Clone(s.results), Reused: reused, plan: s.plan, kind: s.kind, problems: map[string]problem{},
	}
	for _, p := range s.plan.Problems {
		r.problems[p.Name] = p
	}
	solvers := r.solvers()
	slices.SortFunc(r.Results, func(a, b Result) int {
		if a.Problem != b.Problem {
			return r.problems[a.Problem].Number - r.problems[b.Problem].Number
		}
		return slices.Index(solvers, a.Solver) - slices.Index(solvers, b.Solver)
	})
	r.sharePoints()
	return r
}

func (r *Report) solvers() []string {
	var names []string
	for _, s := range r.plan.Solvers {
		names = append(names, s.Name)
	}
	return names
}

// sharePoints scores the solvers as the only entrants of a contest.
func (r *Report) sharePoints() {
	contest, ok := r.kind.Rules().(kind.Contested)
	if !ok || slices.ContainsFunc(r.plan.Problems, func(p problem) bool { return p.KeySize == 0 }) {
		return
	}
	r.points = map[[2]string]float64{}
	for rest := r.Results; len(rest) > 0; {
		var verdicts []kind.Verdict
		for len(verdicts) < len(rest) && rest[len(verdicts)].Problem == rest[0].Problem {
			verdicts = append(verdicts, rest[len(verdicts)].Judged)
		}
		for i, points := range contest.Points(r.problems[rest[0].Problem].KeySize, verdicts) {
			r.points[[2]string{rest[i].Solver, rest[i].Problem}] = points
		}
		rest = rest[len(verdicts):]
	}
}

// table is a part of the report, for the terminal and the page alike.
type table struct {
	Title string
	Rows  [][]string // the first is the header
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

func (r *Report) table(by string, groupOf func(problem) string) table {
	var groups []string
	for _, p := range r.plan.Problems {
		if !slices.Contains(groups, groupOf(p)) {
			groups = append(groups, groupOf(p))
		}
	}
	slices.SortStableFunc(groups, func(a, b string) int {
		return slices.Index(kind.Levels(), kind.Level(a)) - slices.Index(kind.Levels(), kind.Level(b))
	})
	header := []string{
		by, "solver", "exact", "partial", "timeout", "crash", "invalid",
		"PAR-2", "median time", "mean " + r.kind.Describe().Quality, "points",
	}
	t := table{Rows: [][]string{header}}
	for _, group := range groups {
		for _, solver := range r.solvers() {
			isOther := func(x Result) bool { return x.Solver != solver || groupOf(r.problems[x.Problem]) != group }
			results := slices.DeleteFunc(slices.Clone(r.Results), isOther)
			if len(results) > 0 {
				t.Rows = append(t.Rows, append([]string{group, solver}, r.summarize(results)...))
			}
		}
	}
	for i, row := range t.Rows {
		if r.points == nil {
			row = row[:len(row)-1]
		}
		t.Rows[i] = row
		if by == "" {
			t.Rows[i] = row[1:]
		} else {
			t.Title = "By " + by
		}
	}
	return t
}

func (r *Report) summarize(results []Result) []string {
	counts := map[Verdict]int{}
	var penalized, times, qualities []float64
	points := 0.0
	for _, x := range results {
		counts[x.Verdict]++
		qualities, points = append(qualities, x.Quality), points+r.points[[2]string{x.Solver, x.Problem}]
		switch {
		case x.WallSeconds == nil:
		case x.Verdict == Exact:
			penalized, times = append(penalized, *x.WallSeconds), append(times, *x.WallSeconds)
		default:
			penalized = append(penalized, 2*r.plan.Timeout)
		}
	}
	cells := []string{fmt.Sprintf("%d/%d", counts[Exact], len(results))}
	for _, v := range []Verdict{Partial, Timeout, Crash, Invalid} {
		cells = append(cells, fmt.Sprint(counts[v]))
	}
	// Rounding down keeps 1.0000 for a solver that was always exact.
	quality := math.Floor(stat.Mean(qualities, nil)*1e4+1e-9) / 1e4
	return append(cells, seconds(stat.Mean(penalized, nil)), seconds(stats.Quantile(times, 0.5)),
		fmt.Sprintf("%.4f", quality), fmt.Sprintf("%.0f", points))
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

func (r *Report) notes() []string {
	notes := []string{fmt.Sprintf("PAR-2 is the mean time, with a miss counted as twice the timeout of %gs. "+
		"The median time is of exact answers.", r.plan.Timeout)}
	if r.points != nil {
		notes = append(notes, "Points follow the contest's rule, with these solvers as its only entrants.")
	}
	chosen := 0
	for _, p := range r.plan.Problems {
		if p.Level == kind.Hard || p.Level == kind.Brutal {
			chosen++
		}
	}
	if chosen > 0 {
		notes = append(notes, fmt.Sprintf("%d of %s were chosen to defeat the bundled solver, "+
			"so the comparison is biased against it.", chosen, text.Count(len(r.plan.Problems), "problem")))
	}
	return notes
}

// WriteText writes the report's tables for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	var out strings.Builder
	for _, t := range r.tables() {
		out.WriteString(text.Table(t.Rows) + "\n")
	}
	_, err := io.WriteString(w, out.String()+strings.Join(r.notes(), "\n")+"\n")
	return err
}

func (s *store) writeReport(r *Report) error {
	if s.dir == "" {
		return nil
	}
	if err := files.Save(filepath.Join(s.dir, csvName), r.writeCSV); err != nil {
		return err
	}
	return files.Save(filepath.Join(s.dir, pageName), func(w io.Writer) error { return s.writePage(w, r) })
}
