//go:build browser && unix

package bench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/internal/web/webtest"
	"github.com/stumper/stumper/kind/all"
)

const oddName = "</script><b>/x"

// boxReport has 30 problems, on boards of 2×3 and 3×2. The last is in the second block of details.
func boxReport(t *testing.T) string {
	dir, out := t.TempDir(), t.TempDir()
	for i := range 30 {
		problem := fmt.Sprintf("%d %d\n0 0 1 0\n0 0 1 0\n", 2+i%2, 3-i%2)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%02d.txt", i)), []byte(problem), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	box, _ := all.Judging("box", nil)
	_, err := bench.Run(t.Context(), bench.Options{Dir: dir, Kind: box, Out: out, Solvers: []bench.Solver{
		{Name: oddName, Command: `echo 0 0 0 0; echo 1 0 0 0; echo '<i>oops' >&2`},
		{Name: "half", Command: "echo 0 0 0 0"},
		{Name: bench.Bundled},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestFromTheReportToOneRunInABrowser(t *testing.T) {
	out := boxReport(t)
	b := webtest.Open(t, filepath.Join(out, "report.html"), webtest.Phone)
	b.WantTexts("#ranking tbody th", "1. stumper best,2. half,3. "+oddName)
	b.WantToFit()
	b.Choose("result", "invalid")
	b.Choose("find", "2")
	b.Click("#reverse")
	b.WantTexts("#count", "12 of 30 problems")
	b.Click("td.invalid button")
	isOnTheRun := func() {
		t.Helper()
		b.WantTexts("#view-name, #verdict, #answer, #stderr",
			oddName+" on 29,invalid: line 2: item 1 overlaps item 0 at 0 0,0 0 0 0\n1 0 0 0,<i>oops")
		b.Want(`byId("command").textContent.endsWith("--only 29")`, "true")
		b.Want(`/covered twice/.test(document.querySelector("#view .panels").textContent)`, "true")
		b.WantToFit()
	}
	isOnTheRun()
	b.Reload()
	isOnTheRun()
	b.Press(kb.ArrowRight)
	b.WantTexts("#view-name", oddName+" on 28")
	b.Back()
	b.Want(`byId("view").open`, "false")
	b.Click("#ranking a")
	b.WantTexts("h1", "Feedback for stumper")
	b.WantToFit()
	b.Back()
	b.Want(`[byId("result").value, byId("count").textContent]`, "invalid,12 of 30 problems")

	// A large report takes its details from their scripts.
	b.Value(`page.details = {}`)
	b.Click("td.invalid button")
	isOnTheRun()
}

func TestPlotsNameTheirPointsInABrowser(t *testing.T) {
	b := webtest.Open(t, filepath.Join(boxReport(t), "report.html"), webtest.Desk)
	b.WantTexts("#plots h3", "Solved within a time,Answers by items,Answers by coverage,One against another,"+
		"PAR-2 by board,Mean items by board,Mean coverage by board")
	b.Want(`/2×3.*3×2/.test(document.querySelector("#plots figure:last-child .chart").textContent)`, "true")
	b.Want(`new Set(Array.from({length: 30}, (_, n) => lookOf(n).colour)).size`, "30")
	b.Do(chromedp.Focus(chromedp.CSS("#plots figure:nth-child(4) .chart")))
	b.Press(kb.ArrowRight)
	const readout = `document.querySelector(".readout button").textContent`
	b.Want(`/^00 · stumper ✓ .* · half 1 items, 0.5000$/.test(`+readout+`)`, "true")
	b.Press(kb.Tab + kb.Enter)
	b.WantTexts("#view-name, #verdict", "half on 00,partial: 1 of 2 items, on 2 of 6 cells")
}

// BenchmarkOpen times the report that $REPORT names until a cell has opened.
func BenchmarkOpen(b *testing.B) {
	path := os.Getenv("REPORT")
	if path == "" {
		b.Skip("set REPORT to the absolute path of a report.html")
	}
	page := webtest.Open(b, "/dev/null", webtest.Desk)
	for b.Loop() {
		page.Go(path)
		page.Click("#rows button")
		page.Want(`document.querySelector("#view img")?.naturalWidth > 0`, "true")
	}
}
