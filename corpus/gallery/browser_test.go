//go:build browser

package gallery_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/corpus/gallery"
	"github.com/stumper/stumper/internal/web/webtest"
)

const (
	names  = ".card .name"
	ticked = ".card .name:has(:checked)"
	isOpen = `byId("view").open`
)

// browse returns the ids from the smallest key, and shows them so.
func browse(t *testing.T, width int64) (b webtest.Tab, dir string, ids []string) {
	dir = filepath.Join(t.TempDir(), "it's #1 </script>")
	if err := os.CopyFS(dir, os.DirFS("../testdata/format1")); err != nil {
		t.Fatal(err)
	}
	c, k := open(dir)
	path, err := gallery.Browse(t.Context(), c, k)
	if err != nil {
		t.Fatal(err)
	}
	slices.SortStableFunc(c.Entries, func(a, b corpus.Entry) int { return a.SolutionSize - b.SolutionSize })
	for _, e := range c.Entries {
		ids = append(ids, string(e.ID))
	}
	b = webtest.Open(t, path, width)
	b.Choose("sort", "size")
	b.WantTexts(names, strings.Join(ids, ","))
	return b, dir, ids
}

func TestPickingByKeyboardInABrowser(t *testing.T) {
	b, dir, ids := browse(t, webtest.Phone)
	b.Press(kb.ArrowDown + "P" + kb.ArrowDown + kb.Enter) // a row has two cards
	b.WantTexts("#view-name", ids[2])
	b.Press(kb.ArrowRight + "pK")
	b.Want(`document.querySelectorAll("#view img").length`, "2")
	b.WantToFit()
	b.Press(kb.Escape)
	b.Want(isOpen, "false")
	b.Want(`document.activeElement.closest(".card").getBoundingClientRect().bottom <= byId("picking").offsetTop`, "true")
	b.WantToFit()
	command, out, _ := strings.Cut(b.Value(`byId("command").value`), " --out ")
	quoted := strings.ReplaceAll(dir, "'", `'\''`)
	if command != fmt.Sprintf("stumper pick '%s' --ids %s,%s", quoted, ids[0], ids[3]) {
		t.Errorf("the command is %s", command)
	}
	b.Press("p")
	b.Want(fmt.Sprintf(`byId("command").value.endsWith(%q)`, out), "false")
}

func TestAGalleryIsAsItWasLeftInABrowser(t *testing.T) {
	b, dir, ids := browse(t, webtest.Desk)
	b.Click("#reverse")
	b.Choose("find", "easy")
	b.Click(".card input")
	shown := b.Value(`shown.map(item => item.name)`)
	first, _, _ := strings.Cut(shown, ",")
	if !slices.Contains(ids[1:], first) {
		t.Fatalf("the list was not reversed: %s", shown)
	}
	isAsLeft := func() {
		t.Helper()
		b.WantTexts(names, shown)
		b.WantTexts(ticked, first)
		b.Want(`[byId("find").value, byId("sort").value, byId("reverse").checked]`, "easy,size,true")
	}
	b.Reload()
	isAsLeft()
	b.Go(filepath.Join(dir, "sheet.png"))
	b.Back()
	isAsLeft()

	b.Click(".open")
	b.Click("#view-keys")
	b.Reload()
	b.WantTexts("#view-name", first)
	b.Back()
	b.Want(isOpen+` + " " + byId("keys").checked`, "false true")
	b.Click(".open")
	b.Want(isOpen, "true")
	b.Do(chromedp.MouseClickXY(5, 5))
	b.Want(isOpen, "false")
	isAsLeft()
}

func TestRejectsStandApartInABrowser(t *testing.T) {
	b, dir, _ := browse(t, webtest.Phone)
	c, _ := open(dir)
	b.WantTexts("#count", "4 puzzles")
	b.Choose("find", "hard")
	b.WantTexts("#count", "0 of 4 puzzles")
	b.Choose("find", "")
	b.Click("#show-rejects")
	b.WantTexts("#count", fmt.Sprint(len(c.Rejected), " rejected candidates"))
	b.Want(`[...byId("cards").children].every(card => /Rejected: [A-Z].*\.Aimed at: easy/.test(card.textContent))`, "true")
	b.WantToFit()
}

func TestAnEntrantSeesTheWholeBoxInABrowser(t *testing.T) {
	c, k := open("../testdata/version1/boxes")
	const intro = "Bring <b>glue</b>.\n\n</script>"
	path, _, err := gallery.Publish(t.Context(), c, k, gallery.Round{Dir: t.TempDir(), Intro: intro})
	if err != nil {
		t.Fatal(err)
	}
	b := webtest.Open(t, path, webtest.Phone)
	b.WantTexts("#intro, #task", intro+","+k.Describe().Task)
	b.Want(`/bytes/.test(byId("cards").textContent)`, "false")
	b.Click(".open")
	b.Want(`/items for a box.*the box, \d+ wide/.test(byId("view-picture").textContent)`, "true")
	b.Click("#close")
	b.Want(`history.state.isView`, "undefined")
	b.Click("nav a")
	b.Want(`[...document.querySelectorAll("#example img")].filter(image => image.naturalWidth > 0).length`, "4")
	b.WantTexts("#intro", intro)
	b.WantToFit()
	b.Click("nav a")
	b.Want(`document.querySelectorAll(".card").length`, fmt.Sprint(len(c.Entries)))
}

func TestDownloadingOnAPhoneInABrowser(t *testing.T) {
	c, k := open("../testdata/format1")
	const title = "<img src=x onerror=alert(1)>"
	c.Entries[2].Title = title
	path, _, err := gallery.Publish(t.Context(), c, k, gallery.Round{Dir: t.TempDir(), Title: title})
	if err != nil {
		t.Fatal(err)
	}
	b := webtest.Open(t, path, webtest.Phone)
	b.WantTexts("h1, .title", title+","+title)
	b.WantToFit()
	b.Want(`byId("keys-label").hidden`, "true")
	b.Do(chromedp.SendKeys(chromedp.CSS("#find"), "03 easy"))
	b.WantTexts(names, "03")

	downloads := t.TempDir()
	progress := chromedp.Events(b.Ctx, browser.DownloadProgress)
	behaviour := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads, EventsEnabled: new(true)}
	if _, err := chromedp.Call(b.Ctx, browser.SetDownloadBehavior, behaviour); err != nil {
		t.Fatal(err)
	}
	b.Click(".download")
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
	page := webtest.Open(b, "/dev/null", webtest.Desk)
	for b.Loop() {
		page.Go(path)
		page.Want(`document.querySelector(".card img")?.naturalWidth > 0`, "true")
	}
}

func TestTheGalleriesInFirefox(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "c")
	if err := os.CopyFS(dir, os.DirFS("../testdata/format1")); err != nil {
		t.Fatal(err)
	}
	c, k := open(dir)
	private, privateErr := gallery.Browse(t.Context(), c, k)
	public, _, err := gallery.Publish(t.Context(), c, k, gallery.Round{Dir: t.TempDir()})
	if err := errors.Join(privateErr, err); err != nil {
		t.Fatal(err)
	}
	b := webtest.OpenInFirefox(t, private, webtest.Phone)
	for _, page := range []string{private, public} {
		b.Go(page)
		b.Click(".open")
		b.Want(`document.querySelector("#view img")?.naturalWidth > 0`, "true")
		b.WantToFit()
		b.Click("#close")
		b.Want(isOpen, "false")
	}
	b.Go(filepath.Join(filepath.Dir(public), "rules.html"))
	b.Want(`document.querySelector("#answered img")?.naturalWidth > 0`, "true")
	b.WantToFit()
}
