package contest

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"github.com/stumper/stumper/corpus/contest/internal/wire"
	"github.com/stumper/stumper/corpus/internal/rules"
	"github.com/stumper/stumper/corpus/internal/view"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

//go:embed pages
var pageFiles embed.FS

func pageFile(name string) string {
	data, _ := pageFiles.ReadFile("pages/" + name) // a test opens every page
	return string(data)
}

// site has the pages, which need no key. Their links are relative, for a proxy that adds a prefix.
type site struct {
	*server
	thaws  bool
	routes *http.ServeMux
	// easel makes one page at a time, so that visitors cannot take the cores from the judge.
	easel lane
	// made has gzipped pages, by their address and by the number of snapshots.
	made *lru.Cache[string, []byte]
}

// drawing writes a page or a picture.
type drawing func(ctx context.Context, w io.Writer, r *http.Request) error

const htmlType, textType = "text/html; charset=utf-8", "text/plain; charset=utf-8"

var links = []rules.Link{
	{Address: "./", Label: "Problems"}, {Address: "standings", Label: "Standings"},
	{Address: "submit", Label: "Hand in"}, {Address: "rules", Label: "Rules"},
}

func newSite(s *server, thaws bool) *site {
	const keptPages = 500
	t := &site{server: s, thaws: thaws, routes: http.NewServeMux(), easel: lane{semaphore.NewWeighted(1), time.Minute}}
	t.made, _ = lru.New[string, []byte](keptPages) // the size is above zero
	t.route("/{$}", htmlType, t.problemsPage)
	t.route("/standings", htmlType, t.standingsPage)
	t.route("/standings.csv", "text/csv; charset=utf-8", t.standingsTable)
	t.route("/submit", htmlType, func(_ context.Context, w io.Writer, _ *http.Request) error {
		return writePage(t, w, "submit", struct{}{})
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
	t.routes.HandleFunc("POST /submit", t.handIn)
	return t
}

func (t *site) route(pattern, contentType string, draw drawing) {
	t.routes.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		page, err := t.drawn(r, draw)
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

func (t *site) drawn(r *http.Request, draw drawing) (page []byte, err error) {
	const largestKept = 128 << 10
	key := fmt.Sprint(len(t.chronicle.list()), r.URL.RequestURI())
	if page, isKept := t.made.Get(key); isKept {
		return page, nil
	}
	err = t.easel.run(r.Context(), func(ctx context.Context) error {
		data, err := files.Bytes(func(w io.Writer) error { return draw(ctx, w, r) })
		page = packed(data)
		return err
	})
	if err == nil && len(page) <= largestKept {
		t.made.Add(key, page)
	}
	return page, err
}

// latest returns the time of the last snapshot.
func (t *site) latest() Unix {
	listed := t.chronicle.list()
	return Unix(listed[len(listed)-1].Time)
}

func writePage[Data any](t *site, w io.Writer, name string, data Data) error {
	page := struct {
		Settings Settings     `json:"-"`
		Links    []rules.Link `json:"-"`
		Phase    string       `json:"-"`
		Page     Data         `json:"-"`
	}{t.settings, links, t.settings.phase(t.latest()), data}
	layout := web.Layout{Body: pageFile("head.html") + pageFile(name+".html"), Style: pageFile("contest.css")}
	layout.Script = pageFile(name + ".js")
	return web.Write(w, layout, t.settings.Title+": "+name, page)
}

// leaf is one of the pages that a long list is cut into.
type leaf struct {
	Number  int
	Numbers []int
}

// leafOf returns the items of the page that a request asks for.
func leafOf[T any](r *http.Request, items []T, size int) ([]T, leaf) {
	number, _ := strconv.Atoi(r.URL.Query().Get("page")) // anything else is the first
	count := max((len(items)+size-1)/size, 1)
	l := leaf{Number: min(max(number, 1), count)}
	for n := 1; n <= count && count > 1; n++ {
		l.Numbers = append(l.Numbers, n)
	}
	return items[(l.Number-1)*size : min(l.Number*size, len(items))], l
}

func (t *site) problemsPage(ctx context.Context, w io.Writer, r *http.Request) error {
	const perPage = 48
	type card struct {
		ID             problemID
		Title, Setter  string
		KeySize        int
		Exact, Partial int
	}
	var page struct {
		Cards      []card
		Leaf       leaf
		Extension  string
		SizeCounts bool
	}
	at := t.latest()
	problems, err := t.published(ctx, at)
	if err != nil {
		return err
	}
	problems, page.Leaf = leafOf(r, problems, perPage)
	l, err := t.ledgerOf(ctx, problems, at)
	standings, standingsErr := t.standingsOf(ctx, at)
	if err := cmp.Or(err, standingsErr); err != nil {
		return err
	}
	for _, p := range problems {
		var counts Standing
		for _, e := range l.best[p.id] {
			counts.count(e, 0)
		}
		c := card{ID: p.id, Title: p.title, KeySize: p.keySize, Exact: counts.Exact, Partial: counts.Partial}
		if i := slices.IndexFunc(standings, func(s Standing) bool { return s.Username == p.owner.String() }); i >= 0 {
			c.Setter = standings[i].Name
		}
		page.Cards = append(page.Cards, c)
	}
	page.Extension, page.SizeCounts = t.kind.Describe().Extension, t.settings.Rule == Rule2016
	return writePage(t, w, "problems", page)
}

// ledgerOf has the answers to some problems, which are in the order of their ids, before a time.
func (c *Contest) ledgerOf(ctx context.Context, problems []problem, at Unix) (l ledger, err error) {
	const query = `SELECT id, team, problem, resemblance, size FROM answers WHERE problem BETWEEN ? AND ? AND accepted < ?`
	if len(problems) > 0 {
		err = c.each(ctx, query, l.scan, int64(problems[0].id), int64(problems[len(problems)-1].id), int64(at.instant()))
	}
	return l, err
}

func (t *site) asked(ctx context.Context, r *http.Request) (problem, error) {
	id, _ := integer(r.PathValue("id")) // no problem has the id 0
	return t.publicProblem(ctx, problemID(id))
}

func (t *site) problemText(ctx context.Context, w io.Writer, r *http.Request) error {
	row, err := t.asked(ctx, r)
	if err != nil {
		return err
	}
	content, err := t.textOf(ctx, row)
	if err == nil {
		_, err = io.WriteString(w, content)
	}
	return err
}

func (t *site) problemPicture(ctx context.Context, w io.Writer, r *http.Request) error {
	row, err := t.asked(ctx, r)
	if err != nil {
		return err
	}
	p, err := t.parsed(ctx, row)
	if err != nil {
		return err
	}
	_, svg, err := view.Of(p.Draw(""))
	if err == nil {
		_, err = w.Write(svg)
	}
	return err
}

// handIn is a submission like any other, whose reply has a picture.
func (t *site) handIn(w http.ResponseWriter, r *http.Request) {
	var drawn struct {
		wire.Answered
		Summary string     `json:"summary"`
		Picture *view.View `json:"picture"`
	}
	c, err := t.callOf(w, r)
	if err == nil && !t.settings.isRunning(c.now) {
		err = refusal{http.StatusForbidden, t.settings.phase(t.latest())}
	}
	if err == nil {
		err = t.receive(c, func(sub submission) error {
			j, err := t.answer(sub)
			drawn.Answered, drawn.Summary, drawn.Picture = j.Answered, j.verdict.Summary, t.pictureOf(sub, j)
			return err
		})
	}
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		no := t.refusalOf(r, err)
		drawn.Error = no.message
		w.WriteHeader(no.status)
	}
	_ = json.NewEncoder(w).Encode(drawn) // the client has gone
}

// pictureOf returns nil if there is nothing to draw. It draws in the team's turn.
func (t *site) pictureOf(sub submission, j judged) (picture *view.View) {
	if !j.verdict.Valid && j.verdict.Reason == "" || sub.turn.Acquire(sub.r.Context(), 1) != nil {
		return nil
	}
	defer sub.turn.Release(1)
	_ = t.easel.run(sub.r.Context(), func(context.Context) error { // the verdict stands without a picture
		var p render.Picture
		if j.verdict.Valid {
			p = j.problem.Draw(j.text)
		} else if drawer, ok := j.problem.(kind.InvalidDrawer); ok {
			if invalid, isDrawn := drawer.DrawInvalid(j.text); isDrawn {
				p = invalid
			}
		}
		if v, err := view.Inline(p); err == nil && len(p.Panels) > 0 {
			picture = &v
		}
		return nil
	})
	return picture
}
