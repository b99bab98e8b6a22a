package box

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

const (
	// chunky items fit against each other in many ways, and ragged ones in few.
	chunky kind.Style = "chunky"
	ragged kind.Style = "ragged"

	tooFew      kind.Rejection = "too few items"
	firstFitted kind.Rejection = "packed by first-fit"
)

// recipe cuts a board into items of about size cells.
type recipe struct {
	style kind.Style
	board cells.Board
	size  float64
	seed  adapter.Seed
}

func (r recipe) text() kind.Recipe {
	const leastSize = 3 // smaller items pack anywhere
	size := min(max(r.size, leastSize), float64(r.board.Area()))
	return kind.Recipe(fmt.Sprintf("%s %s %.1f %s", r.style, r.board, size, r.seed))
}

func parse(text kind.Recipe) (r recipe, err error) {
	var seed string
	_, err = fmt.Sscanf(string(text), "%s %dx%d %g %s", &r.style, &r.board.Width, &r.board.Height, &r.size, &seed)
	if err == nil {
		r.seed, err = adapter.ParseSeed(seed)
	}
	isSide := func(n int) bool { return leastSide <= n && n <= mostSide }
	isSize := 1 <= r.size && r.size <= float64(r.board.Area())
	if err == nil && (!isSide(r.board.Width) || !isSide(r.board.Height) || !isSize) {
		err = errors.New("a number is out of range")
	}
	return r, err
}

// Propose implements kind.Designer. Large items are few, and easy to pack; small ones
// pack in many ways. The hardest lie between.
func (k box) Propose(b kind.Brief, rng *rand.Rand) kind.Recipe {
	b = adapter.Brief(b, chunky, ragged)
	board := k.board(b)
	size := 6.2 + rng.Float64()
	if b.Level == kind.Easy || b.Level == kind.Medium {
		size = 4 * math.Pow(max(float64(board.Area())/24, 1), rng.Float64())
	}
	return recipe{b.Style, board, size, adapter.NewSeed(rng)}.text()
}

// Mutate implements kind.Designer.
func (box) Mutate(_ kind.Brief, text kind.Recipe, rng *rand.Rand) kind.Recipe {
	r, err := parse(text)
	if err != nil {
		return text
	}
	r.size, r.seed = r.size*math.Exp(0.08*rng.NormFloat64()), adapter.NewSeed(rng)
	return r.text()
}

// Build implements kind.Designer.
func (k box) Build(b kind.Brief, text kind.Recipe) (kind.Puzzle, kind.Rejection) {
	r, err := parse(text)
	if err != nil {
		return kind.Puzzle{}, adapter.NoRecipe
	}
	const fewestItems = 3
	p, key := fromPacking(r.board, r.cut(r.seed.Source()), k.orientations)
	puzzle := kind.Puzzle{
		Problem: p, Key: kind.Text(key), Recipe: text, Axes: kind.Numbers{"cells": float64(r.board.Area())},
	}
	switch {
	case len(p.items) < fewestItems:
		puzzle.Value, puzzle.Limit = float64(len(p.items)), fewestItems
		return puzzle, tooFew
	case b.Level != kind.AnyLevel && len(p.firstFit(budget.New(context.Background(), 0))) == len(p.items):
		return puzzle, firstFitted
	}
	return puzzle, ""
}

// cut grows one item after another from the most enclosed cell. Going row by row would
// leave their flat sides facing one way, and give the key away. A scrap that is walled in joins its smallest neighbour.
func (r recipe) cut(rng *rand.Rand) []cells.Shape {
	return r.cutFree(make([]int, r.board.Area()), rng)
}

// cutFree cuts the cells whose owner is zero, and gives each its item's number plus one.
func (r recipe) cutFree(owner []int, rng *rand.Rand) []cells.Shape {
	var items []cells.Shape
	for index := r.mostEnclosed(owner, rng); index >= 0; index = r.mostEnclosed(owner, rng) {
		item, number := r.grow(r.board.Cell(index), int(r.size+rng.Float64()), owner, len(items)+1, rng), 0
		for _, c := range item {
			for _, n := range c.Neighbours() {
				if float64(len(item)) > r.size/2 || !r.board.Has(n) {
					continue
				}
				other := owner[r.board.Index(n)]
				isEarlier := 0 < other && other <= len(items)
				if isEarlier && (number == 0 || len(items[other-1]) < len(items[number-1])) {
					number = other
				}
			}
		}
		if number == 0 {
			items = append(items, item)
			continue
		}
		items[number-1] = append(items[number-1], item...)
		for _, c := range item {
			owner[r.board.Index(c)] = number
		}
	}
	return items
}

// mostEnclosed draws one of the free cells with the fewest free neighbours. It returns -1 if none is free.
func (r recipe) mostEnclosed(owner []int, rng *rand.Rand) int {
	var best []int
	fewest := math.MaxInt
	for index := range owner {
		if owner[index] != 0 {
			continue
		}
		free := 0
		for _, n := range r.board.Cell(index).Neighbours() {
			if r.board.Has(n) && owner[r.board.Index(n)] == 0 {
				free++
			}
		}
		if free < fewest {
			best, fewest = best[:0], free
		}
		if free == fewest {
			best = append(best, index)
		}
	}
	if len(best) == 0 {
		return -1
	}
	return best[rng.IntN(len(best))]
}

func (r recipe) grow(start cells.Cell, size int, owner []int, number int, rng *rand.Rand) cells.Shape {
	free := func(c cells.Cell) bool { return r.board.Has(c) && owner[r.board.Index(c)] == 0 }
	// Cells with few free neighbours are taken first, which leaves few scraps.
	noise := map[kind.Style]float64{chunky: 1.6, ragged: 4}[r.style]
	var item cells.Shape
	for edge := (cells.Shape{start}); len(edge) > 0 && len(item) < size; {
		best, least := 0, math.Inf(1)
		for i, c := range edge {
			openness := noise * rng.Float64()
			for _, n := range c.Neighbours() {
				if free(n) {
					openness++
				}
			}
			if openness < least {
				best, least = i, openness
			}
		}
		c := edge[best]
		owner[r.board.Index(c)] = number
		item = append(item, c)
		edge = slices.Delete(edge, best, best+1)
		for _, n := range c.Neighbours() {
			if free(n) && !slices.Contains(edge, n) {
				edge = append(edge, n)
			}
		}
	}
	return item
}

// fromPacking returns the problem of some items where they lie, and its key. Items
// are listed by their shapes alone, so that neither order nor orientation is a hint.
func fromPacking(board cells.Board, packed []cells.Shape, orientations int) (*problem, string) {
	type pair struct{ item, lying cells.Shape }
	var pairs []pair
	for _, lying := range packed {
		pairs = append(pairs, pair{lying.Least(orientations), lying})
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cells.CompareShapes(b.item, a.item) })
	p := &problem{Board: board, orientations: orientations}
	var key []placement
	for i, pair := range pairs {
		at := placement{i, orientationBetween(pair.item, pair.lying), pair.lying.Corner()}
		p.items, key = append(p.items, pair.item), append(key, at)
	}
	return p, write(key)
}
