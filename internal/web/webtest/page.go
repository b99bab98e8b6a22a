//go:build browser

// Package webtest drives pages in headless browsers. Chromium and Firefox must be on the PATH.
package webtest

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The widths to try a page at.
const (
	Phone = 320
	Desk  = 1280
)

// Browser is what both browsers can do.
type Browser interface {
	Go(path string)
	Reload()
	Back()
	// NewTab opens an address in another tab of the same browser, which then has the front.
	NewTab(path string) Browser
	ToFront()
	Forgive(part string)
	Click(selector string)
	Press(keys string)
	Choose(id, value string)
	MiddleOf(selector string) complex128
	Value(expression string) string
	Want(expression, want string)
	WantTexts(selector, want string)
	WantIn(selector, part string)
	WantToFit()
}

// document is the part of a Browser that needs only scripts.
type document struct {
	t        testing.TB
	evaluate func(expression string) (string, error)
	log      *errorLog
}

// errorLog has what a browser's console shows as errors.
type errorLog struct {
	// test ends before the cleanups, and its servers with it. What a page logs after that is no fault.
	test  context.Context
	mutex sync.Mutex
	lines []string
}

func (l *errorLog) add(line string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.test.Err() == nil {
		l.lines = append(l.lines, line)
	}
}

func (l *errorLog) take() (lines []string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	lines, l.lines = l.lines, nil
	return lines
}

// Forgive takes errors off the log that the test has caused, as by stopping a server.
func (b document) Forgive(part string) {
	for _, line := range slices.DeleteFunc(b.log.take(), func(line string) bool { return strings.Contains(line, part) }) {
		b.log.add(line)
	}
}

func (b document) wantNoFaults() {
	b.t.Helper()
	b.Want(`performance.getEntriesByType("resource").map(entry => entry.name)
		.filter(url => /^http/.test(url) && !url.startsWith(location.origin + "/"))`, "")
	for _, line := range b.log.take() {
		b.t.Errorf("the page has logged: %s", line)
	}
}

// addressOf takes a file or an address.
func addressOf(path string) string {
	if strings.HasPrefix(path, "http://") {
		return path
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// Value returns an expression as a string.
func (b document) Value(expression string) string {
	b.t.Helper()
	got, err := b.evaluate("String(" + expression + ")")
	if err != nil {
		b.t.Fatal(err)
	}
	return got
}

// Want waits for an expression to have a value, as pages load and close in their own time.
func (b document) Want(expression, want string) {
	b.t.Helper()
	const tries, pause = 1000, 20 * time.Millisecond
	var got string
	var err error
	for range tries {
		got, err = b.evaluate("String(" + expression + ")")
		if err == nil && got == want {
			return
		}
		time.Sleep(pause)
	}
	b.t.Errorf("%s is %q, want %q (%v)", expression, got, want, err)
}

// WantTexts waits for the elements of a selector to have these texts, joined by commas.
func (b document) WantTexts(selector, want string) {
	b.t.Helper()
	b.Want(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(one => one.textContent.trim())`, selector), want)
}

// WantIn waits for the first element of a selector to be shown, and to have some words.
func (b document) WantIn(selector, part string) {
	b.t.Helper()
	const shows = `(one => one.checkVisibility() && (one.textContent.includes(%q) || one.textContent))
		(document.querySelector(%q))`
	b.Want(fmt.Sprintf(shows, part, selector), "true")
}

// WantToFit fails if the page or its dialog scrolls sideways.
func (b document) WantToFit() {
	b.t.Helper()
	b.Want(`[...document.querySelectorAll("html, dialog")].some(one => one.scrollWidth > one.clientWidth)`, "false")
}

// Choose sets a select or a field.
func (b document) Choose(id, value string) {
	b.t.Helper()
	const choose = `(byId(%q).value = %q, byId(%[1]q).dispatchEvent(new Event("change", {bubbles: true})))`
	b.Value(fmt.Sprintf(choose, id, value))
}

// MiddleOf brings the first element of a selector into view, and returns its middle in the window.
func (b document) MiddleOf(selector string) complex128 {
	b.t.Helper()
	b.Want(fmt.Sprintf(`document.querySelector(%q)?.checkVisibility()`, selector), "true")
	const middle = `(one => {
		one.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
		const box = one.getClientRects()[0];
		return (box.x + box.width / 2) + " " + (box.y + box.height / 2);
	})(document.querySelector(%q))`
	var x, y float64
	if _, err := fmt.Sscan(b.Value(fmt.Sprintf(middle, selector)), &x, &y); err != nil {
		b.t.Fatal(err)
	}
	return complex(x, y)
}
