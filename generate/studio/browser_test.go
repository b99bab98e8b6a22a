//go:build browser

package studio

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/web/webtest"
)

type tab struct{ webtest.Tab }

func (b tab) settle() { b.Want(`document.body.ariaBusy`, "false") }

// onScreen takes points of the board to the window.
func (b tab) onScreen(points ...complex128) (places []complex128) {
	b.settle()
	b.Value(`scrollTo(0, 0)`)
	for _, p := range points {
		const place = `(({x, y}) => x + " " + y)(new DOMPoint(%g, %g).matrixTransform(byId("board").getScreenCTM()))`
		var x, y float64
		_, _ = fmt.Sscan(b.Value(fmt.Sprintf(place, real(p), -imag(p))), &x, &y) // a miss fails the test
		places = append(places, complex(x, y))
	}
	return places
}

func (b tab) drag(points ...complex128) {
	b.Stroke(true, b.onScreen(points...)...)
	b.settle()
}

func (b tab) press(selector string) {
	b.settle()
	b.Click(selector)
	b.settle()
}

func (b tab) wantIn(id, part string) { b.WantIn("#"+id, part) }

// finish presses a button that starts a long job, and waits for the job to show some words and to end.
// Until then the result may move whatever is clicked next.
func (b tab) finish(button, id, part string) {
	b.press(button)
	b.wantIn(id, part)
	b.Want(`byId("stop").hidden`, "true")
}

func (b tab) attackAndSave(title string) {
	b.finish("#attack", "effort", "solved in about")
	b.Want(`document.querySelectorAll("#answer path").length > 0`, "true")
	b.press("#title")
	b.Press(title)
	b.finish("#save", "saved", "as "+title)
}

func TestEveryKindIsDesignedInABrowser(t *testing.T) {
	c := started(t, filepath.Join(t.TempDir(), "designs"))
	b := tab{webtest.Open(t, c.address, webtest.Desk)}

	b.drag(1i)
	b.wantIn("hint", "Now click where it should land")
	b.Stroke(false, b.onScreen(0.75)...)
	b.wantIn("facts", "74 bytes")
	b.Want(`design()`, "")
	b.drag(0.75)
	b.press(`[data-tool="turn 4,3"]`)
	b.press("#undo")
	b.Reload()
	b.Want(`design()`, tent)
	b.press("#redo")
	b.Want(`design()`, tent+"turn 4,3\n")
	b.attackAndSave("<b>Tent")

	b.press("#kind-box")
	b.drag(0.5+0.5i, 3.5+0.5i, 3.5+1.5i)
	b.drag(0.5 + 1.5i)
	b.press(`[data-tool="join"]`)
	b.drag(0.5 + 2.5i)
	b.press(`[data-tool="block"]`)
	b.drag(7.5 + 5.5i)
	b.wantIn("facts", "2 items on 7 cells")
	b.attackAndSave("Crate")

	b.press("#kind-tetromino")
	b.drag(0.5+0.5i, 3.5+0.5i, 3.5+1.5i, 1.5+1.5i)
	b.wantIn("facts", "paint 1 more")
	b.Want(`byId("save").disabled`, "true")
	b.drag(0.5 + 1.5i)
	b.attackAndSave("Bar")

	b.press("#kind-tangram")
	b.layInARow()
	b.attackAndSave("Teeth")

	for _, suffix := range []string{"", "-box", "-tetromino", "-tangram"} {
		wantSound(t, c.dir+suffix, 1)
	}
}

// layInARow drags each piece, a little off its mark, so that its first corner snaps to the second of the piece before.
func (b tab) layInARow() {
	corner := func(piece, i int) complex128 {
		var x, y float64
		_, _ = fmt.Sscan(b.Value(fmt.Sprintf(`JSON.parse(design())[%d][%d].join(" ")`, piece, i)), &x, &y)
		return complex(x, y)
	}
	b.settle()
	// Where each piece's first corner goes, from that of the first piece. They make one figure.
	places := []complex128{0, -2 + 2i, -2, -2 - 1i, 0 - 1i, 1 - 1i, -1 + 1i}
	grip, origin := 0.5+0.2i, complex(0, 0)
	for piece, place := range places {
		if piece == 0 {
			b.drag(corner(0, 0)+grip, grip)
			origin = corner(0, 0)
			continue
		}
		b.drag(corner(piece, 0)+grip, origin+place+grip+0.04)
	}
	b.wantIn("facts", "hardness")
}

func TestAnOutlineIsFoldedAndMadeHarderInABrowser(t *testing.T) {
	c := started(t, t.TempDir())
	b := tab{webtest.Open(t, c.address, webtest.Phone)}
	b.Do(chromedp.EmulateViewport(webtest.Phone, 1000))
	b.press(`[data-tool="sketch"]`)
	b.drag(0.5+1.5i, 0.5+0.5i, 1.5+0.5i)
	b.DoubleClick(b.MiddleOf(`[data-tool="fold-it"]`))
	b.wantIn("hint", "Here is one")
	b.Click("#stop-search")
	b.wantIn("hint", "Stopped, with the best so far")
	b.Want(`desk().designs.length`, "4")
	b.WantToFit()
	folded := b.Value(`design()`)
	b.press("#harden")
	b.Want(`byId("verdict").hidden`, "false")
	b.Value(`byId("stop").click()`) // the search may have ended by itself
	b.Want(`byId("stop").hidden && design() !== `+fmt.Sprintf("%q", folded), "true")
	b.press("#undo")
	b.Want(`design()`, folded)
}

