//go:build browser && unix

package bench_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/stumper/stumper/corpus/bench"
	"github.com/stumper/stumper/internal/web/webtest"
	"github.com/stumper/stumper/kind"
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
	box, _ := kind.LookupJudging("box", nil)
	_, err := bench.Run(t.Context(), bench.Options{Dir: dir, Kind: box, Out: out, Solvers: []bench.Solver{
		{Name: oddName, Source: bench.Command(`echo 0 0 0 0; echo 1 0 0 0; printf '\033[1;31m<i>oops\033[0m' >&2`)},
		{Name: "half", Source: bench.Command("echo 0 0 0 0")},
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
	b.Want(`/^00 · stumper · ✓ .*$/.test(`+readout+`)`, "true")
	b.Press(kb.Tab + kb.Enter)
	b.WantIn("#view-name", "stumper on 00")
}

func TestTheReportInFirefox(t *testing.T) {
	b := webtest.OpenInFirefox(t, filepath.Join(boxReport(t), "report.html"), webtest.Phone)
	b.Want(`document.querySelectorAll(".chart .series").length > 10`, "true")
	b.WantToFit()
	b.Click("td.partial button")
	b.WantIn("#verdict", "partial: 1 of 2 items")
	b.WantToFit()
	b.Click("#close")
	b.Click("#ranking a")
	b.WantTexts("h1", "Feedback for stumper")
	b.WantToFit()
}

// classReport has 24 students on 9 problems. Student n has packed problem i if i < n%9, and otherwise one item of it.
// Zoë keeps her answers beside her sources, and 李明 has handed in only one.
func classReport(t *testing.T) string {
	dir := t.TempDir()
	write := func(name, content string) {
		path := filepath.Join(dir, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	for i := range 9 {
		write(fmt.Sprintf("set/%d.txt", i), fmt.Sprintf("%d 2\n0 0 1 0\n0 0 1 0\n", 2+i/3))
		for n := range 22 {
			answer := "0 0 0 0\n"
			if i < n%9 {
				answer += "1 0 0 1\n"
			}
			write(fmt.Sprintf("class/s%d/%d.txt", n, i), answer)
		}
		write(fmt.Sprintf("class/Zoë/answers/%d.txt", i), "0 0 0 0\n"+strings.Repeat("1 0 0 1\n", 0b011_011_001>>i&1))
	}
	write("class/Zoë/src/main.py", "")
	write("class/李明/0.txt", "0 0 0 0\n")
	box, _ := kind.LookupJudging("box", nil)
	out := filepath.Join(dir, "out")
	o := bench.Options{Dir: filepath.Join(dir, "set"), Kind: box, AnswersDir: filepath.Join(dir, "class"), Out: out}
	if _, err := bench.Run(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestAClassInABrowser(t *testing.T) {
	b := webtest.Open(t, filepath.Join(classReport(t), "report.html"), webtest.Desk)
	b.WantTexts("#ranking thead th", "solver,mean items,mean cells,exact,partial,invalid,missing,best,mean coverage")
	const first = "#plots figure:first-child "
	lines := `document.querySelectorAll("` + first + `.series").length`
	b.Want(`document.querySelectorAll("`+first+`.band").length + " " + `+lines, "2 1")
	b.Click(`#crowd-list [data-place="0"]`)
	b.Choose("solver", "Zoë")
	b.Reload()
	b.Want(lines, "3")
	b.WantTexts(first+`.legend [aria-pressed="true"]`, "s8,Zoë")

	// Both have packed their best problem, so their first marks are shared, and the median's too.
	b.Click(first + ".series:last-of-type path:nth-child(2)")
	b.WantIn(first+".readout", "3 share this mark")
	b.Value(`[...document.querySelectorAll(".choice button")].find(one => one.textContent.includes("Zoë")).id = "hers"`)
	b.Click("#hers")
	b.WantIn("#view-name", "Zoë on ")
	b.Click("#close")

	b.Choose("solver", "")
	b.Choose("result", "missing")
	b.Click("td.missing button")
	b.WantTexts("#view-name, #verdict", "李明 on 1,missing: there is no answer file")
	b.Click("#previous")
	b.WantTexts("#view-name", "李明 on 8")
	b.Click("#close")

	b.Choose("result", "")
	b.Want(`(scrollTo(0, document.body.scrollHeight), byId("misses").children.length > 100 && byId("more-misses").hidden)`,
		"true")
	b.Click(`#ranking a[aria-label="Feedback for Zoë"]`)
	b.Want(`decodeURIComponent(location.pathname).endsWith("feedback/Zoë.html")`, "true")
	b.WantIn("#plots figure:nth-child(3) h3", "Mean items")
	const numbers = `[...document.querySelectorAll(".chart")].every(chart =>
		chart.querySelectorAll('text[text-anchor="end"]').length > 1)`
	b.Want(numbers, "true")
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
