package kind

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode/utf8"
)

// Designer is the part of a kind that makes puzzles. Nothing in it may read the clock or
// depend on the order of a map, as a seed must give the same corpus every time.
type Designer interface {
	// Propose draws a recipe for the brief, and Mutate one that is like another. Their
	// source of randomness is never nil.
	Propose(Brief, *rand.Rand) Recipe
	Mutate(Brief, Recipe, *rand.Rand) Recipe
	// Build makes the puzzle of a recipe, and gives the reason if it does not suit
	// the brief. The puzzle depends on the recipe alone. Its Problem is nil if the
	// recipe makes none, and may be if it is rejected.
	Build(Brief, Recipe) (Puzzle, Rejection)
	// LadderFor returns the Ladder of the problems that the brief will get.
	LadderFor(Brief) Ladder
	Scorer
}

// Scorer is the part of a Designer that looks at finished problems.
type Scorer interface {
	// Score is a cheap estimate of a problem's hardness. The size of the key is zero if
	// it is not known.
	Score(p Problem, keySize int) Score
	// Fingerprint is the same for problems that are congruent. A corpus keeps one of them.
	Fingerprint(Problem) string
}

// Recipe is a short text that a kind builds into a puzzle.
type Recipe string

// Brief is what a slot of a corpus asks for.
type Brief struct {
	// Niche tells slots of one style and level apart: it counts them from 0.
	Niche int
	// Setting is an index of the kind's Settings, if it has any.
	Setting int
	Style   Style
	Level   Level
	// Effort, if set, is what the puzzle should cost the solver. Level is then the nearest to that.
	Effort Steps
	// IsRising says that the slot is one of the level Rising, whose puzzles are made to be looked at.
	IsRising bool
	// Slack grows from 0 to 1 as the search goes on without success. A kind asks
	// for less than the settings allow while it is small.
	Slack float64
	// Samples says that rejected puzzles are wanted too.
	Samples bool
}

// Puzzle is a problem with its planted key.
type Puzzle struct {
	Problem Problem
	// Key writes an exact answer. Of thousands of candidates, only those that are kept are asked.
	Key fmt.Stringer
	// Recipe is the one built, less any moves that did nothing.
	Recipe Recipe
	// Cost is what the search charges for the puzzle's size, in doublings of effort.
	Cost float64
	// LogEffort is a guess at the natural logarithm of the solver's steps, if the kind has a Climb.
	LogEffort float64
	// Plainness is what a Climb charges for a dull picture, in units of LogEffort. It is zero for a good enough one.
	Plainness float64
	// Value is what was measured of a rejected puzzle, and Limit the bound that this broke, if its Explanation has them.
	Value, Limit float64
	// Axes are settings that a benchmark's report plots its results against.
	Axes Numbers
}

// Text is a key that is written already.
type Text string

func (t Text) String() string { return string(t) }

// KeySize counts the characters of a key that are not white space.
func KeySize(key string) int {
	size := 0
	for word := range strings.FieldsSeq(key) {
		size += utf8.RuneCountInString(word)
	}
	return size
}
