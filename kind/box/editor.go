package box

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"unicode"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/render"
)

// A design is the grid of letters that Compile takes. A later letter is a newer item.

const (
	newItemTool kind.ToolName = "new"
	joinTool    kind.ToolName = "join"
	blockTool   kind.ToolName = "block"
)

// Blank implements kind.Editor.
func (box) Blank() kind.Design {
	return kind.Design(cells.NewSketch(cells.Board{Width: 8, Height: 6}).String())
}

// Open implements kind.Editor.
func (box) Open(puzzle kind.Problem, key string, _ kind.Recipe) (kind.Design, error) {
	p, ok := puzzle.(*problem)
	if !ok {
		return "", kind.ErrForeign
	}
	if max(p.Width, p.Height) > cells.MostSketched {
		return "", cells.ErrTooLarge
	}
	placed, err := p.placements(key)
	s := cells.NewSketch(p.Board).With(blockedCell, p.blocked)
	for i, at := range placed {
		s = s.With(cells.Letter(i), p.covered(at))
	}
	return kind.Design(s.String()), err
}

// Desk implements kind.Editor.
func (k box) Desk(d kind.Design) (kind.Desk, error) {
	s, err := cells.ReadSketch(string(d))
	if err != nil {
		return kind.Desk{}, err
	}
	// The items have the numbers and the colours that the puzzle gives them.
	items := s.Patches(unicode.IsLetter)
	p, key := fromPacking(s.Board, items, k.orientations)
	placed, _ := p.placements(key) // it was just written
	drawn := render.Panel{Shapes: s.Cells(blockedCell).Draw(render.Shape{Fill: render.Hint})}
	for _, at := range placed {
		p.drawItem(&drawn, at.item, p.covered(at), render.Hue(at.item))
	}
	board := s.Draw("the packed box", drawn.Shapes)
	board.Marks = drawn.Marks
	tools := []kind.Tool{
		{
			Name: newItemTool, Label: "New item", Handling: kind.Drag,
			Hint: "Drag over cells to paint an item. Each stroke makes a new one.",
		},
		{
			Name: joinTool, Label: "Grow an item", Handling: kind.Drag,
			Hint: "Drag out of an item to grow it, or click a cell to give it to the newest item beside it.",
		},
		{Name: blockTool, Label: "Block", Handling: kind.Drag, Hint: "Click or drag over cells to take them out of the box."},
		cells.Eraser(),
	}
	return kind.Desk{
		Board: board, Pitch: 1, Tools: append(tools, cells.SizeTools()...),
		Size: text.Count(len(items), "item") + " on " + s.Size(len(slices.Concat(items...))),
	}, nil
}

// Edit implements kind.Editor.
func (box) Edit(_ context.Context, d kind.Design, g kind.Gesture) (kind.Edited, error) {
	s, err := cells.ReadSketch(string(d))
	if err != nil {
		return kind.Edited{}, err
	}
	switch stroke := s.Under(g.Points); g.Tool {
	case newItemTool:
		s = withNewItem(s, stroke)
	case joinTool:
		s, err = joined(s, stroke)
	case blockTool:
		s = s.With(blockedCell, stroke)
	default:
		s, err = s.EditRegion(g)
	}
	return kind.Edited{Design: kind.Design(s.String())}, err
}

// withNewItem takes the letter after the last in use or, once those run out, any that is free.
func withNewItem(s cells.Sketch, item cells.Shape) cells.Sketch {
	const letters = 2 * cells.MostSketched * cells.MostSketched
	last, number := slices.Max(s.Marks), 0
	for number < letters && cells.Letter(number) <= last {
		number++
	}
	for number %= letters; slices.Contains(s.Marks, cells.Letter(number)); {
		number++
	}
	return s.With(cells.Letter(number), item)
}

func joined(s cells.Sketch, stroke cells.Shape) (cells.Sketch, error) {
	if len(stroke) == 0 {
		return s, nil
	}
	first := s.At(stroke[0])
	if len(stroke) > 1 && unicode.IsLetter(first) {
		return s.With(first, stroke), nil
	}
	var newest rune
	for _, n := range stroke[0].Neighbours() {
		if mark := s.At(n); unicode.IsLetter(mark) && mark != first {
			newest = max(newest, mark)
		}
	}
	if newest == 0 && !unicode.IsLetter(first) {
		return s, errors.New("start on an item, or beside one")
	}
	return s.With(cmp.Or(newest, first), stroke), nil
}

// Assemble implements kind.Editor.
func (k box) Assemble(d kind.Design) (kind.Puzzle, error) {
	s, err := cells.ReadSketch(string(d))
	if err != nil {
		return kind.Puzzle{}, err
	}
	if !slices.ContainsFunc(s.Marks, unicode.IsLetter) {
		return kind.Puzzle{}, errors.New("the box has no item yet")
	}
	p, key, err := k.Compile(string(d))
	return kind.Puzzle{Problem: p, Key: kind.Text(key)}, err
}

// Revise implements kind.Editor. It cuts the cells around some item afresh, the empty ones too.
func (box) Revise(d kind.Design, rng *rand.Rand) kind.Design {
	s, err := cells.ReadSketch(string(d))
	items := s.Patches(unicode.IsLetter)
	if err != nil || len(items) == 0 {
		return d
	}
	const leastReach = 1
	middle := s.Cell(rng.IntN(s.Area()))
	reach := leastReach + rng.IntN(max(s.Width, s.Height)/2+1)
	isNear := func(c cells.Cell) bool { return max(c.X-middle.X, middle.X-c.X, c.Y-middle.Y, middle.Y-c.Y) <= reach }
	owner := slices.Repeat([]int{math.MaxInt}, s.Area())
	for _, patch := range append(items, s.Patches(func(mark rune) bool { return mark == emptyCell })...) {
		if slices.ContainsFunc(patch, isNear) {
			for _, c := range patch {
				owner[s.Index(c)] = 0
			}
		}
	}
	// Items of about six cells are the hardest to pack.
	r := recipe{style: []kind.Style{chunky, ragged}[rng.IntN(2)], board: s.Board, size: 5 + 2*rng.Float64()}
	for _, item := range r.cutFree(owner, rng) {
		s = withNewItem(s, item)
	}
	return kind.Design(s.String())
}
