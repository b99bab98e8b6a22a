//go:build browser

// Package webtest drives pages in headless Chromium, which must be on the PATH.
package webtest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// The widths to try a page at.
const (
	Phone = 320
	Desk  = 1200
)

// Tab is a page in a browser of its own, which ends with the test.
type Tab struct {
	t   testing.TB
	Ctx context.Context
}

// Open shows a file, or a page of the test's own server, at some width. The test fails if a script throws,
// or asks any other place for anything.
func Open(t testing.TB, path string, width int64) Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := Tab{t, ctx}
	t.Cleanup(func() { b.wantNoFaults(); closeTab(); stopBrowser(); stopWaiting() })
	b.Do(chromedp.EmulateViewport(width, 800))
	const watch = `window.faults = [];
		addEventListener("error", event => faults.push(event.message ?? event.target.src), true);
		addEventListener("unhandledrejection", event => faults.push(event.reason));`
	script := page.AddScriptToEvaluateOnNewDocumentParams{Source: watch}
	if _, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, script); err != nil {
		t.Fatal(err)
	}
	b.Go(path)
	return b
}

func (b Tab) wantNoFaults() {
	b.t.Helper()
	const fetched = `performance.getEntriesByType("resource").map(entry => entry.name).filter(url => /^http/.test(url))` +
		`.filter(url => !url.startsWith(location.origin + "/"))`
	b.Want(`[...window.faults ?? [], ...`+fetched+`]`, "")
}

// Go leaves the page for a file or an address.
func (b Tab) Go(path string) {
	b.t.Helper()
	b.wantNoFaults()
	if !strings.HasPrefix(path, "http://") {
		path = (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	}
	b.Do(chromedp.Navigate(path))
}

// Do ends the test if an action fails.
func (b Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.Ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// Value returns an expression as a string.
func (b Tab) Value(expression string) string {
	b.t.Helper()
	got, err := chromedp.Run(b.Ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatal(err)
	}
	return got
}

// Want waits for an expression to have a value, as pages load and close in their own time.
func (b Tab) Want(expression, want string) {
	b.t.Helper()
	const tries, pause = 1000, 20 * time.Millisecond
	var got string
	var err error
	for range tries {
		got, err = chromedp.Run(b.Ctx, chromedp.Evaluate[string]("String("+expression+")"))
		if err == nil && got == want {
			return
		}
		time.Sleep(pause)
	}
	b.t.Errorf("%s is %q, want %q (%v)", expression, got, want, err)
}

// WantTexts waits for the elements of a selector to have these texts, joined by commas.
func (b Tab) WantTexts(selector, want string) {
	b.t.Helper()
	b.Want(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(one => one.textContent.trim())`, selector), want)
}

// WantToFit fails if the page or its dialog scrolls sideways.
func (b Tab) WantToFit() {
	b.t.Helper()
	b.Want(`[...document.querySelectorAll("html, dialog")].some(one => one.scrollWidth > one.clientWidth)`, "false")
}

// Click clicks the first element of a selector with the mouse.
func (b Tab) Click(selector string) {
	b.t.Helper()
	b.Value(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center", inline: "center"})`, selector))
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Press types keys at whatever has the focus.
func (b Tab) Press(keys string) {
	b.t.Helper()
	b.Do(chromedp.KeyEvent(keys))
}

// Choose sets a select or a field.
func (b Tab) Choose(id, value string) {
	b.t.Helper()
	b.Value(fmt.Sprintf(`(byId(%q).value = %q, byId(%[1]q).dispatchEvent(new Event("change")))`, id, value))
}

// Reload loads the page again.
func (b Tab) Reload() {
	b.t.Helper()
	b.wantNoFaults()
	b.Do(chromedp.Reload())
}

// Back presses the browser's button, and does not wait for what follows. A script could be torn down
// with its page before it answered, and chromedp.NavigateBack waits for a load, which a step within a page lacks.
func (b Tab) Back() {
	b.t.Helper()
	history, err := chromedp.Call(b.Ctx, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		b.t.Fatal(err)
	}
	previous := page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.CurrentIndex-1].ID}
	if _, err := chromedp.Call(b.Ctx, page.NavigateToHistoryEntry, previous); err != nil {
		b.t.Fatal(err)
	}
}

// Stroke moves the mouse through some points of the window, with its button down if it presses.
func (b Tab) Stroke(presses bool, points ...complex128) {
	b.t.Helper()
	send := func(what input.DispatchMouseEventType, at complex128) {
		event := input.DispatchMouseEventParams{Type: what, X: real(at), Y: imag(at)}
		if presses {
			event.Button, event.ClickCount = input.MouseButtonLeft, 1
		}
		if _, err := chromedp.Call(b.Ctx, input.DispatchMouseEvent, event); err != nil {
			b.t.Fatal(err)
		}
	}
	if presses {
		send(input.DispatchMouseEventTypeMousePressed, points[0])
		defer send(input.DispatchMouseEventTypeMouseReleased, points[len(points)-1])
	}
	for _, p := range points {
		send(input.DispatchMouseEventTypeMouseMoved, p)
	}
}
