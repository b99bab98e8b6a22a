package corpus

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
)

// The reasons for which the generator drops candidates of any kind. A kind's Build gives others.
const (
	TooEasy     kind.Rejection = "solved too soon"
	TooHard     kind.Rejection = "too hard for the level"
	Unconfirmed kind.Rejection = "not confirmed on fresh seeds"
	Unsolved    kind.Rejection = "not solved blind"
	Outdone     kind.Rejection = "less promising than a rival"
	Duplicate   kind.Rejection = "congruent to a kept puzzle"
)

var explanations = map[kind.Rejection]kind.Explanation{
	TooEasy: {
		Sentence: "The solver solved it too soon", Value: "It fell in %s steps", Limit: "It had to hold for %s steps",
	},
	TooHard: {
		Sentence: "The solver took too long over it", Value: "It held for %s steps or more",
		Limit: "It had to fall within %s steps",
	},
	Unconfirmed: {
		Sentence: "It seemed to have the level, but fresh runs of the solver did not agree",
		Value:    "They took about %s steps", Limit: "The level's bound is %s steps",
	},
	Unsolved:  {Sentence: "The solver never solved it, which --solvable asks for", Limit: "It had %s steps"},
	Outdone:   {Sentence: "The search found a like design that looked harder, and went on with that"},
	Duplicate: {Sentence: "It was a kept puzzle again, turned or mirrored"},
}

// ExplanationOf returns the kind's, or else the generator's.
func ExplanationOf(k kind.Handle, why kind.Rejection) kind.Explanation {
	unknown := kind.Explanation{Sentence: "It was rejected as: " + string(why)}
	return cmp.Or(k.Describe().Rejections[why], explanations[why], unknown)
}

// Explain puts a rejection in plain words. Low and high span the limits that applied, and
// are zero if those are not known.
func Explain(k kind.Handle, why kind.Rejection, low, high float64) string {
	const digits = 2
	e := ExplanationOf(k, why)
	limit := numberText(high, digits)
	if numberText(low, digits) != limit {
		limit = numberText(low, digits) + " to " + limit
	}
	return e.Sentence + "." + clause(high != 0, e.Limit, limit)
}

// Why puts one reject's cause in plain words, with its value and its bound.
func (e Entry) Why(k kind.Handle) string {
	const mostDigits = 6
	words, value, digits := ExplanationOf(k, e.Reason), *cmp.Or(e.Value, new(0.0)), 2
	for digits < mostDigits && numberText(value, digits) == numberText(e.Limit, digits) {
		digits++
	}
	return words.Sentence + "." + clause(e.Value != nil, words.Value, numberText(value, digits)) +
		clause(e.Limit != 0, words.Limit, numberText(e.Limit, digits))
}

func clause(isKnown bool, format, number string) string {
	if !isKnown || format == "" {
		return ""
	}
	return " " + fmt.Sprintf(format, number) + "."
}

// numberText leaves a whole number as it is.
func numberText(x float64, decimals int) string {
	return strconv.FormatFloat(stats.Round(x, decimals), 'f', -1, 64)
}

// AimOf returns the level that a reject was meant for. Version 1.0.0 did not record it, but the slot tells.
func (c *Corpus) AimOf(e Entry) kind.Level {
	if e.Aim != "" {
		return e.Aim
	}
	if level := c.Manifest.Settings.Level; level != kind.Mixed {
		return level
	}
	levels := kind.MixedLevels()
	return levels[max(e.Slot, 0)%len(levels)]
}
