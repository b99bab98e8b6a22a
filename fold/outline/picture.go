package outline

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stumper/stumper/internal/text"
)

const empty = '.'

// cornersOf has the corners of its cell that each mark of a picture fills, counterclockwise from the bottom left.
var cornersOf = map[rune][]int{
	'#': {0, 1, 2, 3}, '◢': {0, 1, 2}, '◥': {1, 2, 3}, '◤': {2, 3, 0}, '◣': {3, 0, 1}, empty: nil,
}

func isMark(r rune) bool { return r == empty || cornersOf[r] != nil }

// rowsOf returns the cells of a picture, whose rows may stop short. An empty cell is a dot, an
// empty field between commas, semicolons or tabs, or else a space.
func rowsOf(content string) (rows [][]rune, err error) {
	cellsOf := layoutOf(content)
	number := 0
	for line := range strings.Lines(content) {
		number++
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		row, err := cellsOf(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		row = []rune(strings.TrimRight(string(row), string(empty)))
		switch stray := slices.IndexFunc(row, func(r rune) bool { return !isMark(r) }); {
		case stray >= 0:
			return nil, text.Expected(number, "# for a cell and . for none", string(row[stray]))
		case len(row) > MaxCells || len(rows) >= MaxCells && len(row) > 0:
			return nil, fmt.Errorf("line %d: a picture may have %d cells on a side", number, MaxCells)
		case line != "" && len(rows) < MaxCells:
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// layoutOf tells from a whole picture how its lines are cut into cells.
func layoutOf(content string) func(line string) ([]rune, error) {
	hasDots := strings.ContainsRune(content, empty)
	hasFields, hasNeighbours, hasGaps := false, false, false
	for line := range strings.Lines(content) {
		if hasDots { // a tab before a row is then only an indent
			line = strings.TrimSpace(line)
		}
		hasFields = hasFields || strings.ContainsFunc(strings.TrimRightFunc(line, unicode.IsSpace), isSeparator)
		words := strings.Fields(line)
		hasGaps = hasGaps || len(words) > 1
		hasNeighbours = hasNeighbours || slices.ContainsFunc(words, func(w string) bool {
			return utf8.RuneCountInString(w) > 1
		})
	}
	switch {
	case hasFields:
		return fromFields
	case hasDots:
		return withoutSpaces
	case hasGaps && !hasNeighbours:
		return everySecond
	}
	return spacesAsCells
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || r == '\t' }

func fromFields(line string) (row []rune, _ error) {
	isNew := true // nothing has been seen of this field
	for _, r := range line {
		switch {
		case isSeparator(r) && isNew:
			row = append(row, empty)
		case isSeparator(r):
			isNew = true
		case r != '"' && !unicode.IsSpace(r):
			row, isNew = append(row, r), false
		}
	}
	return row, nil
}

func withoutSpaces(line string) ([]rune, error) {
	words := strings.Fields(line)
	if len(words) > 1 && slices.ContainsFunc(words, func(w string) bool { return utf8.RuneCountInString(w) > 1 }) {
		return nil, errUnclearSpace
	}
	return []rune(strings.Join(words, "")), nil
}

var errUnclearSpace = errors.New("a space here may or may not be an empty cell: write a dot for each empty one")

func spacesAsCells(line string) ([]rune, error) {
	return []rune(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return empty
		}
		return r
	}, line)), nil
}

// everySecond reads a picture that has a space after each cell.
func everySecond(line string) (row []rune, _ error) {
	cells, _ := spacesAsCells(line)
	for i, r := range cells {
		if i%2 == 0 {
			row = append(row, r)
		} else if r != empty {
			return nil, errUnclearSpace
		}
	}
	return row, nil
}
