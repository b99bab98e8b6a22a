package bench

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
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
	// TimeRatio is the geometric mean of new CPU time over old, on the problems that both solved.
	TimeRatio *float64 `json:"time_ratio"`
	// SlowerOverall says that many runs are slower, though each might be noise.
	SlowerOverall bool `json:"slower_overall"`
	// ScoreGain is the change in the mean relative score of a scored puzzle.
	ScoreGain *float64 `json:"score_gain,omitempty"`
	// Regressed says that it is slower overall, or that some run is newly lost, worse or slower. In a scored puzzle it
	// says that a run is newly lost, or that the mean score has fallen beyond chance.
	Regressed bool `json:"regressed"`
}

// readBaseline refuses names that leave a solver on each side without its match, as a misspelt one would.
func readBaseline(dir string, now plan, k kind.Handle) (*storedRun, error) {
	e, err := readStoredRun(dir, k, now.Problems)
	if err != nil {
		return nil, err
	}
	matched := e.sameNamed(now.Solvers)
	unmatched := slices.DeleteFunc(e.plan.solverNames(), func(name string) bool {
		return slices.Contains(now.solverNames(), name)
	})
	for _, old := range e.plan.Solvers {
		own := slices.DeleteFunc(slices.Collect(maps.Values(e.results)), func(r Result) bool { return r.Solver != old.Name })
		isCompared := len(e.plan.Solvers) == 1 || slices.Contains(matched, old)
		if isCompared && old.command() != "" && crashesAlways(own) {
			return nil, fmt.Errorf("%s is no baseline: %s crashed on every problem in it, so nothing could be worse. "+
				"It said: %s", dir, text.Printable(old.Name), commonestReason(own))
		}
	}
	switch {
	case len(e.results) == 0:
		return nil, fmt.Errorf("%s has no results to compare with", dir)
	case len(e.plan.Solvers) == 1:
	case len(matched) == 0:
		return nil, fmt.Errorf("no solver has the name of one in %s: call yours %s", dir,
			text.Printable(text.Alternatives(unmatched)))
	case len(matched) < len(now.Solvers) && len(unmatched) > 0:
		i := slices.IndexFunc(now.Solvers, func(s Solver) bool { return !slices.Contains(e.plan.solverNames(), s.Name) })
		return nil, fmt.Errorf("%s has no solver %s to compare with: call it %s, or leave it out", dir,
			text.Quote(now.Solvers[i].Name), text.Printable(text.Alternatives(unmatched)))
	}
	return e, nil
}

// compare sets each solver that has just run against the one of its name or, if there are none, against
// the baseline's only solver. A solver that has a match, but no run to compare, is an error.
func (e *storedRun) compare(r *Report, ran []Solver) (err error) {
	note := func(line string) { r.remarks = append(r.remarks, fileNote{text: line}) }
	if why := e.plan.differs(r.plan); why != "" {
		note("The baseline holds results " + why + ".")
	}
	if missing := len(r.plan.Problems) - len(e.names); missing > 0 {
		note(fmt.Sprintf("The baseline lacks %d of these problems, which were not compared.", missing))
	}
	isByName := len(e.sameNamed(ran)) > 0
	for _, s := range r.Standings {
		against := e.plan.Solvers[0].Name
		if isByName {
			against = s.Solver
		}
		switch c := e.comparison(r, s.Solver, against); {
		case !slices.ContainsFunc(ran, func(now Solver) bool { return now.Name == s.Solver }):
		case c.Compared > 0:
			r.Comparisons = append(r.Comparisons, c)
		case slices.Contains(e.plan.solverNames(), against):
			err = fmt.Errorf("%s has no run to compare %s with, so nothing was checked", e.dir, text.Printable(s.Solver))
		default:
			note("The baseline has no run to compare " + s.Solver + " with.")
		}
	}
	return err
}

func (e *storedRun) comparison(r *Report, solver, against string) Comparison {
	c := Comparison{Solver: solver, Against: against, Differences: []Difference{}}
	var times [][2]float64
	var gains []float64
	wasBusy, isScored := false, r.description.Scores != ""
	for _, after := range r.bySolver[solver] {
		name, wasThere := e.names[after.Problem]
		before, hasRun := e.results[runKey{against, name}]
		// A run that took longer than the other was allowed says nothing of the solver.
		isOwedToTimeout := tookOver(before, r.plan, e.plan) && after.Verdict != Exact ||
			tookOver(after, e.plan, r.plan) && before.Verdict != Exact
		if !wasThere || !hasRun || isOwedToTimeout || before.Starved || after.Starved {
			continue
		}
		c.Compared++
		if isTimed(before) && isTimed(after) {
			was, is := costsOf(before, after)
			times = append(times, [2]float64{stats.Quantile(was, 0.5), stats.Quantile(is, 0.5)})
			wasBusy = wasBusy || before.WaitedSeconds > 0 || after.WaitedSeconds > 0
		}
		change := changeOf(before, after)
		if isScored {
			var gain float64
			change, gain = scoreChangeOf(before, after)
			gains = append(gains, gain)
		}
		if change != "" {
			c.Differences = append(c.Differences, differenceOf(change, before, after))
		}
	}
	c.TimeRatio, c.SlowerOverall = overall(times, wasBusy)
	if isScored {
		c.SlowerOverall = false
		c.ScoreGain, c.Regressed = overallGain(gains)
		c.Regressed = c.Regressed || slices.ContainsFunc(c.Differences, func(d Difference) bool {
			return d.Change == NewlyLost
		})
		return c
	}
	isRegression := func(d Difference) bool { return d.Change.isRegression() }
	c.Regressed = c.SlowerOverall || slices.ContainsFunc(c.Differences, isRegression)
	return c
}

func differenceOf(change Change, before, after Result) Difference {
	d := Difference{after.Problem, change, before.brief(), after.brief()}
	if (change == Slower || change == Faster) && before.CPUSeconds != nil && after.CPUSeconds != nil {
		d.Before, d.After = "exact in "+seconds(before.CPUSeconds)+" of CPU", "exact in "+seconds(after.CPUSeconds)+" of CPU"
	}
	return d
}

func isTimed(r Result) bool { return r.Verdict == Exact && r.WallSeconds != nil }

// tookOver reports whether a run under its own plan needed more than another plan allows.
func tookOver(r Result, other, own plan) bool {
	return other.Timeout < own.Timeout && isTimed(r) && *r.WallSeconds > other.Timeout
}

// brief says in a word or two how a run ended.
func (r Result) brief() string {
	switch score := r.Judged.Measures[kind.ScoreMeasure]; {
	case r.Judged.Valid && score != nil:
		return fmt.Sprintf("%s, score %s", r.Verdict, score)
	case isTimed(r):
		return "exact in " + seconds(r.WallSeconds)
	case r.Verdict == Partial:
		return "partial, " + qualityText(r.Quality)
	}
	return string(r.Verdict)
}
