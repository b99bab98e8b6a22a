package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// table is a part of the report, for the terminal and the page alike.
type table struct {
	Title string
	Rows  [][]string // the first is the header
}

// withoutEmptyColumns leaves out the columns in which nothing was measured.
func (t table) withoutEmptyColumns() table {
	lean := table{t.Title, make([][]string, len(t.Rows))}
	for column := range t.Rows[0] {
		if column > 1 && !slices.ContainsFunc(t.Rows[1:], func(row []string) bool { return row[column] != "-" }) {
			continue
		}
		for i, row := range t.Rows {
			lean.Rows[i] = append(lean.Rows[i], row[column])
		}
	}
	return lean
}

// withFirst moves some columns to just after the first, and leaves out those that are unwanted.
func (t table) withFirst(first []string, unwanted string) table {
	var order []int
	for _, header := range slices.Concat(t.Rows[0][:1], first, t.Rows[0]) {
		if i := slices.Index(t.Rows[0], header); i >= 0 && header != unwanted && !slices.Contains(order, i) {
			order = append(order, i)
		}
	}
	moved := table{t.Title, make([][]string, len(t.Rows))}
	for i, row := range t.Rows {
		for _, column := range order {
			moved.Rows[i] = append(moved.Rows[i], row[column])
		}
	}
	return moved
}

// rankingHeaders names the columns that decide a place, in that order.
func (r *Report) rankingHeaders() (headers []string) {
	for _, name := range r.description.Order {
		headers = append(headers, "mean "+name)
	}
	if headers == nil && r.description.Scores == "" {
		headers = []string{string(Exact), "mean " + r.description.Rank, "mean " + r.description.Quality}
	}
	return headers
}

// missing is how pages and tables show a run that is Invalid for want of a file.
const missing Verdict = "missing"

// column is a figure of a solver.
type column struct {
	header string
	cell   func(Standing) string
}

func (r *Report) columns() []column {
	var columns []column
	add := func(isShown bool, header string, cell func(Standing) string) {
		if isShown {
			columns = append(columns, column{header, cell})
		}
	}
	has := func(is func(Standing) bool) bool { return slices.ContainsFunc(r.Standings, is) }
	isScored := r.description.Scores != ""
	add(isScored, "relative score", func(s Standing) string { return qualityText(*cmp.Or(s.RelativeScore, new(0.0))) })
	add(isScored, "mean score", func(s Standing) string { return cmp.Or(number(s.MeanScore), "-") })
	add(true, string(Exact), func(s Standing) string { return fmt.Sprint(s.Exact, "/", s.Runs) })
	add(true, string(Partial), func(s Standing) string { return strconv.Itoa(s.Partial) })
	isRun := r.plan.runsAny()
	add(isRun, string(Timeout), func(s Standing) string { return strconv.Itoa(s.Timeout) })
	add(isRun && r.plan.Memory > 0, string(Memory), func(s Standing) string { return strconv.Itoa(s.Memory) })
	add(isRun, string(Crash), func(s Standing) string { return strconv.Itoa(s.Crash) })
	add(true, string(Invalid), func(s Standing) string { return strconv.Itoa(s.Invalid - s.Missing) })
	add(has(func(s Standing) bool { return s.Missing > 0 }), string(missing),
		func(s Standing) string { return strconv.Itoa(s.Missing) })
	add(isRun, "PAR-2", func(s Standing) string { return seconds(s.PAR2) })
	add(isRun, "median time", func(s Standing) string { return seconds(s.MedianSeconds) })
	add(r.plan.Repeat > 1, "spread", func(s Standing) string { return spreadText(s.Spread) })
	add(has(func(s Standing) bool { return s.Best != nil }), "best",
		func(s Standing) string { return fmt.Sprint(*s.Best, "/", s.Runs) })
	add(r.description.Rank != "", "mean "+r.description.Rank, func(s Standing) string {
		return fmt.Sprintf("%.2f", *s.MeanRank)
	})
	for _, name := range r.description.Order {
		add(name != r.description.Rank && name != r.description.Quality, "mean "+name, func(s Standing) string {
			return fmt.Sprintf("%.2f", s.Means[name])
		})
	}
	add(!isScored, "mean "+r.description.Quality, func(s Standing) string { return qualityText(s.MeanQuality) })
	add(has(func(s Standing) bool { return s.Reason != "" }), "why", func(s Standing) string {
		return cmp.Or(text.Clip(text.Printable(s.Reason), 100), "-")
	})
	return columns
}

