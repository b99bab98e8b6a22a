package bench

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// mostListed is how many runs a terminal shows one by one.
const mostListed = 12

// WriteText writes the report's tables for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	parts := []string{lines(r.warnings())}
	for _, t := range slices.Concat([]table{r.ranking()}, r.breakdowns(), []table{r.misses(), r.comparisons()}) {
		if len(t.Rows) > 1 {
			parts = append(parts, text.Table(t.Rows))
		}
	}
	parts = append(parts, r.differences(), lines(r.notes()))
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

func lines(texts []string) string { return strings.Join(append(texts, ""), "\n") }

// misses lists them only if they are few.
func (r *Report) misses() table {
	t := table{Rows: [][]string{{"missed", "by", "verdict", "reason"}}}
	for _, x := range r.Results {
		if x.Verdict != Exact {
			t.Rows = append(t.Rows, []string{x.Problem, x.Solver, x.brief(), x.Reason})
		}
		if len(t.Rows) > 1+mostListed {
			return table{}
		}
	}
	return t
}

// differences lists the regressions first.
func (r *Report) differences() string {
	var worse, better [][]string
	for _, c := range r.Comparisons {
		for _, d := range c.Differences {
			row := []string{string(d.Change), c.Solver, d.Problem, d.Before, d.After}
			if d.Change.isRegression() {
				worse = append(worse, row)
			} else {
				better = append(better, row)
			}
		}
	}
	rows := slices.Concat(worse, better)
	if len(rows) == 0 {
		return ""
	}
	listed := text.Table(slices.Insert(rows[:min(len(rows), mostListed)], 0,
		[]string{"change", "solver", "problem", "before", "after"}))
	if more := len(rows) - mostListed; more > 0 {
		listed += "The page and --json have " + text.Count(more, "more change") + ".\n"
	}
	return listed
}

// summary is what WriteJSON writes.
type summary struct {
	Kind     kind.Name `json:"kind"`
	Timeout  float64   `json:"timeout_seconds"`
	Problems int       `json:"problems"`
	// Complete says that it is no shard, and that every solver has run every problem that was chosen.
	Complete  bool         `json:"complete"`
	Solvers   []Standing   `json:"solvers"`
	Baseline  []Comparison `json:"baseline,omitempty"`
	Regressed bool         `json:"regressed"`
	Warnings  []string     `json:"warnings"`
	Notes     []string     `json:"notes"`
}

// WriteJSON writes the report's summary as one line. docs/bench.md has its fields.
func (r *Report) WriteJSON(w io.Writer) error {
	return json.NewEncoder(w).Encode(summary{
		Kind: r.plan.Kind, Timeout: r.plan.Timeout, Problems: len(r.plan.Problems),
		Complete: r.plan.Shard.Of <= 1 && r.gaps() == "", Solvers: append([]Standing{}, r.Standings...),
		Baseline: r.Comparisons, Regressed: r.Regressed(), Warnings: r.warnings(), Notes: r.notes(),
	})
}
