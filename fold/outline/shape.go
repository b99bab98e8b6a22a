// Package outline folds the square into a given shape, as large as it can.
package outline

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/text"
)

// MaxCells is the most cells across a picture. The solver takes no wider lattice.
const MaxCells = 60

var (
	errEmpty = errors.New("the picture has no # in it")
	errApart = errors.New("the shape is in several parts, but folded paper is one. Parts that meet only at a corner " +
		"are not joined")
)

// cornersOf has the corners of its cell that each mark of a picture fills, counterclockwise from the bottom left.
var cornersOf = map[rune][]int{
	'#': {0, 1, 2, 3}, '◢': {0, 1, 2}, '◥': {1, 2, 3}, '◤': {2, 3, 0}, '◣': {3, 0, 1}, '.': nil,
}

// Read takes a problem of any size, or a picture of # and dots in which a cell has the side 1.
func Read(content string) (fold.Problem, error) {
	isMark := func(r rune) bool { return r == '.' || cornersOf[r] != nil }
	if start := strings.IndexFunc(content, unicode.IsDigit); start < 0 || strings.ContainsFunc(content[:start], isMark) {
		return readPicture(content)
	}
	p, err := fold.ReadProblem(strings.NewReader(content))
	if err != nil {
		return p, err
	}
	return p, checkJoined(p)
}

func readPicture(content string) (fold.Problem, error) {
	rows, err := rowsOf(content)
	if err != nil {
		return fold.Problem{}, err
	}
	square := geom.Rectangle(geom.Pt(1, 1))
	var strokes []geom.Stroke
	for y, row := range rows {
		for x, mark := range row {
			cell := geom.Isometry{Turn: geom.Pt(1, 0), Shift: geom.Pt(int64(x), int64(len(rows)-1-y))}
			strokes = geom.Outline(strokes, cell.ApplyAll(geom.Pick(square, cornersOf[mark])), geom.Winding{1})
		}
	}
	if len(strokes) == 0 {
		return fold.Problem{}, errEmpty
	}
	p := fold.Problem{Silhouette: geom.Arrange(strokes, nil).Rings(geom.First)}
	return p, checkJoined(p)
}

// rowsOf lets a row stop short, and takes spaces, commas and semicolons between its marks.
func rowsOf(content string) (rows [][]rune, err error) {
	number, isSpaced := 0, false
	for line := range strings.Lines(content) {
		number++
		row := slices.DeleteFunc([]rune(line), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
		stray := slices.IndexFunc(row, func(r rune) bool { return r != '.' && cornersOf[r] == nil })
		switch {
		case len(row) == 0:
			continue
		case stray >= 0:
			return nil, text.Expected(number, "# for a cell and . for none", string(row[stray]))
		case len(row) > MaxCells || len(rows) == MaxCells:
			return nil, fmt.Errorf("line %d: a picture may have %d cells on a side", number, MaxCells)
		}
		rows = append(rows, row)
		isSpaced = isSpaced || strings.Contains(strings.TrimRightFunc(line, unicode.IsSpace), " ")
	}
	isUneven := slices.ContainsFunc(rows, func(row []rune) bool { return len(row) != len(rows[0]) })
	if isUneven && isSpaced && !strings.Contains(content, ".") {
		return nil, errors.New("a space is no cell: write a dot for each empty one")
	}
	return rows, nil
}

// checkJoined counts faces, not rings, as a ring goes on through a point where two parts meet.
func checkJoined(p fold.Problem) error {
	var strokes []geom.Stroke
	for _, ring := range p.Silhouette {
		strokes = geom.Outline(strokes, ring, geom.Winding{1})
	}
	plane, parts := geom.Arrange(strokes, nil), 0
	for _, halves := range plane.Faces(geom.First) {
		var area fold.Rat
		for _, h := range halves {
			area = area.Add(geom.Cross(plane.Points[plane.Halves[h].From], plane.Points[plane.To(h)]))
		}
		if isHole := area.Sign() < 0; !isHole {
			parts++
		}
	}
	if parts > 1 {
		return errApart
	}
	return nil
}
