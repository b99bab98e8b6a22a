package gallery

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// Browse writes the setter's private gallery, with keys and rejects, into the
// corpus's folder. It returns the path of the page.
func Browse(ctx context.Context, c *corpus.Corpus, k corpus.Kind) (string, error) {
	k, err := c.Resolve(k)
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
	folder, err := outputs.Gallery.Open(filepath.Join(c.Dir, "gallery"))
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
	ctx context.Context, c *corpus.Corpus, k corpus.Kind, entries []corpus.Entry, folder *outputs.Folder,
) error {
	home, err := filepath.Abs(c.Dir)
	if err = cmp.Or(err, folder.Begin()); err != nil {
		return err
	}
	items, err := makeItems(ctx, len(entries), func(i int) (item, error) {
		e := entries[i]
		it, p, err := itemOf(c, k, e, string(e.ID))
		if err != nil {
			return it, err
		}
		it.Rejected, it.Points, it.Solver = e.Reason, e.ExpectedPoints, e.Solver.String()
		err = it.draw(folder, p)
		return it, err
	})
	if err != nil {
		return err
	}
	pick := "stumper pick " + text.ShellWord(home)
	return page{Title: filepath.Base(home), Pick: pick, Warning: c.LevelWarning(k), Items: items}.write(folder)
}

func itemOf(c *corpus.Corpus, k corpus.Kind, e corpus.Entry, name string) (item, kind.Problem, error) {
	problem, key, err := c.Read(k, e)
	if err != nil {
		return item{}, nil, err
	}
	p, err := k.Read(problem)
	return item{
		Name: name, File: name + k.Describe().Extension, Problem: problem, Key: key,
		Size: e.SolutionSize, Style: e.Style, Level: e.Level, Hardness: &e.Hardness,
	}, p, err
}
