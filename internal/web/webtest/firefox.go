//go:build browser

package webtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

// Firefox is a page in a Firefox of its own, which ends with the test. It is driven by WebDriver BiDi.
type Firefox struct {
	document
	socket *websocket.Conn
	// context names the tab, and sent counts the commands.
	context string
	sent    *int
}

// preferences keep Firefox from looking up any name, and to few processes.
const preferences = `user_pref("network.dns.disabled", true);
user_pref("fission.autostart", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

// OpenInFirefox is like Open.
func OpenInFirefox(t testing.TB, path string, width int64) *Firefox {
	t.Helper()
	b := &Firefox{socket: startFirefox(t), sent: new(int)}
	b.document = document{t, b.evaluateScript, &errorLog{test: t.Context()}}
	b.must("session.new", `{"capabilities": {}}`)
	b.must("session.subscribe", `{"events": ["log.entryAdded"]}`)
	b.context = b.must("browsingContext.create", `{"type": "tab"}`).Context
	b.must("browsingContext.setViewport", `{"context": %q, "viewport": {"width": %d, "height": 800}}`, b.context, width)
	t.Cleanup(func() {
		b.wantNoFaults()
		_, _ = b.call("browser.close", `{}`) // it may go before it replies
	})
	b.Go(path)
	return b
}

func startFirefox(t testing.TB) *websocket.Conn {
	t.Helper()
	const origin, patience = "http://localhost", 3 * time.Minute
	profile := t.TempDir()
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program = "firefox"
	}
	process := exec.Command(program, "--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port", "0", "--remote-allow-origins", origin)
	process.Env = append(os.Environ(), "HOME="+profile)
	if err := errors.Join(os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600),
		process.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer time.AfterFunc(10*time.Second, func() { _ = process.Process.Kill() }).Stop()
		_ = process.Wait() // how it ends is no fault of the page
	})
	var server struct {
		Port int `json:"ws_port"`
	}
	for begun := time.Now(); server.Port == 0 && time.Since(begun) < patience; time.Sleep(50 * time.Millisecond) {
		written, _ := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json")) // it is not there at first
		_ = json.Unmarshal(written, &server)
	}
	socket, err := websocket.Dial(fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), "", origin)
	if err == nil {
		err = socket.SetDeadline(time.Now().Add(patience))
	}
	if err != nil {
		t.Fatal(err)
	}
	return socket
}

// commandResult has the fields that any of the commands here return.
type commandResult struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails struct{ Text string }
}

// call sends a command, and logs the errors that come before its reply.
func (b *Firefox) call(method, params string) (commandResult, error) {
	*b.sent++
	err := websocket.Message.Send(b.socket, fmt.Sprintf(`{"id": %d, "method": %q, "params": %s}`, *b.sent, method, params))
	for err == nil {
		var message struct {
			ID             int
			Error, Message string
			Params         struct{ Level, Text string }
			Result         commandResult
		}
		err = websocket.JSON.Receive(b.socket, &message)
		switch {
		case message.Params.Level == "error":
			b.log.add(message.Params.Text)
		case message.Error != "":
			err = fmt.Errorf("%s: %s: %s", method, message.Error, message.Message)
		case message.ID == *b.sent:
			return message.Result, err
		}
	}
	return commandResult{}, err
}

func (b *Firefox) must(method, format string, values ...any) commandResult {
	b.t.Helper()
	result, err := b.call(method, fmt.Sprintf(format, values...))
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func (b *Firefox) evaluateScript(expression string) (string, error) {
	const params = `{"target": {"context": %q}, "awaitPromise": false, "expression": %q}`
	got, err := b.call("script.evaluate", fmt.Sprintf(params, b.context, expression))
	if got.ExceptionDetails.Text != "" {
		err = errors.New(got.ExceptionDetails.Text)
	}
	return got.Result.Value, err
}

// Go leaves the page for a file or an address.
func (b *Firefox) Go(path string) {
	b.t.Helper()
	b.wantNoFaults()
	b.must("browsingContext.navigate", `{"context": %q, "wait": "complete", "url": %q}`, b.context, addressOf(path))
}

// Reload loads the page again.
func (b *Firefox) Reload() {
	b.t.Helper()
	b.wantNoFaults()
	b.must("browsingContext.reload", `{"context": %q, "wait": "complete"}`, b.context)
}

// Click clicks the first element of a selector with the mouse.
func (b *Firefox) Click(selector string) {
	b.t.Helper()
	b.ClickAt(b.MiddleOf(selector))
}

// ClickAt clicks a point of the window.
func (b *Firefox) ClickAt(at complex128) {
	b.t.Helper()
	b.must("input.performActions", `{"context": %q, "actions": [{"type": "pointer", "id": "mouse", "actions": [
		{"type": "pointerMove", "x": %.0f, "y": %.0f},
		{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]}`, b.context, real(at), imag(at))
}

// Press types letters at whatever has the focus.
func (b *Firefox) Press(keys string) {
	b.t.Helper()
	for _, key := range keys {
		b.must("input.performActions", `{"context": %q, "actions": [{"type": "key", "id": "keys", "actions": [
			{"type": "keyDown", "value": %[2]q}, {"type": "keyUp", "value": %[2]q}]}]}`, b.context, string(key))
	}
}

// Back presses the browser's button.
func (b *Firefox) Back() {
	b.t.Helper()
	b.must("browsingContext.traverseHistory", `{"context": %q, "delta": -1}`, b.context)
}

// NewTab shares the connection and the log of errors, so the two tabs must take turns.
func (b *Firefox) NewTab(path string) Browser {
	b.t.Helper()
	other := &Firefox{socket: b.socket, sent: b.sent}
	other.document = document{b.t, other.evaluateScript, b.log}
	other.context = b.must("browsingContext.create", `{"type": "tab"}`).Context
	other.Go(path)
	return other
}

// ToFront shows the tab.
func (b *Firefox) ToFront() {
	b.t.Helper()
	b.must("browsingContext.activate", `{"context": %q}`, b.context)
}
