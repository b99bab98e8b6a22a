package tetromino

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

// tilingCase is pieces on a board. The region is what they cover.
type tilingCase struct {
	cells.Board
	pieces []piece
	// spare is how far each cap is above the key's use, or unlimited.
	spare [shapeCount + 1]int
}

func emptyCase(b cells.Board) tilingCase { return tilingCase{Board: b, spare: newProblem().caps} }

// CaseSizing implements kind.CaseMaker.
func (tiling) CaseSizing() kind.CaseSizing { return kind.CaseSizing{Least: 10, Default: 1000} }

// CornerCases implements kind.CaseMaker.
func (tiling) CornerCases() (corners []kind.Case) {
	at := func(shape, row, column int) piece { return piece{shape, cells.Cell{X: column, Y: row}} }
	var layouts [][]piece
	for shape := 1; shape <= shapeCount; shape++ {
		layouts = append(layouts, []piece{at(shape, 0, 3)})
	}
	layouts = append(layouts,
		[]piece{at(3, 0, 0), at(3, 0, 4)}, []piece{at(2, 0, 0), at(2, 4, 0)}, // one row, and one column
		[]piece{at(1, 0, 0), at(1, 0, 3)}, []piece{at(1, 0, 0), at(1, 2, 2)}, // apart, and touching at a corner
		[]piece{at(1, 0, 0), at(1, 0, 2)}, []piece{at(3, 0, 0), at(3, 1, 0)}, []piece{at(4, 0, 0), at(6, 0, 1)}, // a hole
		[]piece{at(15, 0, 0), at(14, 0, 3), at(12, 1, 0), at(13, 2, 2)},
	)
	var capped []kind.Case
	for _, pieces := range layouts {
		c := emptyCase(cells.Board{})
		c.pieces = pieces
		c = c.cropped()
		corners = append(corners, c)
		if len(pieces) > 1 {
			c.spare = [shapeCount + 1]int{}
			capped = append(capped, c)
		}
	}
	for _, margin := range []int{1, 10} {
		c := emptyCase(cells.Board{Width: margin + 3, Height: 4})
		c.pieces = []piece{at(1, 1, margin)}
		corners = append(corners, c, c.oriented(5))
	}
	return append(corners, capped...)
}

// DrawCase implements kind.CaseMaker.
func (tiling) DrawCase(size int, rng *rand.Rand) kind.Case {
	area := max(0.75*float64(size), 6)
	width := min(max(int(math.Sqrt(area)*math.Exp(0.4*rng.NormFloat64())), 1), int(area), maxSide)
	c := emptyCase(cells.Board{Width: width, Height: min(int(area)/width, maxSide)})
	allowed := rng.Perm(shapeCount)[:min(2+rng.IntN(2*shapeCount), shapeCount)]
	c = c.filled(func(cells.Cell) bool { return true }, allowed, min(0.2+rng.Float64(), 1), rng)
	used, rule := stockOf(c.pieces), rng.IntN(5)
	for shape := 1; shape <= shapeCount; shape++ {
		// The rules are an exact stock, banned shapes, a few loose caps, and no caps.
		if rule == 0 || rule == 1 && used[shape] == 0 {
			c.spare[shape] = 0
		} else if rule == 2 && rng.IntN(4) == 0 {
			c.spare[shape] = rng.IntN(3)
		}
	}
	return c
}

// filled goes through the wanted cells in reading order, and by some chance starts a piece at each
// that is free. The allowed shapes count from 0.
func (c tilingCase) filled(isWanted func(cells.Cell) bool, allowed []int, chance float64, rng *rand.Rand) tilingCase {
	isTaken := c.problem().region
	c.pieces = slices.Clone(c.pieces)
	isBarred := func(cell cells.Cell) bool { return !c.Has(cell) || isTaken[c.Index(cell)] }
	for i := range isTaken {
		if isTaken[i] || !isWanted(c.Cell(i)) || rng.Float64() >= chance {
			continue
		}
		for _, n := range rng.Perm(len(allowed)) {
			if p := (piece{allowed[n] + 1, c.Cell(i)}); !slices.ContainsFunc(p.cells(), isBarred) {
				c.pieces = append(c.pieces, p)
				for _, cell := range p.cells() {
					isTaken[c.Index(cell)] = true
				}
				break
			}
		}
	}
	return c
}

func (p piece) cells() cells.Shape { return cells.Shape(shapes[p.shape][:]).Plus(p.first) }

