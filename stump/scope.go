package stump

import (
	"maps"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// ignored is what the user has said is beyond the solver.
type ignored struct {
	verdicts []judge.Verdict
	traits   []kind.Trait
}

// parseIgnored takes verdicts, and words of traits: hole for "a hole", and blocked for "blocked cells".
func parseIgnored(typed []string, maker kind.CaseMaker) (i ignored, err error) {
	verdicts := []judge.Verdict{judge.Partial, judge.Timeout, judge.Crash, judge.Invalid, judge.Memory}
	var traits []kind.Trait
	if corners := maker.CornerCases(); len(corners) > 0 && len(typed) > 0 {
		if tabler, ok := corners[0].(kind.TraitTabler); ok {
			traits = slices.Sorted(maps.Keys(tabler.TraitTable()))
		}
	}
	for words := range strings.SplitSeq(strings.Join(typed, ","), ",") {
		words = strings.ToLower(strings.TrimSpace(words))
		named := slices.DeleteFunc(slices.Clone(traits), func(t kind.Trait) bool { return !isNamed(t, words) })
		switch {
		case words == "":
		case slices.Contains(verdicts, judge.Verdict(strings.TrimSuffix(words, "s"))):
			i.verdicts = append(i.verdicts, judge.Verdict(strings.TrimSuffix(words, "s")))
		case len(named) > 0:
			i.traits = append(i.traits, named...)
		case traits == nil:
			return i, setting.Errorf("{ignore} takes %s, not %q", text.Alternatives(verdicts), words)
		default:
			return i, setting.Errorf("{ignore} does not know %q. It takes %s. It also takes a word of one of these traits: %s",
				words, text.Alternatives(verdicts), text.Alternatives(traits))
		}
	}
	return i, nil
}

// isNamed reports whether a trait has some words, in the singular or the plural.
func isNamed(t kind.Trait, words string) bool {
	singular := func(s string) string { return strings.ReplaceAll(" "+s+" ", "s ", " ") }
	return strings.Contains(singular(string(t)), singular(words))
}

func (i ignored) hasTraitOf(c kind.Case) bool {
	return i.traits != nil && slices.ContainsFunc(c.Traits(), func(t kind.Trait) bool {
		return slices.Contains(i.traits, t)
	})
}

// hasVerdictOf counts a solver that gave up for lack of time as a timeout too.
func (i ignored) hasVerdictOf(t trial) bool {
	return slices.Contains(i.verdicts, t.result.Verdict) || t.fault.isSlow() && slices.Contains(i.verdicts, judge.Timeout)
}
