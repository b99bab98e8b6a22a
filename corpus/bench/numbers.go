package bench

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/stumper/stumper/internal/files"
)

// The numbers of a published round follow the corpus or, in a blind round, the ids. Only
// the answers themselves can tell which.

func numberOf(i int) string { return strconv.Itoa(i + 1) }

// matchScore is how well some files answer the problems that they were matched with.
type matchScore struct {
	exact int
	worth float64
}

func (f matchScore) plus(g matchScore) matchScore {
	return matchScore{f.exact + g.exact, f.worth + g.worth}
}

// compare returns 0 unless one is clearly the better.
func (f matchScore) compare(g matchScore) int {
	// An answer may be valid and fairly good for the wrong problem too.
	const leastGap, leastRatio = 0.5, 1.15
	low, high := min(f.worth, g.worth), max(f.worth, g.worth)
	if f.exact != g.exact || high-low < leastGap || high < leastRatio*low {
		return cmp.Compare(f.exact, g.exact)
	}
	return cmp.Compare(f.worth, g.worth)
}

// numbering is one way to match an entrant's numbers.
type numbering struct {
	matched map[string]string
	fit     matchScore
}

// matchNumbers takes files that are named by the numbers of a published round. Where an
// entrant's own answers do not tell which round that was, those of the whole class may.
func matchNumbers(ctx context.Context, class []*handIns, problems []problem) {
	sorted := slices.SortedFunc(slices.Values(problems), func(a, b problem) int { return cmp.Compare(a.Name, b.Name) })
	open, blind := make([]numbering, len(class)), make([]numbering, len(class))
	var allOpen, allBlind matchScore
	for i, h := range class {
		open[i].matched = h.match(problems, numberOf)
		blind[i].matched = h.match(sorted, numberOf)
		open[i].fit = h.scoreOf(ctx, problems, open[i].matched)
		blind[i].fit = h.scoreOf(ctx, problems, blind[i].matched)
		allOpen, allBlind = allOpen.plus(open[i].fit), allBlind.plus(blind[i].fit)
	}
	for i, h := range class {
		var numbered map[string]string
		ownExact := cmp.Compare(open[i].fit.exact, blind[i].fit.exact)
		better := cmp.Or(ownExact, allOpen.compare(allBlind), open[i].fit.compare(blind[i].fit))
		// In doubt, feedback tells no more than a blind round did.
		if h.naming = byBlindNumber; better > 0 {
			h.naming = byOpenNumber
		}
		switch {
		case len(open[i].matched) == 0:
			if len(h.matched) > 0 {
				h.naming = byID
			}
			continue
		case better > 0 || maps.Equal(open[i].matched, blind[i].matched):
			numbered, h.remark = open[i].matched, "Its numbers were taken as those of a published round."
		case better < 0:
			numbered, h.remark = blind[i].matched, "Its numbers were taken as those of a blind round."
		default:
			h.remark = "Its numbers could be those of an open round or of a blind one: " +
				"run bench on the published round, not on the corpus."
			continue
		}
		maps.Copy(numbered, h.matched)
		h.matched = numbered
	}
}

// scoreOf judges a sample of the files, which is enough to tell.
func (h *handIns) scoreOf(ctx context.Context, problems []problem, matched map[string]string) (f matchScore) {
	// validWorth is for keeping the rules of a problem at all.
	const sample, validWorth = 200, 0.25
	stride := len(matched)/sample + 1
	for _, p := range problems {
		path := matched[p.Name]
		if number, _ := strconv.Atoi(normalizeName(files.Stem(path))); path == "" || number%stride != 0 {
			continue
		}
		_, parsed, err := p.read(h.runner.Kind)
		if err != nil {
			continue
		}
		switch r, _ := h.runner.JudgeFile(ctx, parsed, path); {
		case r.Judged.Exact:
			f.exact++
		case r.Judged.Valid:
			f.worth += validWorth + r.Judged.Quality
		}
	}
	return f
}