// CaseOf implements kind.CaseMaker.
func (tiling) CaseOf(given kind.Problem, key string) (kind.Case, error) {
	p, isOwn := given.(*problem)
	if !isOwn {
		return nil, kind.ErrForeign
	}
	if err := adapter.Verdict(p, key).Flaw(); err != nil {
		return nil, err
	}
	c := emptyCase(p.Board)
	for line := range text.Lines(key) {
		n, _ := line.Ints(3, "") // the key is exact
		c.pieces = append(c.pieces, piece{n[0], cells.Cell{X: n[2], Y: n[1]}})
	}
	for shape, used := range stockOf(c.pieces) {
		if p.caps[shape] != unlimited {
			c.spare[shape] = p.caps[shape] - used
		}
	}
	return c, nil
}

func (c tilingCase) problem() *problem {
	p := newProblem()
	p.Board, p.region, p.size = c.Board, make([]bool, c.Area()), 4*len(c.pieces)
	for _, piece := range c.pieces {
		for _, cell := range piece.cells() {
			if c.Has(cell) {
				p.region[c.Index(cell)] = true
			}
		}
	}
	for shape, used := range stockOf(c.pieces) {
		if c.spare[shape] != unlimited {
			p.caps[shape] = used + c.spare[shape]
		}
	}
	return p
}

func (c tilingCase) Write() (problem, key string) { return c.problem().String(), write(c.pieces) }

func (c tilingCase) Traits() []kind.Trait { return adapter.Traits(c.TraitTable()) }

func (c tilingCase) TraitTable() map[kind.Trait]bool {
	p := c.problem()
	capped, forbidden := p.countCaps()
	return map[kind.Trait]bool{
		"several pieces":            len(c.pieces) > 1,
		"a single row or column":    min(c.Width, c.Height) == 1,
		"a side of 10 or more":      max(c.Width, c.Height) >= 10,
		"an empty margin":           c.cropped().Board != c.Board,
		"caps":                      capped+forbidden > 0,
		"a cap of zero":             forbidden > 0,
		"a region that is in parts": p.isInParts(),
	}
}

func (p *problem) isInParts() bool {
	left, first := slices.Clone(p.region), slices.Index(p.region, true)
	if first < 0 {
		return false
	}
	for todo := []cells.Cell{p.Cell(first)}; len(todo) > 0; todo = todo[1:] {
		for _, n := range todo[0].Neighbours() {
			if p.Has(n) && left[p.Index(n)] {
				left[p.Index(n)], todo = false, append(todo, n)
			}
		}
	}
	return slices.Contains(left, true)
}

// Mutate mostly lifts the pieces around one cell, and lays others there.
func (c tilingCase) Mutate(_ int, rng *rand.Rand) kind.Case {
	at, reach := c.Cell(rng.IntN(c.Area())), 1+rng.IntN(3)
	isNear := func(cell cells.Cell) bool { return max(cell.X-at.X, at.X-cell.X, cell.Y-at.Y, at.Y-cell.Y) <= reach }
	c.pieces = slices.Clone(c.pieces)
	switch choice := rng.IntN(16); {
	case choice == 0:
		return c.oriented(1 + rng.IntN(7))
	case choice == 1:
		c.Width++
		return c.oriented(rng.IntN(8))
	case choice < 5:
		c.spare[1+rng.IntN(shapeCount)] = []int{0, 0, 1, unlimited}[rng.IntN(4)]
		return c
	case choice < 7 && len(c.pieces) > 0:
		moved := &c.pieces[rng.IntN(len(c.pieces))]
		moved.first = moved.first.Neighbours()[rng.IntN(4)]
		return c
	}
	// A shape that is banned stays so.
	var allowed []int
	for shape, limit := range c.problem().caps {
		if shape > 0 && limit > 0 {
			allowed = append(allowed, shape-1)
		}
	}
	c.pieces = slices.DeleteFunc(c.pieces, func(p piece) bool { return isNear(p.first) })
	return c.filled(isNear, allowed, min(0.5+rng.Float64(), 1), rng)
}

// oriented turns or flips the whole case.
func (c tilingCase) oriented(orientation int) tilingCase {
	corners := cells.Shape{{}, cells.Cell{X: c.Width - 1, Y: c.Height - 1}.Oriented(orientation)}
	back := corners.Corner().Oriented(2)
	out := emptyCase(corners.Plus(back).Extent())
	for _, p := range c.pieces {
		lying := p.cells()
		for i, cell := range lying {
			lying[i] = cell.Oriented(orientation).Plus(back)
		}
		out.pieces = append(out.pieces, piece{orientedShape(p.shape, orientation), slices.MinFunc(lying, cells.Compare)})
	}
	for shape := 1; shape <= shapeCount; shape++ {
		out.spare[orientedShape(shape, orientation)] = c.spare[shape]
	}
	return out
}
