package tetromino

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/render"
)

const (
	stockTool kind.ToolName = "stock"
	freeTool  kind.ToolName = "free"

	// tilingSteps is for finding the key of a painted region, after each stroke.
	tilingSteps = 150 * budget.Millisecond
)

// draft is a design. Four cells of one letter are a piece of the key, and other marks are yet to
// be tiled. Its text has the sketch and, after a blank line, the caps.
type draft struct {
	cells.Sketch
	// caps rise to what the key needs.
	caps [shapeCount + 1]int
}

func readDraft(d kind.Design) (draft, error) {
	grid, caps, _ := strings.Cut(string(d), "\n\n")
	s, err := cells.ReadSketch(grid)
	if err != nil {
		return draft{}, err
	}
	p := newProblem()
	for line := range text.Lines(caps) {
		if len(line.Words) != 2 {
			return draft{}, line.Expected("a shape and its cap")
		}
		if err := p.readCap(line); err != nil {
			return draft{}, err
		}
	}
	return draft{s, p.caps}, nil
}

func (d draft) design() kind.Design {
	written := d.String() + "\n"
	for shape := 1; shape <= shapeCount; shape++ {
		if d.caps[shape] != unlimited {
			written += fmt.Sprintln(shape, d.caps[shape])
		}
	}
	return kind.Design(written)
}

// upended takes a cell of the sketch to that of the problem, whose rows count downwards, and back.
func (d draft) upended(c cells.Cell) cells.Cell { return cells.Cell{X: c.X, Y: d.Height - 1 - c.Y} }

func (d draft) cellsOf(p piece) (lying cells.Shape) {
	for _, c := range shapes[p.shape] {
		lying = append(lying, d.upended(p.first.Plus(c)))
	}
	return lying
}

// problem has the cells whose marks are wanted as its region, and no caps.
func (d draft) problem(isWanted func(mark rune) bool) *problem {
	p := newProblem()
	p.Board, p.region = d.Board, make([]bool, d.Area())
	for i, mark := range d.Marks {
		if isWanted(mark) {
			p.region[p.Index(d.upended(d.Cell(i)))] = true
			p.size++
		}
	}
	return p
}

func isPainted(mark rune) bool { return mark != cells.Empty }

// lettered returns the pieces that the letters show, and the draft with all other painted cells Filled.
func (d draft) lettered() ([]piece, draft) {
	var pieces []piece
	for _, patch := range d.Patches(isPainted) {
		if len(patch) != len(shapes[1]) || !unicode.IsLetter(d.At(patch[0])) {
			d.Sketch = d.With(cells.Filled, patch)
			continue
		}
		for i, c := range patch {
			patch[i] = d.upended(c)
		}
		slices.SortFunc(patch, cells.Compare)
		shape := slices.Index(shapes[:], [4]cells.Cell(patch.Plus(patch[0].Oriented(2))))
		pieces = append(pieces, piece{shape, patch[0]})
	}
	return pieces, d
}

// tiled keeps the lettered pieces if the rest can be tiled around them.
func (d draft) tiled(rng *rand.Rand) ([]piece, error) {
	kept, d := d.lettered()
	for _, part := range d.parts() {
		if over := len(part) % 4; over != 0 {
			return nil, fmt.Errorf("a part of the region has %s, which is no multiple of 4: paint %d more, or erase %d",
				text.Count(len(part), "cell"), 4-over, over)
		}
	}
	isBare := func(mark rune) bool { return mark == cells.Filled }
	if rest, ok := tile(d.problem(isBare), tilingSteps/3, rng); ok {
		return append(kept, rest...), nil
	}
	if all, ok := tile(d.problem(isPainted), tilingSteps, rng); ok {
		return all, nil
	}
	return nil, errors.New("no tiling of this region was found: change a few cells")
}

// parts returns the connected parts of the region.
func (d draft) parts() []cells.Shape {
	bare := cells.NewSketch(d.Board)
	for i, mark := range d.Marks {
		if isPainted(mark) {
			bare.Marks[i] = cells.Filled
		}
	}
	return bare.Patches(isPainted)
}

func tile(p *problem, steps budget.Steps, rng *rand.Rand) ([]piece, bool) {
	if p.size == 0 {
		return nil, true
	}
	t := newTiler(p, budget.New(context.Background(), steps), rng)
	t.solve()
	pieces := t.pieces()
	return pieces, 4*len(pieces) == p.size && t.excess() == 0
}

func (d draft) withPieces(pieces []piece) draft {
	d.Marks = slices.Clone(d.Marks)
	for i, p := range pieces {
		for _, c := range d.cellsOf(p) {
			d.Marks[d.Index(c)] = cells.Letter(i)
		}
	}
	return d
}

func stockOf(pieces []piece) (used [shapeCount + 1]int) {
	for _, p := range pieces {
		used[p.shape]++
	}
	return used
}

// steady is the source of all choices that must give one design one key.
func steady() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// Blank implements kind.Editor.
func (tiling) Blank() kind.Design {
	return draft{cells.NewSketch(cells.Board{Width: 10, Height: 10}), newProblem().caps}.design()
}

// Open implements kind.Editor.
func (tiling) Open(puzzle kind.Problem, key string, _ kind.Recipe) (kind.Design, error) {
	p, ok := puzzle.(*problem)
	if !ok {
		return "", kind.ErrForeign
	}
	if max(p.Width, p.Height) > cells.MostSketched {
		return "", cells.ErrTooLarge
	}
	c, err := p.lay(context.Background(), key)
	if err != nil {
		return "", err
	}
	d, numbers := draft{cells.NewSketch(p.Board), p.caps}, map[int32]int{}
	for i, line := range c.lines {
		if line == 0 {
			continue
		}
		if _, isKnown := numbers[line]; !isKnown {
			numbers[line] = len(numbers)
		}
		d.Marks[d.Index(d.upended(p.Cell(i)))] = cells.Letter(numbers[line])
	}
	return d.design(), nil
}

// Desk implements kind.Editor.
func (tiling) Desk(design kind.Design) (kind.Desk, error) {
	d, err := readDraft(design)
	if err != nil {
		return kind.Desk{}, err
	}
	region := slices.Concat(d.parts()...)
	stock := kind.Tool{Name: stockTool, Label: "Give only the key's pieces", Handling: kind.Button}
	size := d.Size(len(region)) + ", any shapes"
	if d.caps != newProblem().caps {
		stock.Name, stock.Label, size = freeTool, "Allow any shapes", d.Size(len(region))+", a limited stock"
	}
	tools := append(cells.RegionTools("Click or drag over cells to paint the region. The solver finds its key."), stock)
	style := render.Shape{Fill: render.Blend(render.Paper, render.Thick, 0.2), Stroke: render.Ink, Width: 2}
	board := d.Draw("the region", region.Draw(style))
	return kind.Desk{Board: board, Tools: append(tools, cells.SizeTools()...), Size: size}, nil
}

// Edit implements kind.Editor.
func (tiling) Edit(_ context.Context, design kind.Design, g kind.Gesture) (kind.Edited, error) {
	d, err := readDraft(design)
	if err != nil {
		return kind.Edited{}, err
	}
	switch g.Tool {
	case freeTool:
		d.caps = newProblem().caps
	case stockTool:
		var pieces []piece
		pieces, err = d.tiled(steady())
		d = d.withPieces(pieces)
		d.caps = stockOf(pieces)
	default:
		d.Sketch, err = d.EditRegion(g)
	}
	return kind.Edited{Design: d.design()}, err
}

// Assemble implements kind.Editor.
func (tiling) Assemble(design kind.Design) (kind.Puzzle, error) {
	d, err := readDraft(design)
	if err != nil {
		return kind.Puzzle{}, err
	}
	p := d.problem(isPainted)
	if p.size == 0 {
		return kind.Puzzle{}, errors.New("the region has no cell yet")
	}
	pieces, err := d.tiled(steady())
	if err != nil {
		return kind.Puzzle{}, err
	}
	for shape, used := range stockOf(pieces) {
		p.caps[shape] = max(d.caps[shape], used)
	}
	slices.SortFunc(pieces, func(a, b piece) int { return cells.Compare(a.first, b.first) })
	return kind.Puzzle{Problem: p, Key: kind.Text(write(pieces))}, nil
}

// Revise implements kind.Editor. It keeps the region, tiles it without some shapes, and gives just those pieces.
func (tiling) Revise(design kind.Design, rng *rand.Rand) kind.Design {
	const mostBanned = 13
	d, err := readDraft(design)
	if err != nil {
		return design
	}
	p := d.problem(isPainted)
	for _, shape := range rng.Perm(shapeCount)[:rng.IntN(mostBanned)] {
		p.caps[shape+1] = 0
	}
	pieces, ok := tile(p, tilingSteps/10, rng)
	if !ok {
		return design
	}
	d = d.withPieces(pieces)
	d.caps = stockOf(pieces)
	return d.design()
}
