package bench

import (
	"slices"
	"testing"

	"github.com/stumper/stumper/kind"
)

func solved(seconds float64, repeats ...float64) Result {
	r := Result{Verdict: Exact, WallSeconds: &seconds, Judged: kind.Verdict{Valid: true, Exact: true, Quality: 1}}
	for _, t := range repeats {
		r.Repeats = append(r.Repeats, Repeat{Exact, 1, t})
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
	if ratio, isSlower := overall(slices.Repeat([][2]float64{{1, 1.4}}, 5)); *ratio != 1.4 || !isSlower {
		t.Errorf("got %v, %v", *ratio, isSlower)
	}
	if _, isSlower := overall(slices.Repeat([][2]float64{{0.001, 0.003}}, 50)); isSlower {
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
	fromBest := []Standing{
		{Solver: "fast", Runs: 15, Exact: 10, MeanQuality: 0.66, PAR2: new(1.0)},
		{Solver: "slow", Runs: 15, Exact: 10, MeanQuality: 0.66, PAR2: new(2.0)},
		{Solver: "sometimes exact", Runs: 15, Exact: 3, MeanQuality: 0.2, Points: new(1.0)},
		{Solver: "always near", Runs: 15, MeanQuality: 0.95, Points: new(9000.0)},
		{Solver: "lucky once", Runs: 15, Exact: 1, MeanQuality: 0.3},
		{Solver: "never valid", Runs: 15},
		{Solver: "never ran"},
	}
	for i, s := range fromBest[1:] {
		if compareStandings(fromBest[i], s) >= 0 {
			t.Errorf("%s is not above %s", fromBest[i].Solver, s.Solver)
		}
	}
}
