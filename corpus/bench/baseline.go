package bench

import (
	"fmt"
	"math"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/internal/text"
)

// Change is how a run differs from that of a baseline, beyond noise.
type Change string

// Worse and Better are of answers that are not exact, and Slower and Faster of those that are.
const (
	NewlySolved Change = "newly solved"
	NewlyLost   Change = "newly lost"
	Better      Change = "better"
	Worse       Change = "worse"
	Faster      Change = "faster"
	Slower      Change = "slower"
)

func (c Change) isRegression() bool { return c == NewlyLost || c == Worse || c == Slower }

// Difference is a run that has changed.
type Difference struct {
	Problem string `json:"problem"`
	Change  Change `json:"change"`
	// Before and After say how each run ended, for people.
	Before string `json:"before"`
	After  string `json:"after"`
}

// Comparison sets a solver against one of a baseline.
type Comparison struct {
	Solver  string `json:"solver"`
	Against string `json:"against"`
	// Compared counts the problems that both have run.
	Compared    int          `json:"compared"`
	Differences []Difference `json:"differences"`
	// TimeRatio is the geometric mean of new time over old, on the problems that both solved.
	TimeRatio *float64 `json:"time_ratio"`
	// SlowerOverall says that many runs are slower, though each might be noise.
	SlowerOverall bool `json:"slower_overall"`
	// Regressed says that it is slower overall, or that some run is newly lost, worse or slower.
	Regressed bool `json:"regressed"`
}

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

func readBaseline(dir string, now plan, k corpus.Kind) (*earlier, error) {
	e, err := readEarlier(dir, k, now.Problems)
	switch {
	case err != nil:
		return nil, err
	case len(e.results) == 0:
		return nil, fmt.Errorf("%s has no results to compare with", dir)
	case len(e.namesakes(now.Solvers)) == 0 && len(e.plan.Solvers) > 1:
		return nil, fmt.Errorf("no solver has the name of one in %s: call yours %s", dir,
			text.Printable(text.Alternatives(e.plan.solverNames())))
	}
	return e, nil
}

// compare sets each solver against its namesake or, if there are none, against the baseline's only solver.
func (e *earlier) compare(r *Report) {
	if why := e.plan.differs(r.plan); why != "" {
		r.remarks = append(r.remarks, remark{text: "The baseline holds results " + why + "."})
	}
	hasNamesakes := len(e.namesakes(r.plan.Solvers)) > 0
	for _, s := range r.Standings {
		against := e.plan.Solvers[0].Name
		if hasNamesakes {
			against = s.Solver
		}
		if c := e.comparison(r, s.Solver, against); c.Compared > 0 {
			r.Comparisons = append(r.Comparisons, c)
		} else {
			r.remarks = append(r.remarks, remark{text: "The baseline has no run to compare " + s.Solver + " with."})
		}
	}
}

func (e *earlier) comparison(r *Report, solver, against string) Comparison {
	c := Comparison{Solver: solver, Against: against, Differences: []Difference{}}
	var times [][2]float64
	for _, after := range r.bySolver[solver] {
		name, wasThere := e.names[after.Problem]
		before, hasRun := e.results[pairing{against, name}]
		// A run that took longer than the other was allowed says nothing of the solver.
		isOwedToTimeout := tookOver(before, r.plan, e.plan) && after.Verdict != Exact ||
			tookOver(after, e.plan, r.plan) && before.Verdict != Exact
		if !wasThere || !hasRun || isOwedToTimeout {
			continue
		}
		c.Compared++
		if isTimed(before) && isTimed(after) {
			times = append(times, [2]float64{max(*before.WallSeconds, shortest), max(*after.WallSeconds, shortest)})
		}
		if change := changeOf(before, after); change != "" {
			c.Differences = append(c.Differences, Difference{after.Problem, change, before.brief(), after.brief()})
		}
	}
	c.TimeRatio, c.SlowerOverall = overall(times)
	isRegression := func(d Difference) bool { return d.Change.isRegression() }
	c.Regressed = c.SlowerOverall || slices.ContainsFunc(c.Differences, isRegression)
	return c
}

func isTimed(r Result) bool { return r.Verdict == Exact && r.WallSeconds != nil }

// tookOver reports whether a run under its own plan needed more than another plan allows.
func tookOver(r Result, other, own plan) bool {
	return other.Timeout < own.Timeout && isTimed(r) && *r.WallSeconds > other.Timeout
}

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

// brief says in a word or two how a run ended.
func (r Result) brief() string {
	switch {
	case isTimed(r):
		return "exact in " + seconds(r.WallSeconds)
	case r.Verdict == Partial:
		return "partial, " + qualityText(r.Quality)
	}
	return string(r.Verdict)
}
