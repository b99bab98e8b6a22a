package corpus

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// StoredKind stands in for a kind that is not at hand. It shows a corpus's puzzles by their previews, and cannot judge.
func (c *Corpus) StoredKind() kind.Handle {
	const anySize = 1 << 30
	k := storedKind{corpus: c, description: kind.Description{Name: c.Manifest.Kind}}
	k.description.FileLimit = anySize
	if len(c.Entries) > 0 {
		entries, _ := os.ReadDir(filepath.Join(c.Dir, outputs.CorpusProblems)) // reading a problem then tells why
		isFirst := func(e os.DirEntry) bool { return ID(files.Stem(e.Name())) == c.Entries[0].ID }
		if i := slices.IndexFunc(entries, isFirst); i >= 0 {
			k.description.Extension = filepath.Ext(entries[i].Name())
		}
	}
	return kind.HandleOf(k)
}

type storedKind struct {
	corpus      *Corpus
	description kind.Description
}

func (k storedKind) Describe() kind.Description { return k.description }

func (k storedKind) Read(text string) (kind.Problem, error) { return storedProblem{k, text}, nil }

type storedProblem struct {
	kind storedKind
	text string
}

func (p storedProblem) String() string { return p.text }

func (p storedProblem) Check(context.Context, string) (kind.Verdict, error) {
	return kind.Verdict{}, kind.ErrNoKind
}

// Draw takes any answer for the key. The first panel of a preview shows the problem.
func (p storedProblem) Draw(answer string) render.Picture {
	e := Entry{ID: IDOf(p.text)}
	path := p.kind.corpus.Paths(kind.Handle{}, e).Preview
	if e.Reason = Duplicate; !files.Exists(path) { // any reason leads to the rejects
		path = p.kind.corpus.Paths(kind.Handle{}, e).Preview
	}
	data, _ := os.ReadFile(path) // no data is no picture
	panels, err := render.CutPanels(data)
	if err != nil {
		panels = []render.Panel{render.TextPanel("", p.text), render.TextPanel("", answer)}
	}
	if panels[0].Label = "problem"; answer == "" {
		return render.Picture{Panels: panels[:1]}
	}
	for i := range panels[1:] {
		panels[1+i].Label = "key"
	}
	return render.Picture{Panels: panels}
}
