package origami

import (
	"math/rand/v2"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

const (
	// bytesPerDoubling is how many bytes the search will pay to double the solver's effort.
	bytesPerDoubling = 80
)

// maxKeySize returns the largest key to accept for now.
func (k origami) maxKeySize(b kind.Brief) int {
	if k.folds > 0 {
		return k.maxSize
	}
	if k.spendsAllBytes(b) {
		return k.maxSize
	}
	low := min(max(targetsOf(b).size, k.minSize+k.minSize/4), k.maxSize)
	return low + int(b.Slack*float64(k.maxSize-low))
}

// spendsAllBytes reports whether the user has allowed larger keys than the default, for a level that gains from them.
func (k origami) spendsAllBytes(b kind.Brief) bool {
	return k.maxSize > defaultMaxSize && k.folds == 0 && (b.Level == kind.Hard || b.Level == kind.Brutal) && b.Effort == 0
}

// minKeySize returns the smallest key to accept for now.
func (k origami) minKeySize(b kind.Brief) int {
	const leastShare = 0.85
	if k.spendsAllBytes(b) {
		return max(k.minSize, int(leastShare*(1-b.Slack/3)*float64(k.maxSize)))
	}
	return k.minSize
}

func (k origami) limits(b kind.Brief) styles.Limits {
	return styles.Limits{
		Size: k.maxKeySize(b), NoTurn: k.noTurn, Paper: k.isForPaper, Folds: k.folds, Symmetry: k.paperSymmetry(b),
	}
}

// caresForLooks reports whether a climb should shun plain outlines. An easy puzzle has too few folds for that.
func (k origami) caresForLooks(b kind.Brief) bool {
	isSymmetric := k.paperSymmetry(b) != styles.NoSymmetry
	return b.IsRising || isSymmetric && b.Level != kind.Easy && b.Level != kind.AnyLevel && !k.isTutorial()
}

// climb is long where an attack is dear, and where
// --max-size allows less than the level asks for, so that few candidates will do.
func (k origami) climb(b kind.Brief) int {
	switch {
	case b.IsRising && b.Level == kind.Medium:
		return 100
	case b.IsRising:
		return 200
	case b.Level == kind.Medium && (b.Effort > 0 || k.caresForLooks(b)):
		return 100
	case b.Level != kind.Hard && b.Level != kind.Brutal:
		return 0
	case k.spendsAllBytes(b) && b.Level == kind.Brutal: // a large key is dear to build
		return 2400
	case k.spendsAllBytes(b):
		return 900
	case b.Level == kind.Brutal || k.maxSize < targetsOf(b).size:
		return 6000
	}
	return 700
}

// Propose implements kind.Designer.
func (k origami) Propose(b kind.Brief, rng *rand.Rand) kind.Recipe {
	b = adapter.Brief(b, styles.Names()...)
	return styles.Propose(b.Style, b.Niche, k.limits(b), rng).Text()
}

// Mutate implements kind.Designer.
func (k origami) Mutate(b kind.Brief, recipe kind.Recipe, rng *rand.Rand) kind.Recipe {
	r, err := styles.Parse(recipe)
	if err != nil {
		return recipe
	}
	mutated := styles.Mutate(r, k.limits(b), rng).Text()
	if _, err := styles.Parse(mutated); err != nil { // a number has left its range
		return recipe
	}
	return mutated
}

// Build implements kind.Designer. The cheapest tests come first.
func (k origami) Build(b kind.Brief, recipe kind.Recipe) (kind.Puzzle, kind.Rejection) {
	r, err := styles.Parse(recipe)
	if err != nil {
		return kind.Puzzle{}, adapter.NoRecipe
	}
	key, r, ok := styles.Build(r)
	if !ok {
		return kind.Puzzle{}, noFolds
	}
	if k.folds > 0 && r.Folds() != k.folds {
		return kind.Puzzle{Value: float64(r.Folds()), Limit: float64(k.folds)}, wrongCount
	}
	size := key.Size()
	if size > fold.SizeLimit || size > k.maxKeySize(b) && !b.Samples {
		return kind.Puzzle{Limit: float64(k.maxKeySize(b))}, tooLarge
	}
	p := problem{key.Outline(), k.model}
	puzzle := kind.Puzzle{Problem: p, Key: key, Recipe: r.Text(), Cost: float64(size) / bytesPerDoubling}
	rejected := func(why kind.Rejection, value, limit float64) (kind.Puzzle, kind.Rejection) {
		puzzle.Value, puzzle.Limit = value, limit
		return puzzle, why
	}
	switch {
	case size > k.maxKeySize(b):
		return rejected(tooLarge, float64(size), float64(k.maxKeySize(b)))
	case size < k.minKeySize(b):
		return rejected(tooSmall, float64(size), float64(k.minKeySize(b)))
	case p.Convex() && !k.allowsConvex:
		return puzzle, convex
	}
	if why, share, least := illegibility(p.Silhouette); why != "" {
		return rejected(why, 100*share, 100*least)
	}
	if wanted := k.symmetryFor(b); wanted != "" && p.Symmetry() != wanted {
		return puzzle, wrongSymmetry
	}
	score := p.Score(size)
	least, most := k.hardnessRange(b)
	deficit := score.Features["hull_deficit"]
	keepsToNiche := b.Slack < 0.5 && b.Level != kind.Easy && !k.isTutorial() && !k.caresForLooks(b)
	switch nearest := nearestInNiche(b.Niche, deficit); {
	case score.Hardness < least:
		return rejected(lowScore, score.Hardness, least)
	case score.Hardness > most:
		return rejected(highScore, score.Hardness, most)
	case keepsToNiche && deficit < nearest:
		return rejected(tooCompact, 100*deficit, 100*nearest)
	case keepsToNiche && deficit > nearest:
		return rejected(tooSprawling, 100*deficit, 100*nearest)
	}
	puzzle.LogEffort = guessLogEffort(key, p.Problem, score.Features, b.Level, r.Style == styles.Classic)
	if b.IsRising && r.Symmetry == styles.NoSymmetry {
		puzzle.LogEffort += wholeSolverFactor
	}
	if k.spendsAllBytes(b) {
		puzzle.LogEffort -= largeKeyDiscount
	}
	if k.caresForLooks(b) {
		const holeEvery = 4
		puzzle.Plainness = p.plainness(score.Features, r.Symmetry != styles.NoSymmetry && b.Niche%holeEvery == 1)
	}
	if k.isForPaper {
		return puzzle, paperFault(key, r)
	}
	return puzzle, ""
}

// nearestInNiche spreads slots over compact and sprawling shapes, by the share of the hull that is
// empty. A slot's lattice goes round in five, so fifteen slots of a style pass before a niche comes again.
func nearestInNiche(niche int, deficit float64) float64 {
	band := [][2]float64{{0.1, 0.24}, {0, 0.15}, {0.18, 1}}[max(niche, 0)%3]
	return min(max(deficit, band[0]), band[1])
}
