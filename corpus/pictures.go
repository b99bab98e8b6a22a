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
	p, err := k.Read(problem)
	if err != nil {
		return render.Picture{}, err
	}
	return picture(k, e, p, key), nil
}

func picture(k kind.Handle, e Entry, p kind.Problem, key string) render.Picture {
	picture := kind.DrawUpright(p, key)
	parts := []string{string(e.Level)}
	if k.Describe().CountsKeySize {
		parts = append(parts, fmt.Sprintf("key %d B", e.SolutionSize))
	}
	if e.IsScored(k) {
		parts = append(parts, fmt.Sprintf("hardness %.2f", e.Hardness))
	}
	if e.Reason != "" {
		parts = []string{"Rejected. " + e.Why(k)}
	}
	picture.Title = strings.TrimSpace(string(e.ID) + " " + e.Title)
	picture.Caption = strings.Join(parts, " · ")
	return picture
}

// IsScored reports whether the entry's Hardness is an estimate, and not merely unset.
func (e Entry) IsScored(k kind.Handle) bool {
	_, isScorer := k.Rules().(kind.Scorer)
	return isScorer || e.Hardness != 0
}

// thumbnailOf makes a puzzle's picture into its cell of the contact sheet, which shows no label.
func thumbnailOf(e Entry, picture render.Picture) render.Picture {
	if last := len(picture.Panels) - 1; last > 0 && picture.Panels[last].Image != nil { // it shows the problem too
		picture.Panels = picture.Panels[last:]
	}
	picture.Panels = slices.Clone(picture.Panels[:min(len(picture.Panels), 1)])
	picture.Caption += "\n" + e.Solver.String()
	if len(picture.Panels) > 0 && strings.HasSuffix(picture.Panels[0].Label, kind.TurnedUpright) {
		picture.Title += " (turned)"
	}
	return picture
}

// Puzzle is an entry with the content of its files.
type Puzzle struct {
	Entry
	problem, key string
	preview      []byte
	thumbnail    render.Picture
}

// NewPuzzle draws the preview, and fills in the entry's id, size and hashes, its symmetry and whether its key folds.
func NewPuzzle(k kind.Handle, e Entry, problem, key string) (Puzzle, error) {
	e.ID, e.SolutionSize = IDOf(problem), kind.KeySize(key)
	e.Foldable = nil
	if folder, ok := k.Rules().(kind.Folder); ok {
		if folds, isKnown := folder.Folds(key); isKnown {
			e.Foldable = &folds
		}
	}
	p, err := k.Read(problem)
	if err != nil {
		return Puzzle{}, err
	}
	if symmetric, ok := p.(kind.Symmetric); ok {
		e.Symmetry = symmetric.Symmetry()
	}
	drawn := picture(k, forPreview(e), p, key)
	thumbnail := thumbnailOf(e, drawn)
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
