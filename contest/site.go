package contest

import (
	"context"
	"embed"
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
	"github.com/stumper/stumper/internal/web/rules"
)

//go:embed pages
var pageFiles embed.FS

// site has the pages, which need no key. Their links are relative, for a proxy that adds a prefix.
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

var links = []rules.Link{
	{Address: "./", Label: "Problems"}, {Address: "standings", Label: "Standings"},
	{Address: "submit", Label: "Hand in"}, {Address: "rules", Label: "Rules"},
}

func newSite(s *server, thaws bool) *site {
	const keptPages = 500
	t := &site{server: s, ignoresFreeze: thaws, routes: http.NewServeMux(),
		renderLimit: workerPool{semaphore.NewWeighted(1), time.Minute}}
	t.pageCache, _ = lru.New[string, []byte](keptPages) // the size is above zero
	t.route("/{$}", htmlType, t.problemsPage)
	t.route("/standings", htmlType, t.standingsPage)
	t.route("/standings.csv", "text/csv; charset=utf-8", t.standingsTable)
	t.route("/submit", htmlType, func(_ context.Context, w io.Writer, _ *http.Request) error {
		return writePage(t, w, "submit", struct{}{}, "submit.js")
	})
	t.route("/rules", htmlType, func(ctx context.Context, w io.Writer, _ *http.Request) error {
		return rules.Write(ctx, w, s.kind, rules.Frame{Title: s.settings.Title, Intro: s.settings.terms(), Links: links})
	})
	t.route("/rules.txt", textType, func(_ context.Context, w io.Writer, _ *http.Request) error {
		_, err := io.WriteString(w, s.settings.terms()+"\n\n"+s.kind.Describe().Rules)
		return err
	})
	t.route("/contest.json", "application/json", func(_ context.Context, w io.Writer, _ *http.Request) error {
		return json.NewEncoder(w).Encode(s.settings)
	})
	t.route("/problems/{id}", textType, t.problemText)
	t.route("/pictures/{id}", "image/svg+xml", t.problemPicture)
	t.routes.HandleFunc("POST /submit", t.submitFromPage)
	return t
}

func (t *site) route(pattern, contentType string, draw pageWriter) {
	t.routes.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		page, err := t.cachedPage(r, draw)
		if err != nil {
			t.failInHTML(w, r, err)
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

func writePage[Data any](t *site, w io.Writer, name string, data Data, scripts ...string) error {
	page := struct {
		Settings Settings     `json:"-"`
		Links    []rules.Link `json:"-"`
		Phase    string       `json:"-"`
		Page     Data         `json:"-"`
	}{t.settings, links, t.settings.phase(t.latest()), data}
	layout := web.Layout{
		Body:   web.Join(pageFiles, "pages", "head.html", name+".html"),
		Style:  web.Join(pageFiles, "pages", "contest.css"),
		Script: web.Join(pageFiles, "pages", scripts...),
	}
	return web.Write(w, layout, t.settings.Title+": "+name, page)
}
