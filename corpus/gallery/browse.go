package gallery

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

var privateLayout = outputs.Layout{
	Noun: "gallery",
	Holds: func(dir string) bool {
		page, _ := os.ReadFile(filepath.Join(dir, pageName)) // no page has no mark
		return outputs.HasFileList(dir) || bytes.Contains(page, []byte(`"pick":"stumper pick `))
	},
	Unlisted: `index\.html|views/[0-9a-f]{12}(-key)?\.svg`,
}

// Browse writes the setter's private gallery, with keys and rejects, into the
// corpus's folder. It returns the path of the page.
func Browse(ctx context.Context, c *corpus.Corpus, k kind.Handle) (string, error) {
	err := c.CheckKind(k)
	if err != nil {
		return "", err
	}
	if err := c.CheckIndex(); err != nil {
		return "", err
	}
	entries, kept := slices.Clone(c.Entries), map[corpus.ID]bool{}
	for _, e := range entries {
		kept[e.ID] = true
	}
	for _, e := range c.Rejected {
		if !kept[e.ID] {
			entries = append(entries, e)
		}
	}
	folder, err := privateLayout.Open(filepath.Join(c.Dir, outputs.CorpusGallery))
	if err != nil {
		return "", err
	}
	names := []outputs.Name{pageName}
	for _, e := range entries {
		names = append(names, viewsOf(string(e.ID), true)...)
	}
	if err := folder.Claim(names...); err != nil {
		return "", err
	}
	return folder.Path(pageName), errors.Join(writePrivate(ctx, c, k, entries, folder), folder.Close())
}

func writePrivate(
	ctx context.Context, c *corpus.Corpus, k kind.Handle, entries []corpus.Entry, folder *outputs.Folder,
) error {
	home, err := filepath.Abs(c.Dir)
	if err != nil {
		return err
	}
	if err := folder.Begin(); err != nil {
		return err
	}
	items, err := makeItems(ctx, len(entries), func(i int) (item, error) {
		e := entries[i]
		it, p, err := itemOf(c, k, e, string(e.ID))
		if err != nil {
			return it, err
		}
		it.Points, it.Solver = e.ExpectedPoints, e.Solver.String()
		if k.Describe().IsExternal() {
			it.Parameters = e.Axes
		}
		if e.Reason != "" {
			it.Rejected, it.Level = e.Reason, c.AimOf(e)
			it.Reason = corpus.Explain(k, e.Reason, 0, 0)
			it.Why = e.Why(k)
		}
		err = it.draw(folder, p)
		return it, err
	})
	if err != nil {
		return err
	}
	pick := "stumper pick " + text.ShellWord(home)
	return page{Title: filepath.Base(home), Pick: pick, Warning: c.LevelWarning(k), Items: items}.write(folder, k)
}
