package play

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
)

// impostor is a server that says what it is told to, with the right hashes.
type impostor struct {
	mutex   sync.Mutex
	replies map[string]string
}

func (s *impostor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, _ = io.WriteString(w, s.replies[r.URL.Path])
}

// say writes the problem's hash for HASH in the snapshot.
func (s *impostor) say(settings, snapshot, problem, verdict string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	hashOf := func(blob string) string { return string(wire.HashOf([]byte(blob))) }
	snapshot = strings.ReplaceAll(snapshot, "HASH", hashOf(problem))
	s.replies = map[string]string{
		"/contest.json":                 settings,
		"/api/snapshot/list":            fmt.Sprintf(`{"snapshots":[{"snapshot_hash":%q}]}`, hashOf(snapshot)),
		"/api/blob/" + hashOf(snapshot): snapshot,
		"/api/blob/" + hashOf(problem):  problem,
		"/api/solution/submit":          verdict,
	}
}

// FuzzReplies plays against a server that says anything. The client must stop when it is told to, and
// pass no control character on to the terminal.
func FuzzReplies(f *testing.F) {
	s := contest.Schedule(time.Unix(1_470_355_200, 0), 3*time.Hour, time.Hour)
	s.Kind, s.Rule, s.Gap = "origami", contest.Rule2016, 0
	settings, _ := json.Marshal(s)
	const snapshot = `{"problems":[{"problem_id":1,"problem_spec_hash":"HASH","ranking":[{"resemblance":1.0}]}]}`
	f.Add(string(settings), snapshot, "1 4 0,0 1,0 1,1 0,1 0", `{"ok":true,"resemblance":1.0}`)
	f.Add(strings.Replace(string(settings), "origami", `\u001b[2J`, 1), snapshot, "\x1b[2J", "")
	f.Add(string(settings), snapshot, "\x1b[2J", "")

	server := &impostor{}
	web := httptest.NewServer(server)
	defer web.Close()
	f.Fuzz(func(t *testing.T, settings, snapshot, problem, verdict string) {
		server.say(settings, snapshot, problem, verdict)
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		wantPlain := func(news string) {
			if strings.ContainsFunc(news, unicode.IsControl) {
				t.Errorf("it said %q", news)
			}
		}
		_, err := Run(ctx, Options{Server: web.URL, Key: "11-key", Once: true, Log: wantPlain})
		wantPlain(fmt.Sprint(err))
	})
}
