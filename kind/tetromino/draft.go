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
)

// tilingSteps is for finding the key of a painted region, after each stroke.
const tilingSteps = 150 * budget.Millisecond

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

// flipRow takes a cell of the sketch to that of the problem, whose rows count downwards, and back.
func (d draft) flipRow(c cells.Cell) cells.Cell { return cells.Cell{X: c.X, Y: d.Height - 1 - c.Y} }

func (d draft) cellsOf(p piece) (lying cells.Shape) {
	for _, c := range shapes[p.shape] {
		lying = append(lying, d.flipRow(p.first.Plus(c)))
	}
	return lying
}

// problem has the cells whose marks are wanted as its region, and no caps.
func (d draft) problem(isWanted func(mark rune) bool) *problem {
	p := newProblem()
	p.Board, p.region = d.Board, make([]bool, d.Area())
	for i, mark := range d.Marks {
		if isWanted(mark) {
			p.region[p.Index(d.flipRow(d.Cell(i)))] = true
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
			patch[i] = d.flipRow(c)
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

// fixedRandom is the source of all choices that must give one design one key.
func fixedRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }
