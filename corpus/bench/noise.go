package bench

import (
	"math"

	"github.com/stumper/stumper/internal/stats"
)

// noise is how far two times may differ by chance. A change must pass both.
type noise struct{ ratio, seconds float64 }

func (n noise) isSlower(before, after float64) bool {
	return after > n.ratio*before && after-before > n.seconds
}

var (
	// A busy machine stalls a single run by tens of milliseconds, and slows it by a third.
	singleNoise = noise{1.5, 0.05}
	// Medians are steadier, and their ranges must not overlap either.
	repeatedNoise = noise{1.2, 0.02}
	// overallNoise is for the mean over at least fewestOverall problems, most of which must be slower.
	overallNoise = noise{1.3, 0.02}
)

const (
	fewestOverall, mostShare = 5, 0.8
	// qualityNoise allows for a solver that searches until its time is up.
	qualityNoise = 0.02
	// shortest is the least time that is told from none.
	shortest = 1e-4
)

func changeOf(before, after Result) Change {
	switch wasExact, isExact := before.Verdict == Exact, after.Verdict == Exact; {
	case isExact && !wasExact:
		return NewlySolved
	case wasExact && !isExact:
		return NewlyLost
	case isWorse(before, after):
		return Worse
	case isWorse(after, before):
		return Better
	case isSlower(before, after):
		return Slower
	case isSlower(after, before):
		return Faster
	}
	return ""
}

func isWorse(before, after Result) bool {
	was, is := before.Judged, after.Judged
	hasLostRank := float64(was.Rank-is.Rank) > qualityNoise*float64(was.Rank)
	hasLostQuality := is.Rank <= was.Rank && was.Quality-is.Quality > qualityNoise
	return was.Valid && (!is.Valid || hasLostRank || hasLostQuality)
}

func isSlower(before, after Result) bool {
	if !isTimed(before) || !isTimed(after) {
		return false
	}
	_, slowestBefore := before.timeRange()
	fastestAfter, _ := after.timeRange()
	if slowestBefore == nil || fastestAfter == nil {
		return singleNoise.isSlower(*before.WallSeconds, *after.WallSeconds)
	}
	return *fastestAfter > *slowestBefore && repeatedNoise.isSlower(*before.WallSeconds, *after.WallSeconds)
}

// overall takes pairs of an old time and a new one.
func overall(times [][2]float64) (ratio *float64, isSlower bool) {
	if len(times) == 0 {
		return nil, false
	}
	var logs, lost, slower float64
	for _, t := range times {
		logs, lost = logs+math.Log(t[1]/t[0]), lost+t[1]-t[0]
		if t[1] > t[0] {
			slower++
		}
	}
	n := float64(len(times))
	mean := math.Exp(logs / n)
	isPastNoise := mean > overallNoise.ratio && lost/n > overallNoise.seconds
	return new(stats.Round(mean, 3)), isPastNoise && n >= fewestOverall && slower >= mostShare*n
}
