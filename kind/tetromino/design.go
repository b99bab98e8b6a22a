package tetromino

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

const (
	// stock caps each shape near its use in the key, banned only forbids some, and free has no caps.
	stock  kind.Style = "stock"
	banned kind.Style = "banned"
	free   kind.Style = "free"

	tooSparse   kind.Rejection = "density out of reach"
	greedyTiles kind.Rejection = "tiled by the greedy pass"
)

// With one shape there is little choice, and with thrice the stock the caps never bind.
const fewestShapes, mostSpare = 2, 200

// recipe drops random pieces on a board. The fewer shapes it uses, and the less
// spare stock it hands out, the fewer tilings the region has.
type recipe struct {
	style   kind.Style
	board   cells.Board
	density float64
	shapes  int
	// spare is the stock beyond the key's, in percent.
	spare int
	seed  adapter.Seed
}

func (r recipe) text() kind.Recipe {
	r.shapes = min(max(r.shapes, fewestShapes), shapeCount)
	r.spare = min(max(r.spare, 0), mostSpare)
	switch r.style {
	case free:
		r.shapes, r.spare = shapeCount, 0
	case banned:
		r.shapes, r.spare = min(r.shapes, shapeCount-1), 0
	}
	return kind.Recipe(fmt.Sprintf("%s %s %g %d %d %s", r.style, r.board, r.density, r.shapes, r.spare, r.seed))
}

func parse(text kind.Recipe) (r recipe, err error) {
	var seed string
	_, err = fmt.Sscanf(string(text), "%s %dx%d %g %d %d %s", &r.style, &r.board.Width, &r.board.Height, &r.density,
		&r.shapes, &r.spare, &seed)
	if err == nil {
		r.seed, err = adapter.ParseSeed(seed)
	}
	isSide := func(n int) bool { return leastSide <= n && n <= maxSide }
	isInRange := isSide(r.board.Width) && isSide(r.board.Height) && 0 < r.density && r.density <= 1
	if err == nil && (!isInRange || r.text() != text) {
		err = errors.New("a number is out of range")
	}
	return r, err
}

// setting numbers every pair of a board and a density. Each density starts at the next
// board, so that no board always meets the same level.
func (k tiling) setting(b kind.Brief) (cells.Board, float64) {
	n := max(b.Setting, 0)
	density := n / len(k.boards) % len(k.densities)
	return k.boards[(n+density)%len(k.boards)], k.densities[density]
}

func (k tiling) settings() (settings []string) {
	for n := range len(k.boards) * len(k.densities) {
		board, density := k.setting(kind.Brief{Setting: n})
		settings = append(settings, fmt.Sprintf("--board %s --density %g", board, density))
	}
	return settings
}

// Propose implements kind.Designer.
func (k tiling) Propose(b kind.Brief, rng *rand.Rand) kind.Recipe {
	b = adapter.Brief(b, stock, banned, free)
	r := recipe{style: b.Style, shapes: 7 + rng.IntN(6), seed: adapter.NewSeed(rng)}
	r.board, r.density = k.setting(b)
	switch b.Level {
	case kind.Easy:
		r.shapes, r.spare = shapeCount, 20+rng.IntN(80)
	case kind.Medium:
		r.shapes, r.spare = 11+rng.IntN(8), 5*rng.IntN(2)
	default:
	}
	return r.text()
}

// Mutate implements kind.Designer.
func (tiling) Mutate(_ kind.Brief, text kind.Recipe, rng *rand.Rand) kind.Recipe {
	r, err := parse(text)
	if err != nil {
		return text
	}
	r.shapes += rng.IntN(3) - 1
	r.spare += 5 * (rng.IntN(3) - 1)
	r.seed = adapter.NewSeed(rng)
	return r.text()
}

// Build implements kind.Designer.
func (tiling) Build(b kind.Brief, text kind.Recipe) (kind.Puzzle, kind.Rejection) {
	r, err := parse(text)
	if err != nil {
		return kind.Puzzle{}, adapter.NoRecipe
	}
	t := r.plant()
	if t.placed == 0 || float64(4*t.placed+8) < (r.density-0.01)*float64(r.board.Area()) {
		return kind.Puzzle{}, tooSparse
	}
	p := newProblem()
	p.Board = r.board
	p.region = make([]bool, r.board.Area())
	p.size = 4 * t.placed
	p.caps = t.caps
	for i := range p.region {
		p.region[i] = t.states[t.index(p.Cell(i))].owner != 0
	}
	for shape := 1; shape <= shapeCount && r.style == stock; shape++ {
		p.caps[shape] = (t.used[shape]*(100+r.spare) + 99) / 100
	}
	puzzle := kind.Puzzle{
		Problem: p, Key: kind.Text(write(t.pieces())), Recipe: text,
		Axes: kind.Numbers{"cells": float64(r.board.Area()), "density": r.density},
	}
	if b.Level != kind.Easy && b.Level != kind.AnyLevel && 4*len(p.greedy()) == p.size {
		return puzzle, greedyTiles
	}
	return puzzle, ""
}

// plant drops pieces at random. That jams at a density of about 0.85, so for more
// it tiles the whole board and takes pieces away.
func (r recipe) plant() *tiler {
	rng := r.seed.Source()
	whole := newProblem()
	whole.Board = r.board
	whole.size = r.board.Area()
	whole.region = slices.Repeat([]bool{true}, r.board.Area())
	allowed := rng.Perm(shapeCount)
	for _, shape := range allowed[r.shapes:] {
		whole.caps[shape+1] = 0
	}
	t := newTiler(whole, budget.New(context.Background(), budget.Steps(2000+10*whole.size)), rng)
	want := int(r.density*float64(whole.size)/4 + 0.5)
	order := rng.Perm(whole.size)
	for range 2 * r.shapes {
		for _, i := range order {
			at, shape := t.index(whole.Cell(i)), 1+allowed[rng.IntN(r.shapes)]
			if t.placed >= want {
				return t
			}
			if t.states[at].owner == 0 && t.fits(at, shape) && t.gain(pieceIDOf(at, shape), 4) {
				t.put(pieceIDOf(at, shape))
			}
		}
	}
	t.solve()
	tags := t.pieceIDs()
	for _, i := range rng.Perm(len(tags))[min(want, len(tags)):] {
		t.lift(tags[i])
	}
	return t
}
