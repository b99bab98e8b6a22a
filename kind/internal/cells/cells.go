// Package cells is what the puzzles on a square grid share: shapes made of cells,
// boards, and how they are drawn.
package cells

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stumper/stumper/internal/setting"
)

// Cell is a square of a grid.
type Cell struct{ X, Y int }

// Plus returns c moved by d.
func (c Cell) Plus(d Cell) Cell { return Cell{c.X + d.X, c.Y + d.Y} }

// Neighbours returns the four cells that share a side with c.
func (c Cell) Neighbours() [4]Cell {
	return [4]Cell{{c.X + 1, c.Y}, {c.X, c.Y + 1}, {c.X - 1, c.Y}, {c.X, c.Y - 1}}
}

// Oriented negates x for an orientation from 4 to 7, and then turns c that many
// quarter turns anticlockwise.
func (c Cell) Oriented(orientation int) Cell {
	if orientation >= 4 {
		c.X = -c.X
	}
	for range orientation % 4 {
		c = Cell{-c.Y, c.X}
	}
	return c
}

// Compare orders cells row by row.
func Compare(a, b Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// Shape is a set of cells.
type Shape []Cell

// Oriented returns the shape turned, slid until it touches both axes, and sorted.
func (s Shape) Oriented(orientation int) Shape {
	out := make(Shape, len(s))
	for i, c := range s {
		out[i] = c.Oriented(orientation)
	}
	out = out.Plus(out.Corner().Oriented(2))
	slices.SortFunc(out, Compare)
	return out
}

// Plus returns the shape moved by d.
func (s Shape) Plus(d Cell) Shape {
	out := make(Shape, len(s))
	for i, c := range s {
		out[i] = c.Plus(d)
	}
	return out
}

// Corner returns the least x and the least y.
func (s Shape) Corner() Cell {
	low := s[0]
	for _, c := range s {
		low = Cell{min(low.X, c.X), min(low.Y, c.Y)}
	}
	return low
}

// Extent returns the board that just holds a shape that touches both axes.
func (s Shape) Extent() Board {
	var b Board
	for _, c := range s {
		b = Board{max(b.Width, c.X+1), max(b.Height, c.Y+1)}
	}
	return b
}

// CompareShapes orders sorted shapes, the smaller first.
func CompareShapes(a, b Shape) int { return cmp.Or(len(a)-len(b), slices.CompareFunc(a, b, Compare)) }

// Least returns the least of the shape's first few orientations.
func (s Shape) Least(orientations int) Shape {
	best := s.Oriented(0)
	for o := 1; o < orientations; o++ {
		if turned := s.Oriented(o); CompareShapes(turned, best) < 0 {
			best = turned
		}
	}
	return best
}

// Board is a rectangle of cells with a corner at the origin.
type Board struct{ Width, Height int }

// Sides is what a benchmark plots its results by.
func (b Board) Sides() (width, height int) { return b.Width, b.Height }

// Area returns the number of cells.
func (b Board) Area() int { return b.Width * b.Height }

// Has reports whether c is on the board.
func (b Board) Has(c Cell) bool { return 0 <= c.X && c.X < b.Width && 0 <= c.Y && c.Y < b.Height }

// Index numbers the cells row by row.
func (b Board) Index(c Cell) int { return c.Y*b.Width + c.X }

// Cell is the inverse of Index.
func (b Board) Cell(index int) Cell { return Cell{index % b.Width, index / b.Width} }

// String writes the board as 10x20.
func (b Board) String() string { return fmt.Sprintf("%dx%d", b.Width, b.Height) }

// ParseBoards reads the value of --board, a list such as 10x10,20x20.
func ParseBoards(typed string, least, most int) ([]Board, error) {
	var boards []Board
	for part := range strings.SplitSeq(strings.ReplaceAll(strings.ToLower(typed), "×", "x"), ",") {
		w, h, oblong := strings.Cut(part, "x")
		if !oblong {
			h = w
		}
		width, err1 := strconv.Atoi(strings.TrimSpace(w))
		height, err2 := strconv.Atoi(strings.TrimSpace(h))
		if err1 != nil || err2 != nil || min(width, height) < least || max(width, height) > most {
			return nil, setting.Errorf("{board} must be WIDTHxHEIGHT, or a list like 10x10,20x20, with sides from %d to %d, "+
				"not %q",
				least, most, part)
		}
		boards = append(boards, Board{width, height})
	}
	return boards, nil
}

// List writes values as a flag takes them.
func List[T Board | float64](values []T) string {
	return strings.Join(strings.Fields(strings.Trim(fmt.Sprint(values), "[]")), ",")
}
