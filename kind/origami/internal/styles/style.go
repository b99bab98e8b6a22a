// Package styles holds the ways of designing an origami. A style turns a recipe
// into folded paper, and suggests moves; proposing and mutating are the same for all.
package styles

import (
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/kind"
)

// style is a way of designing.
type style interface {
	name() kind.Style
	// lattices lists those that suit the style, one for each niche in turn.
	// On a coarse one the solver has few faces, and nothing small holds it for long.
	lattices() []int64
	start(lattice int64) design
}

// design is a recipe being carried out.
type design interface {
	// apply makes a move, or returns false and changes nothing if it makes no sense now.
	apply(Move) bool
	// suggest draws a move that may make sense now.
	suggest(*rand.Rand) Move
	// fork returns a copy that goes on without changing this design.
	fork() design
	// isSymmetric reports whether the design so far has a symmetry of the square.
	isSymmetric(geom.Isometry) bool
	// size estimates that of the key so far, cheaply.
	size() int
	// key returns the normalized folding, and false if there is none.
	key() (fold.Solution, bool)
}

func all() []style { return []style{classic{}, grid{}, fan{}, hub{}} }

// Names lists the styles, the default first.
func Names() []kind.Style {
	var names []kind.Style
	for _, s := range all() {
		names = append(names, s.name())
	}
	return names
}

func named(name kind.Style) style { return all()[slices.Index(Names(), name)] }

// Limits bound a design.
type Limits struct {
	// Size is the size of key to stop at.
	Size int
	// NoTurn keeps the classic style from turning and shifting the square.
	NoTurn bool
	// Paper adds only moves that leave no narrow facet and, in the classic style, that a hand can make.
	Paper bool
	// Folds, if set, is the number of folds to stop at.
	Folds int
	// Symmetry is that of a new design. A mutation keeps its recipe's own.
	Symmetry Symmetry
}

// Build returns the key of a recipe, and the recipe less any moves that did nothing.
func Build(r Recipe) (fold.Solution, Recipe, bool) {
	w := newRecipeBuilder(r)
	key, ok := w.key()
	return key, w.Recipe, ok
}

// Propose draws a recipe whose key is about as large as the limits allow.
func Propose(name kind.Style, niche int, limits Limits, rng *rand.Rand) Recipe {
	lattices := named(name).lattices()
	w := newRecipeBuilder(Recipe{Style: name, Lattice: lattices[niche%len(lattices)], Symmetry: limits.Symmetry})
	if name == (classic{}).name() && !limits.NoTurn {
		w.applyMoves(randomTurn(rng))
	}
	return w.complete(limits, rng)
}

// Mutate adds, drops, replaces or reorders a move, changes one of its numbers, or
// draws the last few afresh.
// Late moves are picked more often, as a change to them disturbs less.
func Mutate(r Recipe, limits Limits, rng *rand.Rand) Recipe {
	first := 0
	if len(r.Moves) > 0 && r.Moves[0].Op == turnOp {
		first = 1
		if rng.IntN(16) == 0 { // some turns are shorter to write
			r.Moves = append([]Move{randomTurn(rng)}, r.Moves[1:]...)
			return r
		}
	}
	moves, choice := slices.Clone(r.Moves), rng.IntN(16)
	if len(moves) == first {
		choice = 0
	}
	pick := func() int { return first + max(rng.IntN(len(moves)-first), rng.IntN(len(moves)-first)) }
	insert := func(at int, rest []Move) []Move {
		w := newRecipeBuilder(r.with(moves[:at]))
		w.addRandomMove(limits, rng)
		return append(w.Moves, rest...)
	}
	switch choice {
	case 0, 1:
		moves = insert(len(moves), nil)
	case 2:
		i := pick()
		moves = insert(i, moves[i:])
	case 3:
		i := pick()
		moves = slices.Delete(moves, i, i+1)
	case 4, 5, 6:
		i := pick()
		moves = insert(i, moves[i+1:])
	case 7:
		i, j := pick(), pick()
		moves[i], moves[j] = moves[j], moves[i]
	case 8, 9:
		m := &moves[pick()]
		m.Args = slices.Clone(m.Args)
		m.Args[rng.IntN(len(m.Args))] += int64(2*rng.IntN(2) - 1)
	default:
		keep := max(len(moves)-1-min(rng.IntN(5), rng.IntN(5)), first)
		return newRecipeBuilder(r.with(moves[:keep])).complete(limits, rng)
	}
	r.Moves = moves
	return r
}

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }
