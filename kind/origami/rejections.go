package origami

import "github.com/stumper/stumper/kind"

const (
	noFolds       kind.Rejection = "makes no fold"
	tooLarge      kind.Rejection = "key too large"
	tooSmall      kind.Rejection = "key too small"
	convex        kind.Rejection = "convex"
	wrongCount    kind.Rejection = "another number of folds"
	wrongSymmetry kind.Rejection = "another symmetry"
	tooFine       kind.Rejection = "a gap or tip too fine to see"
	tooShallow    kind.Rejection = "no dent that is plain to see"
	tooCompact    kind.Rejection = "too compact for its slot"
	tooSprawling  kind.Rejection = "too sprawling for its slot"
	lowScore      kind.Rejection = "scored too easy"
	highScore     kind.Rejection = "scored too hard"
)

func explanations() map[kind.Rejection]kind.Explanation {
	const bytes, hardness, empty = "It had %s bytes", "Its hardness was %s", "It left %s%% of its hull empty"
	const varied = " than its slot asks for, to keep the corpus varied"
	return map[kind.Rejection]kind.Explanation{
		noFolds: {Sentence: "None of its moves folded the paper"},
		tooLarge: {
			Sentence: "Its key was larger than the search allowed", Value: bytes,
			Limit: "The limit was %s bytes, which rises to --max-size only if smaller keys will not do",
		},
		tooSmall: {Sentence: "Its key was smaller than the search allowed", Value: bytes, Limit: "The limit was %s bytes"},
		wrongCount: {
			Sentence: "It had another number of folds than --folds asks for", Value: "It had %s", Limit: "It needed %s",
		},
		wrongSymmetry: {Sentence: "Its picture had another symmetry than its slot asks for"},
		convex:        {Sentence: "Its outline was convex, which any solver can wrap"},
		tooFine: {
			Sentence: "It had a detail too fine to see",
			Value:    "Its narrowest gap was %s%% of the picture's width", Limit: "A gap needs %s%% of the width",
		},
		tooShallow: {
			Sentence: "It had no dent that is plain to see",
			Value:    "The deepest was %s%% of the picture's width", Limit: "A dent needs %s%% of the width",
		},
		tooCompact: {
			Sentence: "It was more compact" + varied, Value: empty, Limit: "At least %s%% of the hull had to be empty",
		},
		tooSprawling: {
			Sentence: "It was more sprawling" + varied, Value: empty, Limit: "At most %s%% of the hull could be empty",
		},
		tooNarrow:  {Sentence: "It had a facet under 5 mm wide on an 18 cm sheet, which --paper does not allow"},
		notByHand:  {Sentence: "It folded a flap with paper on both sides, which --paper does not allow"},
		unfoldable: {Sentence: "No order of its layers was found that real paper can take"},
		lowScore: {
			Sentence: "It was forecast to be too easy for entrants", Value: hardness, Limit: "The least hardness was %s",
		},
		highScore: {
			Sentence: "It was forecast to be too hard for entrants", Value: hardness, Limit: "The greatest hardness was %s",
		},
		// Corpora from before 1.2.0 have these, with no value.
		"detail too fine to see": {Sentence: "A preview would not have shown its outline plainly"},
		"outside its slot's niche": {
			Sentence: "It left another share of its hull empty" + varied, Limit: "The nearest bound was %s%%",
		},
	}
}