func TestAnotherPageThatKnowsTheAddressGetsNothingInABrowser(t *testing.T) {
	c := started(t, filepath.Join(t.TempDir(), "designs"))
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><script>
			const body = JSON.stringify({kind: "origami", design: %q}), studio = %q;
			Promise.allSettled([
				fetch(studio), fetch(studio + "list", {method: "POST", body}),
				fetch(studio + "save", {method: "POST", body, mode: "no-cors"}),
			]).then(results => { performance.clearResourceTimings(); document.title = results.map(r => r.status); });
			</script>`, tent, c.address)
	}))
	defer other.Close()
	b := webtest.Open(t, other.URL, webtest.Desk)
	b.Want(`document.title`, "rejected,rejected,rejected")
	b.Forgive(c.address)
	if files.Exists(c.dir) {
		t.Error("it has saved a puzzle")
	}
}

func TestAThinOutlineIsFoldedInABrowser(t *testing.T) {
	b := tab{webtest.Open(t, started(t, t.TempDir()).address, webtest.Desk)}
	b.press(`[data-tool="sketch"]`)
	b.press(`[data-tool="fold-it"]`)
	b.wantIn("hint", "Paint some cells first")
	b.drag(0.5+0.5i, 6.5+0.5i, 6.5+6.5i, 0.5+6.5i, 0.5+0.5i)
	b.press(`[data-tool="fold-it"]`)
	b.wantIn("hint", " s so far")
	b.wantIn("facts", "hardness")
}

func TestNoWorkIsLostInABrowser(t *testing.T) {
	c := started(t, filepath.Join(t.TempDir(), "designs"))
	b := tab{webtest.Open(t, c.address, webtest.Desk)}
	other := tab{b.OpenAnother(c.address, webtest.Desk)}
	b.ToFront()
	b.drag(1i)
	b.DoubleClick(b.onScreen(0.75)[0])
	b.settle()
	b.Want(`design() + gestures.points`, tent)
	b.press("#title")
	b.Press("Tent")

	other.ToFront()
	other.press(`[data-tool="turn 4,3"]`)
	other.wantIn("shelf", "Tent of another tab")
	b.ToFront()
	b.Reload()
	b.Want(`[design(), desk().at, byId("title").value]`, tent+",1,Tent")

	// The page goes before the save is even sent.
	b.settle()
	b.Value(`(fetch = () => new Promise(() => {}), byId("save").click())`)
	b.Want(`work.saving?.title`, "Tent")
	b.Reload()
	b.wantIn("saved", "as Tent")
	b.press("#clear")
	b.Want(`byId("title").value`, "")
	b.Value(`byId("shelf").focus()`)
	b.Press(kb.ArrowDown + kb.ArrowUp)
	b.Want(`design()`, "")
	b.Press(kb.Tab + kb.Enter)
	b.wantIn("message", "Opened Tent")
	b.Want(`byId("title").value`, "Tent")
	b.press("#undo")
	b.Want(`byId("title").value`, "")
	wantSound(t, c.dir, 1)
}

func TestTheBoardTakesKeysAndTapsInABrowser(t *testing.T) {
	b := tab{webtest.Open(t, started(t, t.TempDir()).address, webtest.Phone)}
	keys := func(keys ...string) {
		b.settle()
		b.Value(`byId("board").focus()`)
		for _, key := range keys {
			b.Press(key)
		}
		b.settle()
	}
	b.Do(chromedp.EmulateViewport(webtest.Phone, 1000, chromedp.EmulateTouch))
	for _, second := range []complex128{1i, 0.5 + 0.4i} {
		b.Touch(b.onScreen(1i)...)
		b.wantIn("hint", "Now click where")
		b.Value(`gestures.lastClick = null`) // as after a pause
		b.Touch(b.onScreen(second)...)
		b.settle()
		b.Want(`gestures.points.length + design()`, "0")
	}
	keys(kb.ArrowLeft, kb.ArrowUp, kb.Enter, kb.ArrowRight, kb.ArrowDown, kb.Enter)
	b.Want(`design()`, "fold 0,1 to 1,0\n")

	b.press("#kind-tetromino")
	keys(" ", kb.ArrowRight, kb.ArrowRight, " ", kb.ArrowUp, kb.Enter)
	b.wantIn("facts", "4 cells of 10x10, any shapes · hardness")

	b.press("#kind-tangram")
	before := b.Value(`JSON.parse(design())[0][0][1]`)
	keys(" ", kb.ArrowUp, kb.ArrowUp, " ")
	b.Want(`JSON.parse(design())[0][0][1] > `+before, "true")
}

func TestTheStudioInFirefox(t *testing.T) {
	c := started(t, filepath.Join(t.TempDir(), "designs"))
	b := webtest.OpenInFirefox(t, c.address, webtest.Phone)
	b.WantIn("#hint", "Click a dot")
	b.Click("#kind-box")
	b.WantIn("#hint", "paint an item")
	b.Click("#board")
	b.WantIn("#facts", "1 item on 1 cell")
	b.Click("#save")
	b.Reload()
	b.WantIn("#facts", "1 item on 1 cell")
	b.WantIn("#shelf", "easy")
	b.WantToFit()
}