// tableOf starts each row with its solver.
func (r *Report) tableOf(standings []Standing) table {
	columns := r.columns()
	t := table{Rows: [][]string{{"solver"}}}
	for _, c := range columns {
		t.Rows[0] = append(t.Rows[0], c.header)
	}
	for _, s := range standings {
		row := []string{s.Solver}
		for _, c := range columns {
			row = append(row, c.cell(s))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// ranking is the first table of a terminal.
func (r *Report) ranking() table {
	t := r.tableOf(r.Standings)
	if len(r.Standings) < 2 {
		return t
	}
	t.Rows[0] = append(t.Rows[0], "place")
	for i, s := range r.Standings {
		place := strconv.Itoa(s.Place)
		if r.isWinner(s) {
			place += " (best)"
		}
		t.Rows[i+1] = append(t.Rows[i+1], place)
	}
	return t
}

// isWinner is false where all tie, or nobody has a valid answer.
func (r *Report) isWinner(s Standing) bool {
	return s.Place == 1 && r.Standings[len(r.Standings)-1].Place > 1 && s.Exact+s.Partial > 0
}

// breakdowns has a table by level and one by style, where the problems differ in those.
func (r *Report) breakdowns() []table {
	byLevel := r.breakdown("level", func(p problem) string { return string(p.Level) })
	byStyle := r.breakdown("style", func(p problem) string { return string(p.Style) })
	isEmpty := func(t table) bool { return len(t.Rows) < 2 }
	return slices.DeleteFunc([]table{byLevel, byStyle, r.challengeTable()}, isEmpty)
}

func (r *Report) breakdown(by string, groupOf func(problem) string) table {
	firsts := []string{by}
	var standings []Standing
	groups := r.groups(groupOf)
	if len(groups) < 2 { // it would only repeat the ranking
		return table{}
	}
	for _, group := range groups {
		for _, s := range r.Standings {
			isOther := func(x Result) bool { return groupOf(r.problems[x.Problem]) != group }
			if results := slices.DeleteFunc(slices.Clone(r.bySolver[s.Solver]), isOther); len(results) > 0 {
				firsts = append(firsts, group)
				standings = append(standings, r.standingOf(s.Solver, results))
			}
		}
	}
	t := r.tableOf(standings)
	t.Title = "By " + by
	for i, first := range firsts {
		t.Rows[i] = slices.Insert(t.Rows[i], 0, first)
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

// comparisons counts the changes against the baseline.
func (r *Report) comparisons() table {
	changes := []Change{NewlySolved, NewlyLost, Better, Worse, Faster, Slower}
	header := []string{"solver", "against", "compared"}
	for _, change := range changes {
		header = append(header, string(change))
	}
	if header = append(header, "time"); r.description.Scores != "" {
		header = append(header, "score")
	}
	t := table{"Against the baseline", [][]string{append(header, "outcome")}}
	for _, c := range r.Comparisons {
		row, counts := []string{c.Solver, c.Against, strconv.Itoa(c.Compared)}, map[Change]int{}
		for _, d := range c.Differences {
			counts[d.Change]++
		}
		for _, change := range changes {
			row = append(row, strconv.Itoa(counts[change]))
		}
		if row = append(row, ratioText(c.TimeRatio)); c.ScoreGain != nil {
			row = append(row, fmt.Sprintf("%+.2f%%", 100**c.ScoreGain))
		}
		t.Rows = append(t.Rows, append(row, c.outcome()))
	}
	return t
}

func (c Comparison) outcome() string {
	switch {
	case c.SlowerOverall:
		return "REGRESSED, slower overall"
	case c.Regressed:
		return "REGRESSED"
	}
	return "ok"
}

// qualityText rounds down, which keeps 1.0000 for what is exact.
func qualityText(quality float64) string {
	const scale, rounding = 1e4, 1e-9
	return fmt.Sprintf("%.4f", math.Floor(quality*scale+rounding)/scale)
}

func spreadText(spread *float64) string {
	if spread == nil {
		return "-"
	}
	return fmt.Sprintf("±%.0f%%", 100**spread)
}

func ratioText(ratio *float64) string {
	if ratio == nil {
		return "-"
	}
	return fmt.Sprintf("×%.2f", *ratio)
}

func seconds(s *float64) string {
	switch {
	case s == nil:
		return "-"
	case *s < 0.9995:
		return fmt.Sprintf("%.3g ms", *s*1000)
	}
	return fmt.Sprintf("%.2f s", *s)
}
