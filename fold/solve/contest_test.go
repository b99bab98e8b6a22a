package solve

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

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

// BenchmarkPortfolio measures what each strategy is worth: how many of the contest's
// problems fall within 250,000 steps without it.
func BenchmarkPortfolio(b *testing.B) {
	rows := contestRows(b)
	for _, without := range append([]member{{name: "none"}}, portfolio()[:7]...) {
		b.Run(fmt.Sprint("without-", without.name), func(b *testing.B) {
			members := slices.DeleteFunc(portfolio(), func(m member) bool { return m.name == without.name })
			solved, noLarger := 0, 0
			for b.Loop() {
				solved, noLarger = 0, 0
				for _, row := range rows {
					p := read(b, shared.Read(b, "contest/problems/"+row["id"]+".txt"))
					if r := solveWith(b.Context(), p, Options{Steps: 250 * budget.Millisecond, ExactOnly: true}, members); r.Verdict.Exact() {
						if size, _ := strconv.Atoi(row["solution_size"]); r.Verdict.Size <= size {
							noLarger++
						}
						solved++
					}
				}
			}
			b.ReportMetric(float64(solved), "solved")
			b.ReportMetric(float64(noLarger), "no-larger")
		})
	}
}
