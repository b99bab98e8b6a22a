// Package outline folds the square into a given shape, as large as it can.
package outline

import (
	"errors"
	"strings"
	"unicode"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
)

// MaxCells is the most cells across a picture. The solver takes no wider lattice.
const MaxCells = 60

var (
	errEmpty = errors.New("the picture has no # in it")
	errApart = errors.New("the shape is in several parts, but folded paper is one. Parts that meet only at a corner " +
		"are not joined")
)

// Read takes a problem of any size, or a picture of # and dots in which a cell has the side 1.
func Read(content string) (fold.Problem, error) {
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
