// Package gallery writes a corpus as web pages that need no server and no network:
// a private one for the setter, and a public one for entrants.
package gallery

import (
	"context"
	_ "embed" // for the page
	"html/template"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

const pageName = "index.html"

// page is all that a gallery's script is told.
type page struct {
	Title string `json:"title"`
	// Pick is the start of the command that picks from a private gallery.
	Pick    string `json:"pick,omitempty"`
	Archive string `json:"archive,omitempty"`
	Rules   string `json:"rules,omitempty"`
	// Warning says that the levels come from an older solver.
	Warning string `json:"-"`
	Items   []item `json:"items"`
}

// item is one puzzle of a page. What a page must not tell is left zero.
type item struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Problem and Key are the texts: a page opened from a disk cannot download its own files.
	Problem    string         `json:"problem"`
	Key        string         `json:"key,omitempty"`
	Picture    outputs.Name   `json:"picture"`
	KeyPicture outputs.Name   `json:"keyPicture,omitempty"`
	Size       int            `json:"size"`
	Style      kind.Style     `json:"style,omitempty"`
	Level      kind.Level     `json:"level,omitempty"`
	Rejected   kind.Rejection `json:"rejected,omitempty"`
	Hardness   *float64       `json:"hardness,omitempty"`
	Points     *float64       `json:"points,omitempty"`
	Solver     string         `json:"solver,omitempty"`
}

func (p page) write(folder *outputs.Folder) error {
	t, err := template.New("gallery").Parse(pageSource)
	if err != nil {
		return err
	}
	return folder.Save(pageName, func(w io.Writer) error {
		return t.Execute(w, struct {
			Page   page
			Style  template.CSS
			Script template.JS
		}{p, template.CSS(style), template.JS(script)})
	})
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
func (it *item) draw(folder *outputs.Folder, p kind.Problem) error {
	save := func(name outputs.Name, key string) error {
		picture := p.Draw(key)
		for i := range picture.Panels {
			picture.Panels[i].Label = ""
		}
		return savePicture(folder, name, render.SVG, picture)
	}
	views := viewsOf(it.Name, true)
	it.Picture = views[0]
	if err := save(it.Picture, ""); err != nil || it.Key == "" {
		return err
	}
	it.KeyPicture = views[1]
	return save(it.KeyPicture, it.Key)
}

func savePicture(folder *outputs.Folder, name outputs.Name, format render.Format, picture render.Picture) error {
	return folder.Save(name, func(w io.Writer) error { return render.Write(w, format, picture) })
}

// makeItems makes n items, on all cores.
func makeItems(ctx context.Context, n int, makeItem func(i int) (item, error)) ([]item, error) {
	items := make([]item, n)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range items {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				items[i], err = makeItem(i)
			}
			return err
		})
	}
	return items, group.Wait()
}
