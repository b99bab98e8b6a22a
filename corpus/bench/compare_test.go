package bench

import (
	"slices"
	"testing"

	"github.com/stumper/stumper/kind"
)

func solved(seconds float64, repeats ...float64) Result {
	r := Result{Verdict: Exact, WallSeconds: &seconds, Judged: kind.Verdict{Valid: true, Exact: true, Quality: 1}}
	for _, t := range repeats {
		r.Repeats = append(r.Repeats, Repeat{Verdict: Exact, Quality: 1, WallSeconds: t})
	}
	return r
}

func partly(rank int, quality float64) Result {
	return Result{Verdict: Partial, Quality: quality, Judged: kind.Verdict{Valid: true, Rank: rank, Quality: quality}}
}

func TestAChangeIsBeyondNoise(t *testing.T) {
	opposite := map[Change]Change{NewlyLost: NewlySolved, Worse: Better, Slower: Faster}
	for i, c := range []struct {
		before, after Result
		want          Change
	}{
		{solved(1), partly(0, 0.999), NewlyLost},
		{solved(1), solved(1.6), Slower},
		{solved(1), solved(1.4), ""},
		{solved(0.002), solved(0.03), ""},
		{solved(1, 0.98, 1, 1.02), solved(1.3, 1.28, 1.3, 1.32), Slower},
		{solved(1, 0.5, 1, 1.9), solved(1.7, 0.9, 1.7, 2), ""},
		{partly(0, 0.9), partly(0, 0.89), ""},
		{partly(0, 0.9), partly(0, 0.8), Worse},
		{partly(10, 0.8), partly(9, 0.9), Worse},
		{partly(0, 0), Result{Verdict: Crash}, Worse},
		{Result{Verdict: Timeout}, Result{Verdict: Crash}, ""},
	} {
		if got, back := changeOf(c.before, c.after), changeOf(c.after, c.before); got != c.want || back != opposite[c.want] {
			t.Errorf("case %d is %q, and backwards %q", i, got, back)
		}
	}
}

func TestManySmallLossesAreSlowerOverall(t *testing.T) {
	if ratio, isSlower := overall(slices.Repeat([][2]float64{{1, 1.4}}, 5), false); *ratio != 1.4 || !isSlower {
		t.Errorf("got %v, %v", *ratio, isSlower)
	}
	if _, isSlower := overall(slices.Repeat([][2]float64{{0.001, 0.003}}, 50), false); isSlower {
		t.Error("two milliseconds are beyond noise")
	}
}

func TestALongerTimeoutIsNoGain(t *testing.T) {
	long, short := plan{Timeout: 10}, plan{Timeout: 5}
	if !tookOver(solved(8), short, long) || tookOver(solved(4), short, long) || tookOver(solved(5.1), short, short) {
		t.Error("a run is not held to the other's timeout")
	}
}

func TestTheOrderOfSolvers(t *testing.T) {
	// A solver is exact on so many of 15 problems in some seconds, and has a quality on the rest.
	resultsOf := func(exact int, seconds, quality float64) (results []Result) {
		for i := range 15 {
			r := Result{Verdict: Partial, Quality: quality, WallSeconds: &seconds}
			if i < exact {
				r.Verdict, r.Quality = Exact, 1
			}
			r.Judged = kind.Verdict{Valid: r.Quality > 0, Measures: kind.Measures{"accuracy": kind.Measure(r.Quality)}}
			results = append(results, r)
		}
		return results
	}
	fast, slow, sometimes := resultsOf(10, 1, 0), resultsOf(10, 2, 0), resultsOf(3, 1, 0)
	near, luckyOnce, neverValid := resultsOf(0, 1, 0.95), resultsOf(1, 1, 0.25), resultsOf(0, 1, 0)
	for order, fromBest := range map[string][][]Result{
		"":         {fast, slow, sometimes, near, luckyOnce, neverValid, nil},
		"accuracy": {near, fast, slow, luckyOnce, sometimes, neverValid, nil},
	} {
		r := Report{plan: plan{Timeout: 10}}
		if order != "" {
			r.description.Order = []string{order}
		}
		for i, next := range fromBest[1:] {
			if slices.Compare(r.meritsOf(fromBest[i]), r.meritsOf(next)) <= 0 {
				t.Errorf("by %q, place %d is not above the next", order, i+1)
			}
		}
	}
}
