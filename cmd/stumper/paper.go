package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// paperPicture shows a puzzle's key as folded paper. On a contact sheet, one that does not fold is left blank.
func paperPicture(c *cli.Context, m member) (render.Picture, error) {
	folder, ok := m.handle.Rules().(kind.Folder)
	if !ok {
		return render.Picture{}, fmt.Errorf("--paper makes no sense for the kind %s", m.handle)
	}
	design, recipe, err := designOf(c, m)
	if err != nil {
		return render.Picture{}, err
	}
	picture, err := folder.DrawFolded(c.Context, design, recipe)
	switch {
	case errors.Is(err, kind.ErrUnfoldable) && files.IsDir(c.Args().First()):
		picture = render.Picture{Caption: err.Error(), Panels: []render.Panel{{}}}
	case err != nil:
		return picture, negative{m.beside(cmp.Or(c.String("solution"), m.path)).blame(err)}
	}
	picture.Title = files.Stem(m.name())
	return picture, nil
}

// designOf returns the answer of --solution, or else the member's key, or else its own text.
func designOf(c *cli.Context, m member) (design string, recipe kind.Recipe, err error) {
	switch {
	case c.IsSet("solution"):
		p, err := m.problem()
		if err != nil {
			return "", "", err
		}
		design, _, err = m.beside(c.String("solution")).validAnswer(c.Context, p)
		return design, "", err
	case m.entry != nil:
		_, design, err = m.home.Read(m.handle, *m.entry)
		return design, m.entry.Recipe, err
	}
	design, err = m.text()
	return design, "", err
}
