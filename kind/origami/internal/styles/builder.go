package styles

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
)

// recipeBuilder carries out a recipe, and records the moves that made sense.
type recipeBuilder struct {
	design
	Recipe
}

// recent holds the designs of the recipes that were carried out last, and of their openings.
// A mutation shares most of its moves with one of them. Only speed depends on it.
var recent = sync.OnceValue(func() *lru.Cache[kind.Recipe, recipeBuilder] {
	// A design takes about 10 kB, and a search comes back to a few hundred.
	const designsPerCore = 500
	cache, _ := lru.New[kind.Recipe, recipeBuilder](designsPerCore * runtime.GOMAXPROCS(0))
	return cache
})

// newRecipeBuilder carries out a recipe, from the longest opening of it that is still at hand.
func newRecipeBuilder(r Recipe) *recipeBuilder {
	openings, moves := r.prefixes(), r.Moves
	for made := len(moves); made > 0; made-- {
		if known, ok := recent().Get(openings[made]); ok {
			w := known.fork()
			w.applyMoves(moves[made:]...)
			return &w
		}
	}
	w := &recipeBuilder{named(r.Style).start(r.Lattice), r.with(nil)}
	w.applyMoves(moves...)
	return w
}

func (w *recipeBuilder) fork() recipeBuilder {
	r := w.Recipe
	r.Moves = slices.Clip(r.Moves)
	return recipeBuilder{w.design.fork(), r}
}

// applyMoves makes those of the moves that make sense.
func (w *recipeBuilder) applyMoves(moves ...Move) {
	for _, m := range moves {
		if len(w.Moves)*w.Symmetry.order() >= maxMoves || w.size() > 2*fold.SizeLimit {
			return
		}
		if next, ok := applySymmetrically(w.design, w.Symmetry, m, w.Lattice); ok {
			w.design, w.Moves = next, append(w.Moves, m)
			recent().Add(w.Text(), w.fork())
		}
	}
}

// addRandomMove adds a random move, and reports whether it found one.
func (w *recipeBuilder) addRandomMove(limits Limits, rng *rand.Rand) bool {
	maxSuggestions := 40
	if w.Symmetry != NoSymmetry { // most moves get in the way of their images
		maxSuggestions *= 2
	}
	before := len(w.Moves)
	for try := 0; try < maxSuggestions && len(w.Moves) == before; try++ {
		if !limits.Paper {
			w.applyMoves(w.suggestWithin(limits, rng))
			continue
		}
		trial := w.fork()
		trial.applyMoves(w.suggestWithin(limits, rng))
		if len(trial.Moves) > before && trial.suitsPaper() {
			*w = trial
		}
	}
	return len(w.Moves) > before
}

// suggestWithin lets one or two folds run any way, as the simple ways give few shapes.
func (w *recipeBuilder) suggestWithin(limits Limits, rng *rand.Rand) Move {
	const few = 2
	if f, isFolded := w.design.(*folding); isFolded && 0 < limits.Folds && limits.Folds <= few {
		return f.suggestAlong(nil, rng)
	}
	return w.suggest(rng)
}

func (w *recipeBuilder) folds() int {
	if f, isFolded := w.design.(*folding); isFolded {
		return len(f.history.Folds)
	}
	return 0
}

func (w *recipeBuilder) suitsPaper() bool {
	if f, isFolded := w.design.(*folding); isFolded {
		return !HasNarrowFacet(f.pieces) && f.history.IsByHand()
	}
	key, ok := w.key()
	return !ok || !HasNarrowFacet(key)
}

// complete adds moves until the key is about as large as the limits allow.
func (w *recipeBuilder) complete(limits Limits, rng *rand.Rand) Recipe {
	const maxOverruns = 3
	for overruns := 0; overruns < maxOverruns && (limits.Folds == 0 || w.folds() < limits.Folds); {
		before := w.fork()
		if !w.addRandomMove(limits, rng) {
			break
		}
		if w.size() > limits.Size {
			*w = before
			overruns++
		}
	}
	return w.Recipe
}
