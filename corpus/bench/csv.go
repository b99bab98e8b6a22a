package bench

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/internal/text"
)

func (r *Report) writeCSV(w io.Writer) error {
	measures := r.description.Measures
	before := []string{"solver", "problem", "level", "style", "verdict"}
	after := []string{"reason", "cpu_seconds", "wall_seconds", "peak_bytes"}
	if r.plan.Repeat > 1 {
		after = append(after, "least_wall_seconds", "most_wall_seconds")
	}
	rows := [][]string{slices.Concat(before, measures, after)}
	for _, x := range r.Results {
		p := r.problems[x.Problem]
		row := []string{
			text.Cell(x.Solver), text.Cell(x.Problem), text.Cell(string(p.Level)), text.Cell(string(p.Style)), string(x.Verdict),
		}
		for _, name := range measures {
			row = append(row, strings.TrimSuffix(string(x.Judged.Measures[name]), "null"))
		}
		row = append(row, text.Cell(x.Reason), number(x.CPUSeconds), number(x.WallSeconds), number(x.PeakBytes))
		if r.plan.Repeat > 1 {
			least, most := x.timeRange()
			row = append(row, number(least), number(most))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func number[T int64 | float64](x *T) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*x), 'f', -1, 64)
}

func (r *Report) writeRanking(w io.Writer) error {
	measures := r.description.Measures
	header := []string{"place", "solver", "runs", "exact", "partial", "timeout", "memory", "crash", "invalid"}
	for _, name := range measures {
		header = append(header, "mean_"+name)
	}
	if r.description.Scores != "" {
		measures, header = nil, append(header, "relative_score")
	}
	rows := [][]string{append(header, "par2_seconds", "median_seconds", "reason")}
	for _, s := range r.Standings {
		row := []string{strconv.Itoa(s.Place), text.Cell(s.Solver)}
		for _, count := range []int{s.Runs, s.Exact, s.Partial, s.Timeout, s.Memory, s.Crash, s.Invalid} {
			row = append(row, strconv.Itoa(count))
		}
		for _, name := range measures {
			sum := 0.0
			for _, x := range r.bySolver[s.Solver] {
				sum += x.measure(name)
			}
			row = append(row, number(new(stats.Round(sum/float64(max(s.Runs, 1)), 6))))
		}
		if r.description.Scores != "" {
			row = append(row, number(s.MeanScore), number(s.RelativeScore))
		}
		rows = append(rows, append(row, number(s.PAR2), number(s.MedianSeconds), text.Cell(s.Reason)))
	}
	return csv.NewWriter(w).WriteAll(rows)
}
