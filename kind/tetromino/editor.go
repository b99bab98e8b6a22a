package tetromino

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
	"github.com/stumper/stumper/render"
)

const (
	stockTool kind.ToolName = "stock"
	freeTool  kind.ToolName = "free"
)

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
		d.Marks[d.Index(d.flipRow(p.Cell(i)))] = cells.Letter(numbers[line])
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
		stock.Name = freeTool
		stock.Label = "Allow any shapes"
		size = d.Size(len(region)) + ", a limited stock"
	}
	tools := append(cells.RegionTools("Click or drag over cells to paint the region. The solver finds its key."), stock)
	style := render.Shape{Fill: render.Blend(render.Paper, render.Thick, 0.2), Stroke: render.Ink, Width: 2}
	board := d.Draw("the region", region.Draw(style))
	return kind.Desk{Board: board, Tools: append(tools, cells.SizeTools()...), Size: size, Pitch: 1}, nil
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
		pieces, err = d.tiled(fixedRandom())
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
	pieces, err := d.tiled(fixedRandom())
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
