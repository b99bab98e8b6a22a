package gallery

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/view"
	"github.com/stumper/stumper/render"
)

const (
	archiveName   = "problems.zip"
	rulesName     = "rules.txt"
	rulesPageName = "rules.html"
	sizesName     = "sizes.csv"
	// markerName is a file that every published round has.
	markerName = ".stumper-round"
)

var roundLayout = outputs.WithSecrets(outputs.Layout{
	Noun:  "published round",
	Holds: func(dir string) bool { return files.Exists(filepath.Join(dir, markerName)) },
	Parts: []string{
		pageName, archiveName, corpus.RoundName, rulesPageName, rulesName, sizesName,
		"problems", "pictures", "solutions", "views",
	},
	Unlisted: `\.stumper-round|index\.html|problems\.zip|rules\.txt|sizes\.csv|` +
		`(problems|solutions)/\d\d+\.(txt|json)|pictures/\d\d+\.png|views/\d\d+(-key)?\.svg`,
})

// Round says how to publish.
type Round struct {
	// Dir is the folder to write. It must be new, empty, or an earlier round. Of that, the
	// files that Stumper wrote are replaced. If any has been changed, nothing is.
	Dir   string
	Title string
	// Intro is the setter's own plain text, which heads the gallery and the rules.
	Intro string
	// Inputs are other files that the round was made from. None may lie where it is written.
	Inputs []string
	// Font, if set, has the letters of the puzzles' titles that the built-in font lacks.
	Font *render.Font
	// Blind leaves out style, level and hardness, and mixes the order so that it tells none of them.
	Blind bool
	// Solutions includes the keys. Without it, nothing that is written reveals one.
	Solutions bool
}

// publication is a round being written.
type publication struct {
	Round
	corpus *corpus.Corpus
	kind   kind.Handle
	// entries are in the order of their numbers.
	entries []corpus.Entry
	folder  *outputs.Folder
	// extension is that of the kind's files.
	extension string
}

// Publish writes a public gallery of numbered problems, and an archive of them. It
// returns the path of the page, and the ids of the problems in the order of their numbers.
func Publish(ctx context.Context, c *corpus.Corpus, k kind.Handle, r Round) (string, []corpus.ID, error) {
	err := c.CheckKind(k)
	if err != nil {
		return "", nil, err
	}
	r.Title, r.Intro = cmp.Or(r.Title, "Problems"), strings.TrimSpace(r.Intro)
	p := &publication{Round: r, corpus: c, kind: k, entries: slices.Clone(c.Entries), extension: k.Describe().Extension}
	if r.Blind {
		slices.SortFunc(p.entries, func(a, b corpus.Entry) int { return cmp.Compare(a.ID, b.ID) })
	}
	if err := p.prepare(); err != nil {
		return "", nil, err
	}
	if err := errors.Join(p.write(ctx), p.folder.Close()); err != nil {
		return "", nil, err
	}
	var ids []corpus.ID
	for _, e := range p.entries {
		ids = append(ids, e.ID)
	}
	return p.folder.Path(pageName), ids, nil
}

// prepare makes every check, as a refusal must not cost the round that is there.
func (p *publication) prepare() (err error) {
	switch {
	case p.Dir == "":
		return errors.New("the round needs a folder")
	case len(p.entries) == 0:
		return fmt.Errorf("%s has no puzzles", p.corpus.Dir)
	}
	if err := errors.Join(p.corpus.CheckIndex(), roundLayout.Check(p.Dir, append(p.Inputs, p.corpus.Dir)...)); err != nil {
		return err
	}
	for _, e := range p.entries {
		if _, _, err := p.corpus.Read(p.kind, e); err != nil {
			return err
		}
		if err := p.Font.Check(e.Title); err != nil {
			return fmt.Errorf("the title of %s cannot be drawn: %w", e.ID, err)
		}
	}
	if p.folder, err = roundLayout.Open(p.Dir); err != nil {
		return err
	}
	names := append(p.archived(), markerName, pageName, rulesPageName, archiveName)
	for i := range p.entries {
		names = append(names, viewsOf(p.number(i), p.Solutions)...)
	}
	return p.folder.Claim(append(names, p.folder.Written()...)...)
}

// number returns the name of a problem, such as 01.
func (p *publication) number(i int) string {
	return fmt.Sprintf("%0*d", max(len(strconv.Itoa(len(p.entries))), 2), i+1)
}

func (p *publication) fileOf(folder string, i int) outputs.Name {
	return outputs.Name(folder + "/" + p.number(i) + p.extension)
}

func (p *publication) pictureOf(i int) outputs.Name {
	return outputs.Name("pictures/" + p.number(i) + ".png")
}

// archived lists the files that are in the archive too.
func (p *publication) archived() []outputs.Name {
	names := []outputs.Name{corpus.RoundName, rulesName, sizesName}
	for i := range p.entries {
		names = append(names, p.fileOf("problems", i), p.pictureOf(i))
		if p.Solutions {
			names = append(names, p.fileOf("solutions", i))
		}
	}
	return names
}

func (p *publication) write(ctx context.Context) error {
	if err := p.folder.Begin(); err != nil {
		return err
	}
	const marker = "stumper publish replaces its own files in this folder.\n"
	if err := p.folder.Write(markerName, []byte(marker)); err != nil {
		return err
	}
	earlier := slices.DeleteFunc(p.folder.Written(), func(name outputs.Name) bool { return name == markerName })
	if err := p.folder.Remove(earlier...); err != nil {
		return err
	}
	items, err := makeItems(ctx, len(p.entries), p.writeItem)
	if err != nil {
		return err
	}
	public := page{
		Title: p.Title, Intro: p.Intro, Task: p.kind.Describe().Task, Archive: archiveName, Rules: rulesPageName,
		Items: items,
	}
	if !p.Blind {
		public.Warning = p.corpus.LevelWarning(p.kind)
	}
	if err := p.writeDescriptions(items); err != nil {
		return err
	}
	rulesPage := func(w io.Writer) error { return view.WriteRules(ctx, w, p.kind, p.frame()) }
	return errors.Join(
		p.folder.Save(rulesPageName, rulesPage), p.folder.Save(archiveName, p.writeArchive), public.write(p.folder, p.kind))
}

// frame tells entrants how to judge an answer, if they can without the setter's programs.
func (p *publication) frame() view.Frame {
	d := p.kind.Describe()
	f := view.Frame{Title: p.Title, Intro: p.Intro, Links: []view.Link{{Address: pageName, Label: "← The problems"}}}
	if !d.IsExternal() {
		f.Outro = fmt.Sprintf("%s\nTo judge an answer:\n\n  stumper check %s PROBLEM SOLUTION\n", d.Points,
			kind.RuleFlags(string(d.Name), d.For(kind.Judging, d.Values)))
	}
	f.Outro = strings.TrimLeft(f.Outro, "\n")
	return f
}

// writeItem takes out of an item what must not be told, and then writes its files.
func (p *publication) writeItem(i int) (item, error) {
	it, problem, err := itemOf(p.corpus, p.kind, p.entries[i], p.number(i))
	if err != nil {
		return it, err
	}
	if p.Blind {
		it.Style, it.Level, it.Hardness, it.Solvers = "", "", nil, nil
	}
	if p.Solutions {
		err = p.folder.Write(p.fileOf("solutions", i), []byte(it.Key))
	} else {
		it.Key = ""
	}
	picture := kind.DrawUpright(problem, it.Key)
	picture.Title = strings.TrimSuffix("Problem "+it.Name+": "+it.Title, ": ")
	picture.Font = p.Font
	if it.Size > 0 {
		picture.Caption = fmt.Sprintf("solution size %d", it.Size)
	}
	err = errors.Join(err, it.draw(p.folder, problem),
		p.folder.Write(p.fileOf("problems", i), []byte(it.Problem)),
		p.folder.Save(p.pictureOf(i), func(w io.Writer) error { return render.Write(w, render.PNG, picture) }))
	return it, err
}

// writeDescriptions says what the round is, to people and to programs.
func (p *publication) writeDescriptions(items []item) error {
	d := p.kind.Describe()
	round := corpus.Round{Format: corpus.RoundFormat, KindName: d.Name, Digest: d.Digest,
		Rules: d.For(kind.Judging, d.Values)}
	var sizes strings.Builder
	sizes.WriteString("problem,solution_size\n")
	for i, it := range items {
		e := p.entries[i]
		fmt.Fprintf(&sizes, "%s,%d\n", it.File, e.SolutionSize)
		round.Problems = append(round.Problems, corpus.RoundProblem{
			File: it.File, Title: it.Title, SolutionSize: e.SolutionSize, Level: it.Level, Style: it.Style,
			Axes: e.Axes, SHA256: e.ProblemSHA256,
		})
	}
	described, err := json.MarshalIndent(round, "", "  ")
	return errors.Join(err,
		p.folder.Write(corpus.RoundName, append(described, '\n')),
		p.folder.Write(rulesName, []byte(p.frame().Text(p.kind))),
		p.folder.Write(sizesName, []byte(sizes.String())))
}

// writeArchive dates every file alike, so that a round gives the same archive each time.
func (p *publication) writeArchive(out io.Writer) error {
	contestDay := time.Date(2016, time.August, 5, 0, 0, 0, 0, time.UTC)
	archive := zip.NewWriter(out)
	for _, name := range p.archived() {
		data, err := os.ReadFile(p.folder.Path(name))
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: string(name), Method: zip.Deflate, Modified: contestDay}
		if path.Ext(header.Name) == ".png" {
			header.Method = zip.Store
		}
		w, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
	}
	return archive.Close()
}
