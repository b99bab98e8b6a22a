// Package gallery writes a corpus as web pages that need no server and no network:
// a private one for the setter, and a public one for entrants.
package gallery

import (
	"context"
	"embed"
	"io"
	"runtime"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/parallel"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/view"
	"github.com/stumper/stumper/render"
)

//go:embed page
var pageFiles embed.FS

const pageName = "index.html"

// page is all that a gallery is told.
type page struct {
	Title string `json:"title"`
	// Pick is the start of the command that picks from a private gallery.
	Pick    string `json:"pick,omitempty"`
	Archive string `json:"-"`
	Rules   string `json:"-"`
	// Intro is the setter's own text, and Task the kind's.
	Intro string `json:"-"`
	Task  string `json:"-"`
	// Warning says that the levels come from an older solver.
	Warning string   `json:"-"`
	Legend  []string `json:"-"`
	Items   []item   `json:"items"`
}

// item is one puzzle of a page. What a page must not tell is left zero.
type item struct {
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
	File  string `json:"file"`
	// Problem and Key are the texts: a page opened from a disk cannot download its own files.
	Problem    string    `json:"problem"`
	Key        string    `json:"key,omitempty"`
	Picture    view.View `json:"picture"`
	KeyPicture view.View `json:"keyPicture,omitzero"`
	Zoom       float64   `json:"zoom,omitempty"`
	// Size is the key's, where that earns points.
	Size     int           `json:"size,omitempty"`
	Style    kind.Style    `json:"style,omitempty"`
	Symmetry kind.Symmetry `json:"symmetry,omitempty"`
	// Turned says that the pictures stand the problem upright.
	Turned bool `json:"turned,omitempty"`
	// Level is the one aimed at, for a reject. Reason is its Rejection in plain words, and Why has the limit too.
	Level    kind.Level     `json:"level,omitempty"`
	Rejected kind.Rejection `json:"rejected,omitempty"`
	Reason   string         `json:"reason,omitempty"`
	Why      string         `json:"why,omitempty"`
	Hardness *float64       `json:"hardness,omitempty"`
	Solvers  *float64       `json:"solvers,omitempty"`
	Points   *float64       `json:"points,omitempty"`
	Solver   string         `json:"solver,omitempty"`
	// Parameters are those of an outside puzzle's generator.
	Parameters kind.Numbers `json:"parameters,omitempty"`
}

func itemOf(c *corpus.Corpus, k kind.Handle, e corpus.Entry, name string) (item, kind.Problem, error) {
	problem, key, err := c.Read(k, e)
	if err != nil {
		return item{}, nil, err
	}
	it := item{
		Name: name, Title: e.Title, File: name + k.Describe().Extension, Problem: problem, Key: key,
		Style: e.Style, Symmetry: e.Symmetry, Level: e.Level, Solvers: e.ExpectedSolvers,
	}
	if e.IsScored(k) {
		it.Hardness = &e.Hardness
	}
	if k.Describe().CountsKeySize {
		it.Size = e.SolutionSize
	}
	p, err := k.Read(problem)
	return it, p, err
}

func (p page) write(folder *outputs.Folder, k kind.Handle) error {
	p.Legend = legend(k, p.Items)
	layout := web.Layout{
		Body:   web.Join(pageFiles, "page", "gallery.html"),
		Style:  web.Join(pageFiles, "page", "gallery.css"),
		Script: web.Join(pageFiles, "page", "picks.js", "keys.js", "gallery.js"),
	}
	return folder.Save(pageName, func(w io.Writer) error { return web.Write(w, layout, p.Title, p) })
}

// legend explains the figures that the items have.
func legend(k kind.Handle, items []item) (lines []string) {
	if len(items) == 0 {
		return nil
	}
	if items[0].Level != "" {
		lines = append(lines, "The level runs from easy to brutal. It says "+
			"how long the setter's solver needed, without the key.")
	}
	if meaning := k.Describe().Hardness; meaning != "" && items[0].Hardness != nil {
		lines = append(lines, "Hardness is "+meaning+". It is not measured by a run, so it may disagree with the level.")
	}
	if items[0].Size > 0 {
		lines = append(lines, "The key is the setter's own solution. Its size decides the points that a problem is worth.")
	}
	return lines
}

// viewsOf names an item's pictures for the page: that of the problem, and perhaps that of the key.
func viewsOf(name string, withKey bool) []outputs.Name {
	views := []outputs.Name{outputs.Name("views/" + name + ".svg")}
	if withKey {
		views = append(views, outputs.Name("views/"+name+"-key.svg"))
	}
	return views
}

// draw writes the item's pictures for the page.
func (it *item) draw(folder *outputs.Folder, p kind.Problem) (err error) {
	names, picture := viewsOf(it.Name, true), kind.DrawUpright(p, "")
	it.Turned = len(picture.Panels) > 0 && strings.HasSuffix(picture.Panels[0].Label, kind.TurnedUpright)
	if zoom := view.Zoom(picture); zoom > 1 {
		it.Zoom = stats.Round(zoom, 3)
	}
	if it.Picture, err = saveView(folder, names[0], picture); err == nil && it.Key != "" {
		it.KeyPicture, err = saveView(folder, names[1], kind.DrawUpright(p, it.Key))
	}
	return err
}

func saveView(folder *outputs.Folder, name outputs.Name, picture render.Picture) (view.View, error) {
	v, svg, err := view.Of(picture)
	if err != nil {
		return v, err
	}
	v.Source = string(name)
	return v, folder.Write(name, svg)
}

// makeItems makes n items, on all cores.
func makeItems(ctx context.Context, n int, makeItem func(i int) (item, error)) ([]item, error) {
	items := make([]item, n)
	batch := parallel.Batch{Count: n, Cores: runtime.GOMAXPROCS(0)}
	err := batch.Do(ctx, func(_ context.Context, i int) (err error) {
		items[i], err = makeItem(i)
		return err
	})
	return items, err
}
