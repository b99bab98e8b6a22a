package bench

import (
	"context"
	_ "embed" // for the page
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/stumper/stumper/corpus/bench/internal/supervise"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/render"
)

// maxPictures is how many of each solver's misses are drawn.
const maxPictures = 24

//go:embed page.html
var pageSource string

type figure struct {
	Image          template.URL
	Title, Caption string
}

type missSection struct {
	Solver  string
	Count   int
	Figures []figure
}

func (s *store) writePage(w io.Writer, r *Report) error {
	solvers := text.Count(len(r.plan.Solvers), "solver")
	problems := text.Count(len(r.plan.Problems), string(r.plan.Kind)+" problem")
	page := struct {
		Summary string
		Tables  []table
		Notes   []string
		Charts  []figure
		Misses  []missSection
	}{
		Summary: fmt.Sprintf("%s on %s, %gs each", solvers, problems, r.plan.Timeout),
		Tables:  r.tables(), Notes: r.notes(),
	}
	for _, c := range r.plots() {
		image, err := inline("image/svg+xml", c.WriteSVG)
		if err != nil {
			return err
		}
		page.Charts = append(page.Charts, figure{Image: image, Caption: c.about})
	}
	for _, solver := range r.solvers() {
		section := missSection{Solver: solver}
		for _, x := range r.Results {
			if x.Solver != solver || x.Verdict == Exact {
				continue
			}
			section.Count++
			if section.Count <= maxPictures {
				f, err := s.drawMiss(x)
				if err != nil {
					return err
				}
				section.Figures = append(section.Figures, f)
			}
		}
		page.Misses = append(page.Misses, section)
	}
	t, err := template.New("report").Parse(pageSource)
	if err != nil {
		return err
	}
	return t.Execute(w, page)
}

func inline(mediaType string, write func(io.Writer) error) (template.URL, error) {
	data, err := files.Bytes(write)
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)), err
}

// drawMiss shows a problem, and how a partial answer differs from it.
func (s *store) drawMiss(x Result) (figure, error) {
	at := s.filesOf(x.pairing())
	f := figure{Title: x.Problem, Caption: strings.TrimSuffix(string(x.Verdict)+": "+x.Reason, ": ")}
	_, p, err := problem{path: s.folder.Path(at.problem)}.read(s.kind)
	if err != nil {
		f.Caption += ". There is no picture, as " + string(at.problem) + " has gone or been changed"
		return f, nil
	}
	picture := p.Draw("")
	answer, flaw := supervise.ReadAnswer(s.folder.Path(at.answer), s.about.FileLimit)
	if x.Verdict == Partial && flaw == "" {
		verdict, _ := p.Check(context.Background(), answer) // the summary is not stored
		f.Caption, picture = strings.TrimSuffix("partial: "+verdict.Summary+"; "+x.Reason, "; "), p.Draw(answer)
	}
	picture.Panels = picture.Panels[:min(len(picture.Panels), 1)]
	f.Image, err = inline("image/png", func(w io.Writer) error { return render.Write(w, render.PNG, picture) })
	return f, err
}
