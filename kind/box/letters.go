package box

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/render"
)

const emptyCell, blockedCell = '.', '*'

// Compile implements kind.Compiler. A design is a grid of letters, top row first.
// Each connected patch of one letter is an item, a dot is an empty cell, and a star a blocked one.
func (k box) Compile(design string) (kind.Problem, string, error) {
	if _, err := read(design, k.orientations); err == nil && !k.IsDesign(design) {
		return nil, "", errors.New("line 1: this is a problem, not a solution drawn as a grid of letters")
	}
	rows, err := readLetters(design)
	if err != nil {
		return nil, "", err
	}
	board := cells.Board{Width: len(rows[0]), Height: len(rows)}
	blocked := takeBlocked(rows)
	grid := cells.Sketch{Board: board, Marks: slices.Concat(rows...)}
	items := grid.Patches(func(mark rune) bool { return mark != emptyCell })
	if len(items) == 0 || len(items) > maxItems {
		return nil, "", fmt.Errorf("the grid has %d items, and may have 1 to %d", len(items), maxItems)
	}
	p, key := fromPacking(board, items, k.orientations)
	p.blocked = blocked
	return p, key, nil
}

// readLetters returns the rows from the bottom up.
func readLetters(design string) ([][]rune, error) {
	var rows [][]rune
	for line := range text.Lines(design) {
		row := []rune(strings.Join(line.Words, ""))
		switch {
		case len(row) > maxSide || len(rows) == maxSide:
			return nil, fmt.Errorf("line %d: a box may have at most %d cells on a side", line.Number, maxSide)
		case slices.ContainsFunc(row, isStray):
			return nil, line.Expected("a row of letters, with a dot for an empty cell and a star for a blocked one")
		case rows != nil && len(row) != len(rows[0]):
			return nil, fmt.Errorf("line %d: expected %d letters like the first row, found %d",
				line.Number, len(rows[0]), len(row))
		}
		rows = append(rows, row)
	}
	if rows == nil {
		return nil, text.Expected(1, "a grid of letters", "")
	}
	if !strings.ContainsFunc(design, unicode.IsLetter) {
		return nil, errors.New("line 1: expected a grid of letters, found only digits: " +
			"a list of placements does not tell the items' shapes")
	}
	slices.Reverse(rows)
	return rows, nil
}

// takeBlocked rubs the blocked cells out of the rows.
func takeBlocked(rows [][]rune) (blocked cells.Shape) {
	for y, row := range rows {
		for x, mark := range row {
			if mark == blockedCell {
				row[x] = emptyCell
				blocked = append(blocked, cells.Cell{X: x, Y: y})
			}
		}
	}
	return blocked
}

func isStray(r rune) bool { return !isMark(r) && !unicode.IsDigit(r) }

func isMark(r rune) bool { return r == emptyCell || r == blockedCell || unicode.IsLetter(r) }

// IsDesign implements kind.Compiler.
func (box) IsDesign(content string) bool {
	for line := range text.Lines(content) {
		isNoLetter := func(r rune) bool { return !isMark(r) }
		return !strings.ContainsFunc(strings.Join(line.Words, ""), isNoLetter)
	}
	return false
}

// DrawDesign implements kind.Compiler.
func (k box) DrawDesign(design string, withKey bool) (render.Picture, error) {
	p, key, err := k.Compile(design)
	if err != nil {
		return render.Picture{}, err
	}
	if !withKey {
		key = ""
	}
	return p.Draw(key), nil
}
