package generate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
)

// Drop tells of the candidates that were dropped for one reason.
type Drop struct {
	Reason kind.Rejection
	Count  int
	// Aims are the levels that they were meant for.
	Aims []kind.Level
	// Explanation gives the reason in plain words, with the limits that applied.
	Explanation string
}

// rejects is what a slot's searches have dropped.
type rejects struct {
	counts rejectCounts
	// samples holds the first few candidates of each rejection.
	samples []draft
}

func newRejects() *rejects { return &rejects{counts: rejectCounts{}} }

func (r *rejects) sampled(why kind.Rejection) (n int) {
	for _, sample := range r.samples {
		if sample.entry.Reason == why {
			n++
		}
	}
	return n
}

// rejectCounts counts candidates by the reason that they were dropped.
type rejectCounts map[kind.Rejection]tally

type tally struct {
	count int
	aims  []kind.Level
	// low and high span the limits that applied.
	low, high float64
}

func (r rejectCounts) add(why kind.Rejection, aim kind.Level, limit float64) {
	r.merge(why, tally{1, []kind.Level{aim}, limit, limit})
}

func (r rejectCounts) merge(why kind.Rejection, more tally) {
	t, isKnown := r[why]
	if !isKnown {
		t.low = more.low
	}
	t.count += more.count
	t.low = min(t.low, more.low)
	t.high = max(t.high, more.high)
	for _, aim := range more.aims {
		if !slices.Contains(t.aims, aim) {
			t.aims = append(t.aims, aim)
		}
	}
	r[why] = t
}

func (r rejectCounts) counts() map[kind.Rejection]int {
	counts := map[kind.Rejection]int{}
	for why, t := range r {
		counts[why] = t.count
	}
	return counts
}

// drops has the commonest first.
func (r rejectCounts) drops(k kind.Handle) (drops []Drop) {
	for _, why := range slices.Sorted(maps.Keys(r)) {
		t := r[why]
		aims := slices.DeleteFunc(kind.Levels(), func(level kind.Level) bool { return !slices.Contains(t.aims, level) })
		drops = append(drops, Drop{why, t.count, aims, corpus.Explain(k, why, t.low, t.high)})
	}
	slices.SortStableFunc(drops, func(a, b Drop) int { return cmp.Compare(b.Count, a.Count) })
	return drops
}
