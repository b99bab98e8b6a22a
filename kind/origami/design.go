package origami

import (
	"math/rand/v2"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

const (
	noFolds    kind.Rejection = "makes no fold"
	tooLarge   kind.Rejection = "key too large"
	tooSmall   kind.Rejection = "key too small"
	convex     kind.Rejection = "convex"
	wrongCount kind.Rejection = "another number of folds"
	tooFine    kind.Rejection = "detail too fine to see"
	offNiche   kind.Rejection = "outside its slot's niche"
	lowScore   kind.Rejection = "scored too easy"
	highScore  kind.Rejection = "scored too hard"
)

func explanations() map[kind.Rejection]kind.Explanation {
	return map[kind.Rejection]kind.Explanation{
		noFolds: {Sentence: "None of its moves folded the paper"},
		tooLarge: {
			Sentence: "Its key was larger than the search allowed",
			Limit:    "The limit was %s bytes, which rises to --max-size only if smaller keys will not do",
		},
		tooSmall:   {Sentence: "Its key was smaller than --min-size", Limit: "The limit was %s bytes"},
		wrongCount: {Sentence: "It had another number of folds than --folds asks for"},
		convex:     {Sentence: "Its outline was convex, which any solver can wrap"},
		tooFine:    {Sentence: "It had a detail too fine to see, or no dent that is plain to see"},
		offNiche: {
			Sentence: "It was more compact or more sprawling than its slot asks for, to keep the corpus varied",
			Limit:    "The bound was %s%% of its hull left empty",
		},
		tooNarrow:  {Sentence: "It had a facet under 5 mm wide on an 18 cm sheet, which --paper does not allow"},
		notByHand:  {Sentence: "It folded a flap with paper on both sides, which --paper does not allow"},
		unfoldable: {Sentence: "No order of its layers was found that real paper can take"},
		lowScore:   {Sentence: "It was forecast to be too easy for entrants", Limit: "The least hardness was %s"},
		highScore:  {Sentence: "It was forecast to be too hard for entrants", Limit: "The greatest hardness was %s"},
	}
}

const (
	// bytesPerDoubling is how many bytes the search will pay to double the solver's effort.
	bytesPerDoubling = 80
)

// maxKeySize returns the largest key to accept for now.
func (k origami) maxKeySize(b kind.Brief) int {
	if k.folds > 0 {
		return k.maxSize
	}
	low := min(max(targetsOf(b).size, k.minSize+k.minSize/4), k.maxSize)
	return low + int(b.Slack*float64(k.maxSize-low))
}

func (k origami) limits(b kind.Brief) styles.Limits {
	return styles.Limits{Size: k.maxKeySize(b), NoTurn: k.noTurn, Paper: k.isForPaper, Folds: k.folds}
}

// climb is long where an attack is dear, and where
// --max-size allows less than the level asks for, so that few candidates will do.
func (k origami) climb(b kind.Brief) int {
	switch {
	case b.Effort > 0 && b.Level == kind.Medium:
		return 100
	case b.Level != kind.Hard && b.Level != kind.Brutal:
		return 0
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
	return styles.Mutate(r, k.limits(b), rng).Text()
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
		return kind.Puzzle{}, wrongCount
	}
	size := key.Size()
	if size > fold.SizeLimit || size > k.maxKeySize(b) && !b.Samples {
		return kind.Puzzle{Limit: float64(k.maxKeySize(b))}, tooLarge
	}
	p := problem{key.Outline(), k.model}
	puzzle := kind.Puzzle{Problem: p, Key: key, Recipe: r.Text(), Cost: float64(size) / bytesPerDoubling}
	switch {
	case size > k.maxKeySize(b):
		puzzle.Limit = float64(k.maxKeySize(b))
		return puzzle, tooLarge
	case size < k.minSize:
		puzzle.Limit = float64(k.minSize)
		return puzzle, tooSmall
	case p.Convex() && !k.allowsConvex:
		return puzzle, convex
	case !legible(p.Silhouette):
		return puzzle, tooFine
	}
	score := p.Score(size)
	least, most := k.hardnessRange(b)
	deficit := score.Features["hull_deficit"]
	switch nearest := nearestInNiche(b.Niche, deficit); {
	case score.Hardness < least:
		puzzle.Limit = least
		return puzzle, lowScore
	case score.Hardness > most:
		puzzle.Limit = most
		return puzzle, highScore
	case b.Slack < 0.5 && b.Level != kind.Easy && !k.isTutorial() && nearest != deficit:
		puzzle.Limit = 100 * nearest
		return puzzle, offNiche
	}
	puzzle.LogEffort = guessLogEffort(key, p.Problem, score.Features, b.Level)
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
