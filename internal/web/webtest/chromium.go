//go:build browser

package webtest

import (
	"cmp"
	"context"
	"os"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Tab is a page in a Chromium of its own, which ends with the test.
type Tab struct {
	document
	Ctx context.Context
}

// Open shows a file, or a page of the test's own server, at some width. The test fails if the page logs an
// error, or asks any other place for anything.
func Open(t testing.TB, path string, width int64) Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(func() { stopBrowser(); stopWaiting() })
	return openTab(ctx, t, path, width)
}

// OpenAnother opens a second tab of the same browser.
func (b Tab) OpenAnother(path string, width int64) Tab {
	b.t.Helper()
	return openTab(b.Ctx, b.t, path, width)
}

func openTab(ctx context.Context, t testing.TB, path string, width int64) Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(ctx)
	evaluate := func(expression string) (string, error) {
		return chromedp.Run(ctx, chromedp.Evaluate[string](expression))
	}
	b := Tab{document{t, evaluate, &errorLog{test: t.Context()}}, ctx}
	t.Cleanup(func() { b.wantNoFaults(); closeTab() })
	if err := chromedp.Listen(ctx, b.log.addEvent); err != nil {
		t.Fatal(err)
	}
	b.Do(chromedp.EmulateViewport(width, 800))
	b.Go(path)
	return b
}

func (l *errorLog) addEvent(event any) {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		l.add(cmp.Or(e.ExceptionDetails.Exception, &runtime.RemoteObject{Description: e.ExceptionDetails.Text}).Description)
	case *runtime.EventConsoleAPICalled:
		l.add("a call of console." + string(e.Type))
	case *cdplog.EventEntryAdded:
		if e.Entry.Level == "error" {
			l.add(e.Entry.Text + " " + e.Entry.URL)
		}
	}
}

// Call sends a command of the DevTools protocol.
func Call[Params, Result any](b Tab, command cdp.Command[Params, Result], params Params) Result {
	b.t.Helper()
	result, err := chromedp.Call(b.Ctx, command, params)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

// ToFront makes this the tab that is seen.
func (b Tab) ToFront() {
	b.t.Helper()
	Call(b, page.BringToFront, cdp.Empty{})
}

// DoubleClick clicks twice at a point of the window, as a mouse does.
func (b Tab) DoubleClick(at complex128) {
	b.t.Helper()
	for count := int64(1); count <= 2; count++ {
		for _, what := range []input.DispatchMouseEventType{chromedp.MousePressed, chromedp.MouseReleased} {
			Call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: what, X: real(at), Y: imag(at), Button: input.MouseButtonLeft, ClickCount: count,
			})
		}
	}
}

// Touch moves a finger through some points of the window.
func (b Tab) Touch(points ...complex128) {
	b.t.Helper()
	what := input.DispatchTouchEventTypeTouchStart
	for _, p := range points {
		finger := []*input.TouchPoint{{X: real(p), Y: imag(p)}}
		Call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: what, TouchPoints: finger})
		what = input.DispatchTouchEventTypeTouchMove
	}
	Call(b, input.DispatchTouchEvent,
		input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
}

// Go leaves the page for a file or an address.
func (b Tab) Go(path string) {
	b.t.Helper()
	b.wantNoFaults()
	b.Do(chromedp.Navigate(addressOf(path)))
}

// Do ends the test if an action fails.
func (b Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.Ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// Click clicks the first element of a selector with the mouse.
func (b Tab) Click(selector string) {
	b.t.Helper()
	b.MiddleOf(selector)
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Press types keys at whatever has the focus. A key and its character go as one event, as from a keyboard.
// chromedp.KeyEvent sends them apart, and then a space scrolls a page that has prevented that.
func (b Tab) Press(keys string) {
	b.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		Call(b, input.DispatchKeyEvent, *down)
		Call(b, input.DispatchKeyEvent, *up)
	}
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
	history := Call(b, page.GetNavigationHistory, cdp.Empty{})
	previous := page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.CurrentIndex-1].ID}
	Call(b, page.NavigateToHistoryEntry, previous)
}

// Stroke moves the mouse through some points of the window, with its button down if it presses.
func (b Tab) Stroke(presses bool, points ...complex128) {
	b.t.Helper()
	send := func(what input.DispatchMouseEventType, at complex128) {
		event := input.DispatchMouseEventParams{Type: what, X: real(at), Y: imag(at)}
		if presses {
			event.Button, event.ClickCount = input.MouseButtonLeft, 1
		}
		Call(b, input.DispatchMouseEvent, event)
	}
	if presses {
		send(input.DispatchMouseEventTypeMousePressed, points[0])
		defer send(input.DispatchMouseEventTypeMouseReleased, points[len(points)-1])
	}
	for _, p := range points {
		send(input.DispatchMouseEventTypeMouseMoved, p)
	}
}

// NewTab is OpenAnother at the width of a desk.
func (b Tab) NewTab(path string) Browser { return b.OpenAnother(path, Desk) }
