package runner

import (
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/text"
)

// FuzzCommands wants the search for a solver's files, and the summary of its errors, to take any text. A file that a
// command writes is never one of its own.
func FuzzCommands(f *testing.F) {
	f.Add(`A=1 python3 "my solver.py" <{problem} | ./b`, "panic: x\n\tat y\n\x1b[31mError\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, command, stderr string) {
		if paths := pathsIn("./a >log\n"+command, dir); !slices.Contains(paths, "./a") && !strings.Contains(command, "./a") ||
			slices.Contains(paths, "log") {
			t.Errorf("%q names %q", command, paths)
		}
		if summary := stderrSummary(stderr); summary != text.Printable(summary) || len(summary) > 3000 {
			t.Errorf("%q is summed up as %q", stderr, summary)
		}
	})
}
