package bench

import (
	"math"
	"slices"

	"github.com/stumper/stumper/internal/stats"
)

// noise is how far two times may differ by chance. A change must pass both.
type noise struct{ ratio, seconds float64 }

func (n noise) isSlower(before, after float64) bool {
	return after > n.ratio*before && after-before > n.seconds
}

var (
	// The CPU time of a single run varies by tens of milliseconds, and by a third.
	singleNoise = noise{1.5, 0.05}
	// Medians are steadier, and their ranges must not overlap either.
	repeatedNoise = noise{1.2, 0.02}
	// overallNoise is for the mean over at least fewestOverall problems, most of which must be slower.
	overallNoise = noise{1.3, 0.02}
)

const (
	fewestOverall, mostShare = 5, 0.8
	// busyFactor allows for a run that shared its core's caches and its other hardware thread.
	busyFactor = 1.4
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
	was, is := costsOf(before, after)
	n := singleNoise
	if len(was) > 1 && len(is) > 1 {
		n = repeatedNoise
	}
	if before.WaitedSeconds > 0 || after.WaitedSeconds > 0 {
		n.ratio *= busyFactor
	}
	return slices.Min(is) > slices.Max(was) && n.isSlower(stats.Quantile(was, 0.5), stats.Quantile(is, 0.5))
}

// costsOf returns the CPU times of two results, with one for each repeat. If one of those was not measured, it
// returns the wall times of both.
func costsOf(before, after Result) (was, is []float64) {
	timesOf := func(r Result) (cpu, wall []float64) {
		runs := r.Repeats
		if runs == nil {
			runs = []Repeat{{WallSeconds: *r.WallSeconds, CPUSeconds: r.CPUSeconds}}
		}
		for _, run := range runs {
			if wall = append(wall, max(run.WallSeconds, shortest)); run.CPUSeconds != nil {
				cpu = append(cpu, max(*run.CPUSeconds, shortest))
			}
		}
		if cpu == nil && r.CPUSeconds != nil { // an earlier version measured it for the median run alone
			cpu = []float64{max(*r.CPUSeconds, shortest)}
		}
		return cpu, wall
	}
	cpuBefore, wallBefore := timesOf(before)
	cpuAfter, wallAfter := timesOf(after)
	if cpuBefore == nil || cpuAfter == nil {
		return wallBefore, wallAfter
	}
	return cpuBefore, cpuAfter
}

// overall takes pairs of an old time and a new one.
func overall(times [][2]float64, wasBusy bool) (ratio *float64, isSlower bool) {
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
	allowed := overallNoise.ratio
	if wasBusy {
		allowed *= busyFactor
	}
	isPastNoise := mean > allowed && lost/n > overallNoise.seconds
	return new(stats.Round(mean, 3)), isPastNoise && n >= fewestOverall && slower >= mostShare*n
}
