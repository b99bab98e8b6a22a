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
	TooEasy                    = kind.TooEasy
	TooHard                    = kind.TooHard
	Unconfirmed kind.Rejection = "not confirmed on fresh seeds"
	Unsolved    kind.Rejection = "not solved blind"
	Outdone     kind.Rejection = "less promising than a rival"
	Duplicate   kind.Rejection = "congruent to a kept puzzle"
)

// explanations have values and limits in steps.
var explanations = map[kind.Rejection]kind.Explanation{
	TooEasy: {Sentence: "The solver solved it too soon", Value: "It took %s", Limit: "It had to take %s or more"},
	TooHard: {
		Sentence: "The solver took too long over it", Value: "It took %s or more", Limit: "It had to be solved within %s",
	},
	Unconfirmed: {
		Sentence: "It seemed to have the level, but fresh runs of the solver did not agree",
		Value:    "They took about %s", Limit: "The level's bound is %s",
	},
	Unsolved:  {Sentence: "The solver never solved it, which --solvable asks for", Limit: "It had %s"},
	Outdone:   {Sentence: "A similar design looked better, so the search went on with that design"},
	Duplicate: {Sentence: "It was a kept puzzle again, perhaps turned or mirrored"},

	kind.NotAllowed: {Sentence: "It was changed at random, and the validator refused the result"},
	kind.NoKey:      {Sentence: "The reference solver found no accepted answer in time, so it had no key"},
}

// figureText writes the value or the limit of a rejection.
func figureText(why kind.Rejection, x float64, decimals int) string {
	if _, isSteps := explanations[why]; isSteps {
		return StepsText(int64(x))
	}
	return strconv.FormatFloat(stats.Round(x, decimals), 'f', -1, 64)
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
	limit := figureText(why, high, digits)
	if figureText(why, low, digits) != limit {
		limit = figureText(why, low, digits) + " to " + limit
	}
	return e.Sentence + "." + clause(high != 0, e.Limit, limit)
}

// Why puts one reject's cause in plain words, with its value and its bound.
func (e Entry) Why(k kind.Handle) string {
	const mostDigits = 6
	words, value, digits := ExplanationOf(k, e.Reason), *cmp.Or(e.Value, new(0.0)), 2
	for digits < mostDigits && figureText(e.Reason, value, digits) == figureText(e.Reason, e.Limit, digits) {
		digits++
	}
	return words.Sentence + "." + clause(e.Value != nil, words.Value, figureText(e.Reason, value, digits)) +
		clause(e.Limit != 0, words.Limit, figureText(e.Reason, e.Limit, digits))
}

func clause(isKnown bool, format, number string) string {
	if !isKnown || format == "" {
		return ""
	}
	return " " + fmt.Sprintf(format, number) + "."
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
