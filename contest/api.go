package contest

import (
	"database/sql"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/contest/internal/wire"
)

// call is a request of a known team.
type call struct {
	w    http.ResponseWriter
	r    *http.Request
	team teamID
	// now is when it came.
	now instant
	// isFromPage says that a person made it, and not a client of the API.
	isFromPage bool
}

// endpoint answers a call, or returns why it does not.
type endpoint struct {
	methods []string
	answer  func(call) error
	// failsInHTML is for blobs, whose errors were pages.
	failsInHTML bool
}

func (s *server) endpointAt(path string) (endpoint, bool) {
	get, post := []string{http.MethodGet, http.MethodHead}, []string{http.MethodPost}
	if hash, isBlob := strings.CutPrefix(path, "/api/blob/"); isBlob && hash != "" && !strings.Contains(hash, "/") {
		return endpoint{get, func(c call) error { return s.blob(c, wire.Hash(hash)) }, true}, true
	}
	switch path {
	case "/api/hello":
		return endpoint{methods: slices.Concat(get, post), answer: s.hello}, true
	case "/api/snapshot/list":
		return endpoint{methods: get, answer: s.snapshotList}, true
	case wire.TeamPath:
		return endpoint{methods: get, answer: s.teamState}, true
	case "/api/solution/submit":
		return endpoint{methods: post, answer: s.submitSolution}, true
	case "/api/problem/submit":
		return endpoint{methods: post, answer: s.submitProblem}, true
	}
	return endpoint{}, false
}

// api makes the contest's checks in the contest's order.
func (s *server) api(w http.ResponseWriter, r *http.Request) {
	c, err := s.callOf(w, r)
	e, isKnown := s.endpointAt(r.URL.Path)
	switch {
	case err != nil:
	case !strings.Contains(strings.Join(r.Header.Values("Accept-Encoding"), ","), "gzip"):
		err = errNoGzip
	case !isKnown:
		err = refusal{http.StatusNotFound, "Not found: " + r.URL.Path}
	case !slices.Contains(e.methods, r.Method):
		w.Header().Set("Allow", strings.Join(e.methods, ", "))
		err = refusal{http.StatusMethodNotAllowed, "Method not allowed."}
	default:
		if err = e.answer(c); err != nil && !e.failsInHTML {
			s.failInJSON(c, err)
			return
		}
	}
	if err != nil {
		s.failInHTML(w, r, err)
	}
}

func (s *server) callOf(w http.ResponseWriter, r *http.Request) (c call, err error) {
	c = call{w: w, r: r, now: s.instant()}
	if r.ContentLength > maxBody {
		return c, errTooLarge
	}
	c.team, err = s.teamOf(r.Context(), r.Header.Get("X-API-Key"))
	return c, err
}

// send gzips every success, however short: one client always unpacks.
func (c call) send(contentType string, gzipped []byte) {
	h := c.w.Header()
	h.Set("Content-Type", contentType)
	h.Set("Content-Encoding", "gzip")
	h.Set("Content-Length", strconv.Itoa(len(gzipped)))
	h.Set("Vary", "Accept-Encoding")
	h.Set("X-Username", c.team.String())
	_, _ = c.w.Write(gzipped) // the client has gone
}

func reply[T any](c call, message T) error {
	data, err := wire.Encode(message)
	if err == nil {
		c.send("application/json", gzipped(data))
	}
	return err
}

var success = wire.Status{OK: true}

func (s *server) hello(c call) error {
	if err := s.limiter.admit(c.team, hellos, c.now); err != nil {
		return err
	}
	return reply(c, wire.Greeting{Status: success, Greeting: "Hello, world!"})
}

func (s *server) snapshotList(c call) error {
	if err := s.limiter.admit(c.team, lists, c.now); err != nil {
		return err
	}
	return reply(c, wire.SnapshotList{Status: success, Snapshots: s.snapshots.list()})
}

func (s *server) blob(c call, hash wire.Hash) error {
	if !s.settings.isRunning(c.now) {
		return errOver
	}
	if err := s.limiter.admit(c.team, blobs, c.now); err != nil {
		return err
	}
	b, err := s.blobFor(c.r.Context(), c.team, hash)
	if errors.Is(err, sql.ErrNoRows) {
		return refusal{http.StatusNotFound, "Blob not found"}
	} else if err == nil {
		c.send("text/plain", b.gzip)
	}
	return err
}
