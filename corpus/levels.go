package corpus

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

// GradedBy returns the version of Stumper whose solver gave a puzzle its level.
func (c *Corpus) GradedBy(e Entry) string {
	return cmp.Or(e.GradedBy, c.Manifest.Version)
}

// LevelWarning says which levels come from a solver older than this version's. It is
// empty if none does.
func (c *Corpus) LevelWarning(k kind.Handle) string {
	since := k.Describe().SolverSince
	var graders []string
	outdated := 0
	for _, e := range c.Entries {
		grader := c.GradedBy(e)
		if !version.Before(grader, since) {
			continue
		}
		outdated++
		if !slices.Contains(graders, grader) {
			graders = append(graders, grader)
		}
	}
	if outdated == 0 {
		return ""
	}
	which := "These levels come"
	if outdated < len(c.Entries) {
		which = fmt.Sprintf("The levels of %d of these %d puzzles come", outdated, len(c.Entries))
	}
	return fmt.Sprintf("%s from the older solver of Stumper %s, and may be too high.",
		which, text.Printable(text.Alternatives(graders)))
}

// CompareHardness orders puzzles from the easiest: by their level, which was measured, and then by
// their expected points or, without those, their score, and then by their effort.
func CompareHardness(a, b Entry) int {
	level := func(e Entry) int { return slices.Index(kind.Levels(), e.Level) }
	worth := func(e Entry) float64 { return *cmp.Or(e.ExpectedPoints, &e.Hardness) }
	return cmp.Or(cmp.Compare(level(a), level(b)), cmp.Compare(worth(a), worth(b)),
		cmp.Compare(a.Solver.Steps, b.Solver.Steps))
}
