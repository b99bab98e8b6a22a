package solve

import (
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/shared"
)

// contestRows returns the rows of the contest's table, by the names of the columns.
func contestRows(t testing.TB) []map[string]string {
	t.Helper()
	lines := strings.Split(strings.TrimRight(shared.Read(t, "contest/index.tsv"), "\n"), "\n")
	var rows []map[string]string
	for _, line := range lines[1:] {
		row, cells := map[string]string{}, strings.Split(line, "\t")
		for i, name := range strings.Split(lines[0], "\t") {
			row[name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestSolvesEveryPitfallOfTheContest(t *testing.T) {
	shared.SkipIfShort(t)
	for _, row := range contestRows(t) {
		if row["pitfall"] == "" {
			continue
		}
		p := read(t, shared.Read(t, "contest/problems/"+row["id"]+".txt"))
		if r := Solve(t.Context(), p, Options{Steps: 4 * budget.Second, ExactOnly: true}); !r.Verdict.Exact() {
			t.Errorf("problem %s (%s) was not solved", row["id"], row["pitfall"])
		}
	}
}

// BenchmarkPortfolio measures what each strategy is worth: how many problems fall within
// a million steps without it. It takes the contest's problems that the winner's solver missed.
func BenchmarkPortfolio(b *testing.B) {
	var problems []fold.Problem
	for _, row := range contestRows(b) {
		if row["winner_solved"] == "0" {
			problems = append(problems, read(b, shared.Read(b, "contest/problems/"+row["id"]+".txt")))
		}
	}
	for _, without := range append([]Strategy{"none"}, Strategies()[1:]...) {
		b.Run("without-"+string(without), func(b *testing.B) {
			members := slices.DeleteFunc(portfolio(), func(m member) bool { return m.name == without })
			var solved int
			var steps budget.Steps
			for b.Loop() {
				solved, steps = 0, 0
				for _, p := range problems {
					r := solveWith(b.Context(), p, Options{Steps: budget.Second, ExactOnly: true}, members)
					steps += r.Steps
					if r.Verdict.Exact() {
						solved++
					}
				}
			}
			b.ReportMetric(float64(len(problems)), "problems")
			b.ReportMetric(float64(solved), "solved")
			b.ReportMetric(float64(steps)/1e6, "Msteps")
		})
	}
}
