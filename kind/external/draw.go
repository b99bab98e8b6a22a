package external

import (
	"context"
	"strings"

	"github.com/stumper/stumper/render"
)

// drawing is what the draw program gave. Its image is nil if that failed.
type drawing struct{ image *render.Image }

// Draw shows the problem and the answer as the draw program does or, without a picture, as text.
func (q problem) Draw(answer string) render.Picture {
	panelOf := func(label, solution, content string) render.Panel {
		if image := q.imageOf(solution, true); image != nil {
			return render.Panel{Label: label, Image: image}
		}
		return render.TextPanel(label, content)
	}
	picture := render.Picture{Panels: []render.Panel{panelOf("problem", "", q.text)}}
	if answer != "" {
		picture.Panels = append(picture.Panels, panelOf("answer", answer, answer))
	}
	return picture
}

// DrawInvalid gives the draw program a try, as it may or may not cope.
func (q problem) DrawInvalid(answer string) (render.Picture, bool) {
	if isBlank(answer) {
		return render.Picture{}, false
	}
	image := q.imageOf(answer, false)
	return render.Picture{Panels: []render.Panel{{Label: "rejected answer", Image: image}}}, image != nil
}

// imageOf returns nil if there is no picture. A failure is worth only a warning, as no verdict rests on a picture.
func (q problem) imageOf(solution string, isValid bool) *render.Image {
	const largestKept = 1 << 20
	p, hash := q.p, hashOf(q.text, solution)
	if d, isKnown := p.pictures.Get(hash); isKnown || p.draw == "" || p.cannotDraw.Load() {
		return d.image
	}
	run := p.newProgram("draw program", p.draw, problemFile(q.text), solutionFile(solution))
	if !isValid {
		run.Timeout = mutantTime
	}
	r, err := p.runner.Run(context.Background(), run.Command)
	if err != nil {
		return nil
	}
	var d drawing
	what := run.badEnd(r)
	if what == "" {
		if d.image, err = render.ParseImage([]byte(r.Stdout)); err != nil {
			what = "printed no picture, as " + err.Error()
		}
	}
	if what != "" && isValid {
		// Waiting for it on every puzzle would take long.
		p.cannotDraw.CompareAndSwap(false, r.TimedOut)
		p.warnOnce("draw", func() string {
			return p.broken(run, strings.TrimSuffix(what, ".")+". Previews show the text instead").Error()
		})
	}
	if len(r.Stdout) <= largestKept {
		p.pictures.Add(hash, d)
	}
	return d.image
}
