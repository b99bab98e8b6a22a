package cells

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/render"
)

// MostSketched is the most cells across a sketch. More are too small to click.
const MostSketched = 60

// ErrTooLarge is returned for a board past that.
var ErrTooLarge = fmt.Errorf("a board to edit may have %d cells on a side", MostSketched)

// The marks of a cell that are no piece's letter.
const (
	Empty  = '.'
	Filled = '#'
)

// Sketch is a board with a mark in each cell, with y upwards. Its text has the top row first.
type Sketch struct {
	Board
	Marks []rune
}

// NewSketch returns an empty one.
func NewSketch(b Board) Sketch { return Sketch{b, slices.Repeat([]rune{Empty}, b.Area())} }

// ReadSketch reads what String wrote.
func ReadSketch(content string) (Sketch, error) {
	rows := strings.Fields(content)
	if len(rows) == 0 {
		return Sketch{}, errors.New("the board has no cells")
	}
	s := Sketch{Board: Board{len([]rune(rows[0])), len(rows)}}
	if max(s.Width, s.Height) > MostSketched {
		return Sketch{}, ErrTooLarge
	}
	for i, row := range slices.Backward(rows) {
		if len([]rune(row)) != s.Width {
			return Sketch{}, fmt.Errorf("row %d of the board is not as long as the first", i+1)
		}
		s.Marks = append(s.Marks, []rune(row)...)
	}
	return s, nil
}

func (s Sketch) String() string {
	var out strings.Builder
	for y := s.Height - 1; y >= 0; y-- {
		out.WriteString(string(s.Marks[y*s.Width:][:s.Width]) + "\n")
	}
	return out.String()
}

// Letter returns the mark of a piece by its number. Past the Latin letters come Chinese ones.
func Letter(number int) rune {
	const latin, firstChinese = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", '一'
	if number < len(latin) {
		return rune(latin[number])
	}
	return firstChinese + rune(number-len(latin))
}

// At returns Empty for a cell off the board.
func (s Sketch) At(c Cell) rune {
	if !s.Has(c) {
		return Empty
	}
	return s.Marks[s.Index(c)]
}

// With returns a copy in which some cells have a mark.
func (s Sketch) With(mark rune, cells Shape) Sketch {
	s.Marks = slices.Clone(s.Marks)
	for _, c := range cells {
		s.Marks[s.Index(c)] = mark
	}
	return s
}

// Cells returns those that have a mark.
func (s Sketch) Cells(mark rune) (cells Shape) {
	for i, m := range s.Marks {
		if m == mark {
			cells = append(cells, s.Cell(i))
		}
	}
	return cells
}

// Patches returns the connected cells of one mark, for each mark that is wanted.
func (s Sketch) Patches(isWanted func(rune) bool) (patches []Shape) {
	isSeen := make([]bool, len(s.Marks))
	for start, mark := range s.Marks {
		if isSeen[start] || !isWanted(mark) {
			continue
		}
		isSeen[start] = true
		patch := Shape{s.Cell(start)}
		for i := 0; i < len(patch); i++ {
			for _, n := range patch[i].Neighbours() {
				if s.Has(n) && !isSeen[s.Index(n)] && s.At(n) == mark {
					isSeen[s.Index(n)], patch = true, append(patch, n)
				}
			}
		}
		patches = append(patches, patch)
	}
	return patches
}

// Under returns the cells that a stroke passes, from its first. It moves by sides, never by corners.
func (s Sketch) Under(stroke []complex128) (cells Shape) {
	// A point far off the board counts as one just off it, so that no stroke is long.
	clamp := func(x float64, side int) int { return int(math.Floor(min(max(x, -1), float64(side)))) }
	isPassed := make([]bool, len(s.Marks))
	pass := func(c Cell) {
		if s.Has(c) && !isPassed[s.Index(c)] {
			isPassed[s.Index(c)] = true
			cells = append(cells, c)
		}
	}
	var at Cell
	for i, p := range stroke {
		to := Cell{clamp(real(p), s.Width), clamp(imag(p), s.Height)}
		if i == 0 {
			at = to
		}
		for ; at != to; at = at.towards(to) {
			pass(at)
		}
		pass(to)
	}
	return cells
}

func (c Cell) towards(goal Cell) Cell {
	neighbours := c.Neighbours()
	return slices.MinFunc(neighbours[:], func(a, b Cell) int {
		return cmp.Compare(planar.Abs(a.centre()-goal.centre()), planar.Abs(b.centre()-goal.centre()))
	})
}

// Draw shows the board, with some shapes on it.
func (s Sketch) Draw(label string, shapes []render.Shape) render.Panel {
	ground := render.Shape{Rings: s.Frame().Rings, Fill: render.Front}
	shapes = slices.Concat([]render.Shape{ground}, shapes, []render.Shape{s.Rules(), s.Frame()})
	return render.Panel{Label: label, Shapes: shapes}
}

// Size tells how many cells are painted.
func (s Sketch) Size(painted int) string {
	return text.Count(painted, "cell") + " of " + s.Board.String()
}
