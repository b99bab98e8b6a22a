//go:build browser && unix

package bench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/web/webtest"
	"github.com/stumper/stumper/kind"
)

// weakClassReport has nine programs on boards of two sizes. Five are never exact, of which one does not compile.
func weakClassReport(t *testing.T) string {
	dir := t.TempDir()
	contents := map[string]string{
		"set/a.txt": "2 2\n0 0 1 0\n0 0 1 0\n", "set/b.txt": "3 2\n0 0 1 0\n0 0 1 0\n",
		"class/" + strings.Repeat("a-long-name_", 6) + "/main.c": "int main() { return " + strings.Repeat("x", 90) + "; }",
	}
	for n := range 8 {
		contents[fmt.Sprintf("class/student%d/run", n)] = "#!/bin/sh\necho 0 0 0 0\n" + strings.Repeat("echo 1 0 0 1\n", n%2)
	}
	for name, content := range contents {
		if err := files.Write(filepath.Join(dir, name), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	box, _ := kind.Lookup("box", nil)
	out := filepath.Join(dir, "out")
	_, err := bench.Run(t.Context(), bench.Options{
		Dir: filepath.Join(dir, "set"), Kind: box, ProgramsDir: filepath.Join(dir, "class"), Out: out,
		Timeout: 5 * time.Second, AllowUnconfined: true,
	})
	if _, statErr := os.Stat(out); err != nil || statErr != nil {
		t.Fatal(err, statErr)
	}
	return out
}

func TestPlotsAgreeWithTheResultsInABrowser(t *testing.T) {
	out := weakClassReport(t)
	results, err := files.ReadLines[bench.Result](filepath.Join(out, "results.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var times []float64
	for _, r := range results {
		if r.Problem == "a" && r.Verdict == bench.Exact {
			times = append(times, *r.WallSeconds)
		} else if r.Problem == "a" {
			times = append(times, 10)
		}
	}
	slices.Sort(times)
	if len(times) != 9 || times[4] != 10 || times[3] > 5 {
		t.Fatalf("the times are %v", times)
	}
	const medianOf = `[...[...document.querySelectorAll("#plots figure")].find(one => one.firstChild.textContent === %q)
		.querySelectorAll(".series title")].map(one => one.textContent.replace(/from .* to/, "to"))`
	webtest.InBoth(t, func(_ *testing.T, open func(string) webtest.Browser) {
		b := open(filepath.Join(out, "report.html"))
		b.Want(fmt.Sprintf(medianOf, "PAR-2 by board"), "median 10.00 s, to 10.00 s,median 10.00 s, to 10.00 s")
		b.Want(fmt.Sprintf(medianOf, "Solved within a time"), "") // the median student solves none
		b.Want(`document.querySelectorAll("#plots figure:first-child .band").length`, "2")

		b.Want(`[...document.querySelectorAll("#ranking thead th")].slice(0, 3).map(one => one.textContent)`,
			"solver,mean items,mean cells")
		b.WantIn("#ranking tr:last-child .why", "does not compile")
		b.Want(`[...document.querySelectorAll("#ranking :is(a, .why, td:nth-child(-n + 4))")]
			.every(one => one.getBoundingClientRect().right < innerWidth)`, "true")

		b.Choose("find", "Student3")
		b.WantTexts("#columns th, #count", "2 problems,problem,student3")
		b.WantTexts(`#plots figure:first-child [aria-pressed="true"]`, "student3")
	})
}
