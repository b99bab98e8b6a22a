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
	TooEasy:     {Sentence: "The solver solved it too soon", Limit: "It had to hold for %s steps"},
	TooHard:     {Sentence: "The solver took too long over it", Limit: "It had to fall within %s steps"},
	Unconfirmed: {Sentence: "It seemed to have the level, but fresh runs of the solver did not agree"},
	Unsolved:    {Sentence: "The solver never solved it, which --solvable asks for", Limit: "It had %s steps"},
	Outdone:     {Sentence: "The search found a like design that looked harder, and went on with that"},
	Duplicate:   {Sentence: "It was a kept puzzle again, turned or mirrored"},
}

// Explain puts a rejection in plain words. Low and high span the limits that applied, and
// are zero if those are not known.
func Explain(k kind.Handle, why kind.Rejection, low, high float64) string {
	e := cmp.Or(k.Describe().Rejections[why], explanations[why], kind.Explanation{Sentence: string(why)})
	if e.Limit == "" || high == 0 {
		return e.Sentence + "."
	}
	limit := limitText(high)
	if limitText(low) != limit {
		limit = limitText(low) + " to " + limit
	}
	return e.Sentence + ". " + fmt.Sprintf(e.Limit, limit) + "."
}

func limitText(limit float64) string {
	const digits = 2 // whole numbers keep all of theirs
	return strconv.FormatFloat(stats.Round(limit, digits), 'f', -1, 64)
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
