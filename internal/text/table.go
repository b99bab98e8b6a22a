package text

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// Table lays rows out in columns, a line each.
func Table(rows [][]string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Printable(cell)
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // a builder takes every write
	return out.String()
}

// Cell keeps a spreadsheet from running a user's text as a formula.
func Cell(cell string) string {
	if start := strings.TrimSpace(cell); start != "" && strings.ContainsAny(start[:1]+cell[:1], "=+-@\t\r") {
		return "'" + cell
	}
	return cell
}
