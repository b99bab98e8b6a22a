package corpus

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
)

// Picture draws a puzzle under its id, with or without its key.
func (c *Corpus) Picture(k kind.Handle, e Entry, withKey bool) (render.Picture, error) {
	problem, key, err := c.Read(k, e)
	if err != nil {
		return render.Picture{}, err
	}
	if !withKey {
		key = ""
	}
	return picture(k, e, problem, key)
}

func picture(k kind.Handle, e Entry, problem, key string) (render.Picture, error) {
	p, err := k.Read(problem)
	if err != nil {
		return render.Picture{}, err
	}
	picture := p.Draw(key)
	parts := []string{string(e.Level), fmt.Sprintf("hardness %.2f", e.Hardness)}
	if _, sizeCounts := k.Rules().(kind.Contested); sizeCounts {
		parts = slices.Insert(parts, 1, fmt.Sprintf("key %d B", e.SolutionSize))
	}
	if e.Reason != "" {
		parts = []string{"Rejected. " + e.Why(k)}
	}
	picture.Title = strings.TrimSpace(string(e.ID) + " " + e.Title)
	picture.Caption = strings.Join(parts, " · ")
	return picture, nil
}

// Puzzle is an entry with the content of its files.
type Puzzle struct {
	Entry
	problem, key string
	preview      []byte
	thumbnail    render.Picture
}

// NewPuzzle draws the preview, and fills in the entry's id, size and hashes, and whether its key folds.
func NewPuzzle(k kind.Handle, e Entry, problem, key string) (Puzzle, error) {
	e.ID, e.SolutionSize = IDOf(problem), kind.KeySize(key)
	e.Foldable = nil
	if folder, ok := k.Rules().(kind.Folder); ok {
		if folds, isKnown := folder.Folds(key); isKnown {
			e.Foldable = &folds
		}
	}
	drawn, err := picture(k, forPreview(e), problem, key)
	if err != nil {
		return Puzzle{}, err
	}
	thumbnail := drawn
	thumbnail.Panels = slices.Clone(drawn.Panels[:min(len(drawn.Panels), 1)])
	if e.Reason == "" {
		drawn.Caption += " · " + string(e.Style)
	}
	preview, err := files.Bytes(func(w io.Writer) error { return render.Write(w, render.PNG, drawn) })
	e.ProblemSHA256 = hashOf([]byte(problem))
	e.SolutionSHA256 = hashOf([]byte(key))
	e.PreviewSHA256 = hashOf(preview)
	return Puzzle{e, problem, key, preview, thumbnail}, err
}

// forPreview leaves out a title that needs a font of the user's, so that a corpus's files never depend on one.
func forPreview(e Entry) Entry {
	if new(render.Font).Check(e.Title) != nil {
		e.Title = ""
	}
	return e
}
