//go:build browser

package gallery_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/corpus/gallery"
)

// tab is a page in headless Chromium, which must be on the PATH.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func openTab(t testing.TB, path string, width int64) tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stopWaiting() })
	b := tab{t, ctx}
	b.run(chromedp.EmulateViewport(width, 800), chromedp.Navigate("file://"+path))
	return b
}

func (b tab) run(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) want(expression, want string) {
	b.t.Helper()
	if got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")); got != want {
		b.t.Errorf("%s is %q, want %q (%v)", expression, got, want, err)
	}
}

func (b tab) choose(id, value string) {
	b.t.Helper()
	script := fmt.Sprintf(`byId(%q).value = %q; byId(%[1]q).dispatchEvent(new Event("change"))`, id, value)
	b.run(chromedp.Evaluate[chromedp.Void](script))
}

const names = `[...document.querySelectorAll(".card .switch")].map(name => name.textContent)`

func TestBrowsingAndPickingByKeyboard(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "it's </script>")
	if err := os.CopyFS(dir, os.DirFS("../testdata/format1")); err != nil {
		t.Fatal(err)
	}
	c, k := open(dir)
	path, err := gallery.Browse(t.Context(), c, k)
	if err != nil {
		t.Fatal(err)
	}
	b := openTab(t, path, 1200)
	b.want(names+".length", fmt.Sprint(len(c.Entries)+len(c.Rejected)))
	b.choose("status", "kept")
	b.choose("sort", "size")
	slices.SortStableFunc(c.Entries, func(a, b corpus.Entry) int { return a.SolutionSize - b.SolutionSize })
	b.want(names, fmt.Sprintf("%s,%s,%s,%s", c.Entries[0].ID, c.Entries[1].ID, c.Entries[2].ID, c.Entries[3].ID))

	b.run(chromedp.Focus(chromedp.CSS(".open")), chromedp.KeyEvent(kb.Enter+"p"+kb.ArrowRight+kb.ArrowRight+"pk"),
		chromedp.Poll[chromedp.Void](`byId("view-picture").complete && byId("view-picture").naturalWidth > 1000`))
	b.want(`byId("view-name").textContent`, string(c.Entries[2].ID))
	b.run(chromedp.KeyEvent(kb.Escape))
	b.want(`byId("view").open`, "false")
	b.want(`byId("command").value`, fmt.Sprintf("stumper pick '%s' --ids %s,%s --out picked",
		strings.ReplaceAll(dir, "'", `'\''`), c.Entries[0].ID, c.Entries[2].ID))
}

func TestAPublishedRoundOnAPhone(t *testing.T) {
	c, k := open("../testdata/format1")
	const title = "<img src=x onerror=alert(1)>"
	path, _, err := gallery.Publish(t.Context(), c, k, gallery.Round{Dir: t.TempDir(), Title: title})
	if err != nil {
		t.Fatal(err)
	}
	b := openTab(t, path, 360)
	b.want(`document.querySelector("h1").textContent`, title)
	b.want(`document.documentElement.scrollWidth <= innerWidth`, "true")
	b.want(`byId("keys-label").hidden`, "true")
	b.run(chromedp.SendKeys(chromedp.CSS("#find"), "03 easy"))
	b.want(names, "03")

	downloads := t.TempDir()
	progress := chromedp.Events(b.ctx, browser.DownloadProgress)
	behaviour := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads, EventsEnabled: new(true)}
	if _, err := chromedp.Call(b.ctx, browser.SetDownloadBehavior, behaviour); err != nil {
		t.Fatal(err)
	}
	b.run(chromedp.Click(chromedp.CSS(".download")))
	for event, err := range progress {
		if err != nil || event.State != "inProgress" {
			break
		}
	}
	got, err := os.ReadFile(filepath.Join(downloads, "03.txt"))
	if want, _, _ := c.Read(k, c.Entries[2]); string(got) != want {
		t.Errorf("downloaded %q: %v", got, err)
	}
}

// BenchmarkOpen times the page that $GALLERY names until its first picture shows.
func BenchmarkOpen(b *testing.B) {
	path := os.Getenv("GALLERY")
	if path == "" {
		b.Skip("set GALLERY to the absolute path of an index.html")
	}
	page := openTab(b, "/dev/null", 1200)
	for b.Loop() {
		const isShown = `document.querySelector(".card img")?.naturalWidth > 0`
		page.run(chromedp.Navigate("file://"+path), chromedp.Poll[chromedp.Void](isShown))
	}
}
