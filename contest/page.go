package contest

import (
	"embed"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind/view"
)

//go:embed pages
var pageFiles embed.FS

// pageLayout names a page's template and its own scripts, in the folder pages.
type pageLayout struct {
	title, template string
	scripts         []string
}

var (
	answerScripts = []string{"forms.js", "sent.js", "answerform.js"}

	problemsLayout  = pageLayout{"problems", "problems.html", []string{"problems.js"}}
	problemLayout   = pageLayout{"a problem", "problem.html", answerScripts}
	submitLayout    = pageLayout{"hand in", "submit.html", answerScripts}
	setLayout       = pageLayout{"set a problem", "set.html", []string{"forms.js", "sent.js", "problemform.js"}}
	teamLayout      = pageLayout{"your team", "team.html", []string{"sent.js", "teampage.js"}}
	standingsLayout = pageLayout{"standings", "standings.html", []string{"standings.js"}}
)

func (t *site) links() []view.Link {
	links := []view.Link{
		{Address: "./", Label: "Problems"}, {Address: "standings", Label: "Standings"},
		{Address: "submit", Label: "Hand in"},
	}
	if t.settings.FirstPublish != 0 {
		links = append(links, view.Link{Address: "set", Label: "Set a problem"})
	}
	return append(links, view.Link{Address: "team", Label: "Your team"}, view.Link{Address: "rules", Label: "Rules"})
}

// pageData is what a template gets. Scripts get only the settings.
type pageData[Own any] struct {
	Settings Settings    `json:"settings"`
	Links    []view.Link `json:"-"`
	// Snapshot is the latest, and Next the one after it.
	Snapshot, Next Unix  `json:"-"`
	Phase          phase `json:"-"`
	IsFrozen       bool  `json:"-"`
	// IsSetByKey says that a team's problem is made from its key alone.
	IsSetByKey bool `json:"-"`
	Page       Own  `json:"-"`
}

func writePage[Own any](t *site, w io.Writer, l pageLayout, own Own) error {
	s, at := t.settings, t.latest()
	layout := web.Layout{
		Body:   web.Join(pageFiles, "pages", "parts.html", "head.html", l.template),
		Style:  web.Join(pageFiles, "pages", "contest.css"),
		Script: web.Join(pageFiles, "pages", slices.Concat([]string{"times.js", "follow.js", "team.js"}, l.scripts)...),
	}
	return web.Write(w, layout, s.Title+": "+l.title, pageData[Own]{
		Settings: s, Links: t.links(), Snapshot: at, Next: max(at.Add(s.Interval), s.Start), Phase: s.phaseAt(at),
		IsFrozen: t.isFrozen(), IsSetByKey: t.contested != nil, Page: own,
	})
}

// rootOf returns the way from an address to the front page.
func rootOf(r *http.Request) string {
	return "./" + strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
}

// notFound sends an address with a slash at its end on to the one without.
func (t *site) notFound(w http.ResponseWriter, r *http.Request) {
	path, hasSlash := strings.CutSuffix(r.URL.EscapedPath(), "/")
	if !hasSlash {
		t.failAsPage(w, r, refusal{http.StatusNotFound, "There is no such page."})
		return
	}
	address := rootOf(r) + strings.TrimPrefix(path, "/")
	if r.URL.RawQuery != "" {
		address += "?" + r.URL.RawQuery
	}
	w.Header().Set("Location", address) // http.Redirect would make it absolute
	w.WriteHeader(http.StatusFound)
}

func (t *site) failAsPage(w http.ResponseWriter, r *http.Request, err error) {
	no := t.refusalOf(r, err)
	page := struct {
		Title, Message string
		Links          []view.Link
	}{t.settings.Title, t.plainWords(no, t.instant()), t.links()}
	for i := range page.Links {
		page.Links[i].Address = rootOf(r) + page.Links[i].Address
	}
	w.Header().Set("Content-Type", htmlType)
	w.WriteHeader(no.status)
	layout := web.Layout{Body: web.Join(pageFiles, "pages", "failure.html")}
	_ = web.Write(w, layout, page.Title, page) // the client has gone
}
