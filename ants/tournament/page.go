package tournament

import (
	"embed"
	"io"

	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/web"
)

//go:embed page
var pageFiles embed.FS

// inlineLimit is the most bytes of brains and worlds that a page takes in, to replay their matches.
const inlineLimit = 32 << 20

// replayed is a brain or a world. Its File is empty if there is no copy, and its Text if there is no room.
type replayed struct {
	Name string       `json:"name"`
	File outputs.Name `json:"file"`
	Text string       `json:"text"`
}

func (s *store) writePage(w io.Writer, r *Report) error {
	room := inlineLimit
	list := func(entrants []entrant, extension string) (all []replayed) {
		for i, file := range copiesOf(entrants, extension) {
			one := replayed{Name: entrants[i].Name}
			if content, isKnown := s.texts[entrants[i].ID]; isKnown {
				one.File = file
				if room -= len(content); room >= 0 {
					one.Text = content
				}
			}
			all = append(all, one)
		}
		return all
	}
	type fields Report // a template would write one that has a String method as that string
	data := struct {
		fields
		Brains []replayed `json:"brains"`
		Worlds []replayed `json:"worlds"`
	}{fields(*r), list(s.plan.Brains, ".ant"), list(s.plan.Worlds, ".world")}
	layout := web.Layout{
		Body: web.Join(pageFiles, "page", "report.html"), Style: web.Join(pageFiles, "page", "report.css"),
		Script: web.Join(pageFiles, "page", "game.js", "replay.js", "tables.js"),
	}
	return web.Write(w, layout, "Ants tournament", data)
}
