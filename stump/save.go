package stump

import (
	"context"
	_ "embed"
	"errors"
	"html/template"
	"io"
	"path/filepath"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/web"
	"github.com/stumper/stumper/internal/web/view"
	"github.com/stumper/stumper/kind"
)

// style is that of the corpus's entries.
const style kind.Style = "shrunk"

var (
	//go:embed report.html
	reportBody string
	//go:embed report.css
	reportStyle string
)

// save writes the cases as a corpus, with the solver's answers and the report.
func (s *session) save(ctx context.Context, report Report) error {
	w, err := corpus.OpenWriter(s.Out, s.handle, func(existing *corpus.Corpus) (corpus.Manifest, error) {
		if existing != nil {
			return corpus.Manifest{}, errOccupied(s.Out)
		}
		return corpus.PickedManifest(s.handle), nil
	})
	if err != nil {
		return err
	}
	return errors.Join(s.fill(ctx, w, report), w.Close())
}

func (s *session) fill(ctx context.Context, w *corpus.Writer, report Report) error {
	page := reportPage{Solver: s.against.Name, Kind: s.handle.String(), Report: report}
	for i, f := range s.kept {
		entry, err := generate.Assess(ctx, s.Kind, kind.Puzzle{Problem: f.problem, Key: kind.Text(f.key)})
		if err != nil {
			return err
		}
		entry.Slot, entry.Style, entry.GuessableSeed = i, style, s.isGuessable
		puzzle, err := corpus.NewPuzzle(s.handle, entry, f.text, f.key)
		if err != nil {
			return err
		}
		answer := filepath.Join(s.Out, outputs.CorpusAnswers, string(puzzle.ID)+s.handle.Describe().Extension)
		if err := errors.Join(w.Append(puzzle), files.Write(answer, []byte(f.result.Answer))); err != nil {
			return err
		}
		section, err := sectionOf(f, report.Failures[i])
		if err != nil {
			return err
		}
		page.Sections = append(page.Sections, section)
	}
	data, err := files.Bytes(func(out io.Writer) error {
		return web.Write(out, web.Layout{Body: reportBody, Style: reportStyle}, "Where "+page.Solver+" fails", page)
	})
	if err != nil {
		return err
	}
	return files.Write(filepath.Join(s.Out, outputs.CorpusReport), data)
}

type reportPage struct {
	Report
	Solver, Kind string
	Sections     []section
}

// section is a failure whose texts are cut to a length that a page can show.
type section struct {
	Failure
	Sides []side
}

// side is an answer or a key. It has no Source if there is nothing to draw.
type side struct {
	Heading, Text string
	Source        template.URL
	Labels        []string
}

func sectionOf(f finding, failure Failure) (section, error) {
	const longest = 5000
	for _, t := range []*string{&failure.Problem, &failure.Key, &failure.Answer, &failure.Stderr} {
		*t = text.Clip(text.WithoutEscapes(*t), longest)
	}
	key, err := view.Inline(f.problem.Draw(f.key))
	answer, _ := view.OfAnswer(f.problem, f.result.Answer, f.result.Verdict == runner.Partial)
	return section{failure, []side{
		{"The solver's answer", failure.Answer, template.URL(answer.Source), answer.Labels},
		{"The key", failure.Key, template.URL(key.Source), key.Labels},
	}}, err
}
