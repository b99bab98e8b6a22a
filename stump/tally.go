package stump

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stumper/stumper/kind"
)

// Why a case or a run was left out, beside the reasons of a kind.CasePreparer.
const (
	outOfScope kind.Rejection = "out of scope"
	unfair     kind.Rejection = "unfair"
	tooHard    kind.Rejection = "too hard for the other solver"
	disputed   kind.Rejection = "disputed"
)

// tally is what all the runs of a session have shown. Its methods are safe for concurrent use.
type tally struct {
	onProgress func(Progress)

	mutex    sync.Mutex // guards the rest
	progress Progress
	// fastest is the time of the quickest run, and leastWork its CPU time: about what the solver takes to start.
	fastest, leastWork time.Duration
	leftOut            map[kind.Rejection]int
	// successes counts the exact answers by the traits of their problems.
	successes map[traitSet]int
	// largestSuccess is the size of the largest of those problems.
	largestSuccess int
}

// traitSet is a sorted list of traits, each between commas.
type traitSet string

func traitSetOf(traits []kind.Trait) traitSet {
	var b strings.Builder
	for _, t := range traits {
		b.WriteString("," + string(t) + ",")
	}
	return traitSet(b.String())
}

func (s traitSet) has(t kind.Trait) bool { return strings.Contains(string(s), ","+string(t)+",") }

func newTally(o Options) *tally {
	return &tally{
		onProgress: o.Progress, fastest: o.Timeout, leastWork: o.Timeout,
		leftOut: map[kind.Rejection]int{}, successes: map[traitSet]int{},
	}
}

func (t *tally) add(run trial) {
	isSuccess := !run.isVoid && !run.fault.isFailure()
	var traits traitSet
	if isSuccess {
		traits = traitSetOf(run.source.Traits())
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.progress.Runs++
	if !run.result.Starved && !run.fault.isSlow() {
		t.fastest, t.leastWork = min(t.fastest, run.result.Time), min(t.leastWork, run.result.Work())
	}
	if isSuccess {
		t.successes[traits]++
		t.largestSuccess = max(t.largestSuccess, kind.KeySize(run.text))
		t.progress.Slowest = max(t.progress.Slowest, run.result.Work())
	}
	if t.onProgress != nil {
		t.onProgress(t.progress)
	}
}

// update changes the progress that the next run reports.
func (t *tally) update(change func(*Progress)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	change(&t.progress)
}

func (t *tally) leaveOut(why kind.Rejection) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.leftOut[why]++
}

func (t *tally) hasSolved() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.successes) > 0
}

func (t *tally) startTime() time.Duration {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.fastest
}

func (t *tally) startWork() time.Duration {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.leastWork
}

// hints returns those traits of a failure that set it apart from the solver's successes, or none if they do not.
// It also reports whether they are enough: no success has them all. A problem that is larger than every success
// gets none, as its size alone may be the cause.
//
// It is a greedy set cover: it takes the trait that most of the successes lack, then the one that most of the
// rest lack, and so on. It costs a pass over the distinct sets of traits for each pair of traits.
func (t *tally) hints(f finding) (hints []kind.Trait, areEnough bool) {
	const mostHints, rareOneIn = 2, 10
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if kind.KeySize(f.text) > t.largestSuccess {
		return nil, false
	}
	having := func(all ...kind.Trait) (count int) {
		for set, n := range t.successes {
			if !slices.ContainsFunc(all, func(trait kind.Trait) bool { return !set.has(trait) }) {
				count += n
			}
		}
		return count
	}
	total := having()
	left := total
	for left > 0 && len(hints) < min(mostHints, len(f.traits)) {
		with := func(trait kind.Trait) int { return having(append(slices.Clip(hints), trait)...) }
		best := slices.MinFunc(f.traits, func(a, b kind.Trait) int { return with(a) - with(b) })
		if 2*with(best) > left {
			break
		}
		hints, left = append(hints, best), with(best)
	}
	if rareOneIn*left > total || len(hints) > 1 && left > 0 {
		return nil, false
	}
	slices.Sort(hints)
	return hints, hints != nil && left == 0
}

// cause returns the hints of a failure if they are enough, and otherwise nil.
func (t *tally) cause(f finding) []kind.Trait {
	if hints, areEnough := t.hints(f); areEnough {
		return hints
	}
	return nil
}
