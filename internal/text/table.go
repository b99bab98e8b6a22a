package text

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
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

// Cell keeps a spreadsheet from running a user's text as a formula, also where semicolons or tabs part its cells.
func Cell(cell string) string { return formulaStart().ReplaceAllString(cell, "$1'$2") }

var formulaStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[;\t\r\n])([\s\pZ"]*[=+\-@＝＋－＠])`)
})
