package contest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/kind"
)

const (
	start Unix = 1_470_355_200
	hour  Unix = 3600

	flat = "4 0,0 1,0 1,1 0,1 1 4 0 1 2 3 0,0 1,0 1,1 0,1"
)

// strip returns the key of a rectangle that is 1 wide, and from 32 to 63 sixty-fourths high.
func strip(high int) string {
	return fmt.Sprintf("6 0,0 1,0 1,%[1]d/64 0,%[1]d/64 1,1 0,1 2 4 0 1 2 3 4 3 2 4 5 "+
		"0,0 1,0 1,%[1]d/64 0,%[1]d/64 1,%[2]d/64 0,%[2]d/64", high, 2*high-64)
}

func easyCorpus(t testing.TB, name kind.Name, count int) *corpus.Corpus {
	t.Helper()
	report, err := generate.Run(t.Context(), generate.Options{
		Dir: t.TempDir(), Kind: name, Count: count, Seed: "1", Settings: corpus.Settings{Level: kind.Easy},
	})
	if err != nil {
		t.Fatal(err)
	}
	return report.Corpus
}

func keyOf(t testing.TB, c *corpus.Corpus, id int) string {
	t.Helper()
	_, key, err := c.Read(kindOf(c), c.Entries[id-1])
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// host is a server with a clock that the test moves.
type host struct {
	t   testing.TB
	dir string
	*server
	web      *httptest.Server
	clock    atomic.Int64
	warnings atomic.Int64
}

// unlimited is a contest of nine hours with no rate limits.
func unlimited() Settings {
	s := Schedule(start.Time(), 9*time.Hour, time.Hour)
	s.Gap, s.Quota = 0, 0
	return s
}

func newHost(t testing.TB, problems *corpus.Corpus, s Settings) *host {
	t.Helper()
	h := &host{t: t, dir: t.TempDir()}
	if err := Init(t.Context(), h.dir, problems, s); err != nil {
		t.Fatal(err)
	}
	h.clock.Store(int64(start.instant()))
	h.up()
	t.Cleanup(func() { h.down() })
	return h
}

func (h *host) up() {
	h.t.Helper()
	c, err := Open(h.t.Context(), h.dir)
	if err != nil {
		h.t.Fatal(err)
	}
	c.now = func() time.Time { return time.UnixMilli(h.clock.Load()) }
	if h.server, err = newServer(h.t.Context(), c, Serving{Warn: func(error) { h.warnings.Add(1) }}); err != nil {
		h.t.Fatal(err)
	}
	h.web = httptest.NewServer(h.server)
}

func (h *host) down() {
	h.web.Close()
	if err := errors.Join(h.writer.conn.Close(), h.Close()); err != nil {
		h.t.Error(err)
	}
}

// goTo sets the clock, and builds the snapshots that are then due.
func (h *host) goTo(at instant) {
	h.t.Helper()
	h.clock.Store(int64(at))
	if err := h.snapshots.catchUp(h.t.Context()); err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) team(name string) string {
	h.t.Helper()
	key, err := h.AddTeam(h.t.Context(), name)
	if err != nil {
		h.t.Fatal(err)
	}
	return key
}

// ask gets a path, or posts names and values in turn.
func (h *host) ask(key, path string, fields ...string) (status int, body string) {
	method, form := http.MethodGet, url.Values{}
	for i := 0; i < len(fields); i += 2 {
		method = http.MethodPost
		form.Add(fields[i], fields[i+1])
	}
	r, _ := http.NewRequestWithContext(h.t.Context(), method, h.web.URL+path, strings.NewReader(form.Encode()))
	r.Header.Set("X-API-Key", key)
	response, err := h.web.Client().Do(r)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func must[Reply any](h *host, key, path string, fields ...string) (reply Reply) {
	h.t.Helper()
	status, body := h.ask(key, path, fields...)
	if err := json.Unmarshal([]byte(body), &reply); status != http.StatusOK || err != nil {
		h.t.Fatalf("%s gives %d: %.300s", path, status, body)
	}
	return reply
}

func (h *host) answer(key string, id int64, solution string) wire.SolutionAccepted {
	h.t.Helper()
	return must[wire.SolutionAccepted](h, key, "/api/solution/submit", "problem_id", fmt.Sprint(id), "solution_spec",
		solution)
}

func (h *host) pose(key string, at Unix, solution string, more ...string) wire.ProblemAccepted {
	h.t.Helper()
	more = append(more, "publish_time", fmt.Sprint(int64(at)), "solution_spec", solution)
	return must[wire.ProblemAccepted](h, key, "/api/problem/submit", more...)
}

func (h *host) latest(key string) wire.Snapshot {
	h.t.Helper()
	listed := must[wire.SnapshotList](h, key, "/api/snapshot/list").Snapshots
	return must[wire.Snapshot](h, key, "/api/blob/"+string(listed[len(listed)-1].Hash))
}

func (h *host) want(status int, part, key, path string, fields ...string) {
	h.t.Helper()
	if got, body := h.ask(key, path, fields...); got != status || !strings.Contains(body, part) {
		h.t.Errorf("%s with %.100q gives %d, %.300s; want %d, %s", path, fields, got, body, status, part)
	}
}

func kindOf(c *corpus.Corpus) kind.Handle {
	k, _ := kind.LookupJudging(c.KindAndOptions()) // without one, what is done with it fails
	return k
}
