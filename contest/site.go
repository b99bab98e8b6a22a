package contest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind/view"
)

// site has the pages, and the calls that their scripts make. Its links are relative, for a proxy that adds a prefix.
type site struct {
	*server
	ignoresFreeze bool
	routes        *http.ServeMux
	// renderLimit makes one page at a time, so that visitors cannot take the cores from the judge.
	renderLimit workerPool
	// pageCache has gzipped pages, by their address and by the number of snapshots.
	pageCache *lru.Cache[string, []byte]
}

// pageWriter writes a page or a picture.
type pageWriter func(ctx context.Context, w io.Writer, r *http.Request) error

const htmlType, textType = "text/html; charset=utf-8", "text/plain; charset=utf-8"

func newSite(s *server, thaws bool) *site {
	const keptPages = 500
	t := &site{server: s, ignoresFreeze: thaws, routes: http.NewServeMux(),
		renderLimit: workerPool{semaphore.NewWeighted(1), time.Minute}}
	t.pageCache, _ = lru.New[string, []byte](keptPages) // the size is above zero
	t.route("/{$}", htmlType, t.problemsPage)
	t.route("/standings", htmlType, t.standingsPage)
	t.route("/standings.csv", "text/csv; charset=utf-8", t.standingsTable)
	t.route("/problem", htmlType, t.problemPage)
	for path, layout := range map[string]pageLayout{"/submit": submitLayout, "/team": teamLayout, "/set": setLayout} {
		t.route(path, htmlType, func(_ context.Context, w io.Writer, _ *http.Request) error {
			return writePage(t, w, layout, struct{}{})
		})
	}
	t.route("/rules", htmlType, func(ctx context.Context, w io.Writer, _ *http.Request) error {
		return view.WriteRules(ctx, w, s.kind, t.rulesFrame())
	})
	t.route("/rules.txt", textType, func(_ context.Context, w io.Writer, _ *http.Request) error {
		_, err := io.WriteString(w, t.rulesFrame().Text(s.kind))
		return err
	})
	t.route("/contest.json", "application/json", func(_ context.Context, w io.Writer, _ *http.Request) error {
		return json.NewEncoder(w).Encode(s.settings)
	})
	t.route("/problems/{id}", textType, t.problemText)
	t.route("/pictures/{id}", "image/svg+xml", t.problemPicture)
	t.routes.HandleFunc("GET /clock", t.clock)
	t.routes.HandleFunc("GET /", t.notFound)
	routeCall(t, "POST /submit", t.submitFromPage)
	routeCall(t, "POST /set", t.setFromPage)
	routeCall(t, "GET /team.json", t.teamRecord)
	routeCall(t, "GET /team/answers/{id}", t.sentAnswer)
	routeCall(t, "GET /team/problems/{id}", t.sentProblem)
	return t
}

func (t *site) rulesFrame() view.Frame {
	d := t.kind.Describe()
	f := view.Frame{
		Title: t.settings.Title, Intro: t.settings.terms(d), Links: t.links(),
		Script: web.Join(pageFiles, "pages", "times.js"),
	}
	if t.settings.Rule == Rule2016 {
		f.Outro = d.Points
	}
	return f
}

func (t *site) route(pattern, contentType string, draw pageWriter) {
	t.routes.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		page, err := t.cachedPage(r, draw)
		if err != nil {
			t.failAsPage(w, r, err)
			return
		}
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Vary", "Accept-Encoding")
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(page) // the client has gone
			return
		}
		plain, _ := blob{gzip: page}.text() // it was just packed
		_, _ = io.WriteString(w, plain)
	})
}

func (t *site) cachedPage(r *http.Request, draw pageWriter) (page []byte, err error) {
	const largestKept = 128 << 10
	key := fmt.Sprint(len(t.snapshots.list()), r.URL.RequestURI())
	if page, isKept := t.pageCache.Get(key); isKept {
		return page, nil
	}
	err = t.renderLimit.run(r.Context(), func(ctx context.Context) error {
		data, err := files.Bytes(func(w io.Writer) error { return draw(ctx, w, r) })
		page = gzipped(data)
		return err
	})
	if err == nil && len(page) <= largestKept {
		t.pageCache.Add(key, page)
	}
	return page, err
}

// shownAt returns the time whose answers a page of some snapshot may tell of.
func (t *site) shownAt(at Unix) Unix {
	if t.ignoresFreeze {
		return at
	}
	return t.settings.shownAt(at)
}

// latest returns the time of the last snapshot.
func (t *site) latest() Unix {
	listed := t.snapshots.list()
	return Unix(listed[len(listed)-1].Time)
}

// isFrozen reports whether the pages have stopped telling of new answers.
func (t *site) isFrozen() bool {
	return t.shownAt(t.settings.End) < t.settings.End && t.latest() >= t.settings.Freeze
}

// clock lets a page count down by the server's time, and learn of a new snapshot or of a thaw.
func (t *site) clock(w http.ResponseWriter, _ *http.Request) {
	sendJSON(w, http.StatusOK, struct {
		Now      instant `json:"now"`
		Snapshot Unix    `json:"snapshot"`
		IsFrozen bool    `json:"frozen"`
	}{t.instant(), t.latest(), t.isFrozen()})
}

func sendJSON[T any](w http.ResponseWriter, status int, message T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(message) // the client has gone
}
