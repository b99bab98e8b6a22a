package generate

import (
	"context"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
)

const (
	// A search gives up after this many probes without progress, or several times that once it has found a puzzle.
	// It needs only a third of them if they have taken patientTime.
	patientProbes, patienceAfterFind = 300, 4
	patientTime                      = 40 * time.Second
	// A hard puzzle's first run must pass the threshold by a margin, as times vary. It is the narrow one where
	// the wide one would lose most candidates.
	wideMargin, narrowMargin = 1.5, 1.1
)

// probeRecord is what the probes for one level or effort have shown. All the slots that aim at that share it.
type probeRecord struct {
	mutex sync.Mutex // guards the rest
	// nearest is the probe that missed the aim by the least factor.
	nearest   kind.Probe
	leastMiss float64
	// misses counts the probes since the last progress, which was at some time.
	misses         float64
	since          time.Time
	tries, keyless int
	// narrow counts the probes between the margins.
	finds, narrow int
}

// probeGoal tells apart the records of a corpus.
type probeGoal struct {
	level  kind.Level
	effort kind.Steps
}

// probe asks a kind.Prober for candidates, until one of them passes the attack of any other candidate.
func (s *search) probe(ctx context.Context, prober kind.Prober) (draft, error) {
	record := s.recordFor(s.brief)
	for {
		aim := s.aimOf(record.margin())
		p, err := prober.Probe(ctx, aim, s.rng)
		g := grade{rejection: p.Rejection, effort: corpus.Effort{Solved: p.IsSolved, Steps: int64(p.Steps), Seeds: 1}}
		if g.limit = aim.Least; p.Rejection == kind.TooHard {
			g.limit = aim.Most
		}
		if err == nil && g.rejection == "" {
			if g, err = s.attack(ctx, p.Problem); g.rejection != "" {
				p.Rejection, p.Steps = g.rejection, kind.Steps(g.effort.Steps)
			}
		}
		switch {
		case ctx.Err() != nil:
			return draft{}, errInterrupted
		case err != nil:
			return draft{}, err
		case g.rejection == "":
			if p.IsSolved && !g.effort.Solved { // the probe ran for longer than the attack
				g.effort.Solved, g.effort.Steps = true, int64(p.Steps)
			}
			record.addFind()
			return s.keep(p.Puzzle, g), nil
		}
		s.rejectGraded(p.Puzzle, g)
		if !record.addMiss(p, aim) {
			return draft{}, errNotFound
		}
	}
}

func (d designer) recordFor(b kind.Brief) *probeRecord {
	record, _ := d.probeRecords.LoadOrStore(probeGoal{b.Level, b.Effort}, &probeRecord{since: time.Now()})
	return record.(*probeRecord)
}

// aimOf keeps clear of the thresholds, so that later runs are likely to agree with the first.
func (s *search) aimOf(margin float64) kind.Aim {
	const near, apart = 1.4, 1.25
	times := func(steps kind.Steps, factor float64) kind.Steps { return kind.Steps(float64(steps) * factor) }
	b, ladder := s.brief, s.ladderFor(s.brief)
	aim := kind.Aim{Samples: b.Samples, Slot: s.entry.Slot}
	switch {
	case b.Effort > 0:
		aim.Least, aim.Most = times(b.Effort, 1/near), times(b.Effort, near)
	case b.Level == kind.Easy:
		aim.Most = times(ladder.Easy, 1/apart)
	case b.Level == kind.Medium:
		aim.Least, aim.Most = times(ladder.Easy, apart), times(ladder.Hard, 1/apart)
	case b.Level == kind.Hard:
		if aim.Least = times(ladder.Hard, margin); s.manifest.Settings.Solvable {
			aim.Most = times(ladder.Hard, solvableHard/apart)
		}
	case b.Level == kind.Brutal:
		if aim.Least = times(ladder.Brutal, margin); s.manifest.Settings.Solvable {
			aim.Most = times(ladder.Brutal, solvableBrutal/apart)
		}
	}
	return aim
}

func (r *probeRecord) margin() float64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.narrow > 2*r.finds+1 {
		return narrowMargin
	}
	return wideMargin
}

func (r *probeRecord) addFind() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.finds, r.misses, r.since, r.leastMiss = r.finds+1, 0, time.Now(), 0
}

// addMiss reports whether the search should go on. Coming nearer by half as much again is progress.
func (r *probeRecord) addMiss(p kind.Probe, aim kind.Aim) bool {
	const progress, noise, refusedShare, longRuns = 1.5, 2000, 0.25, 160
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.tries++
	miss := math.Inf(1)
	switch p.Rejection {
	case kind.NotAllowed: // that costs no run of the solver
		r.misses -= 1 - refusedShare
	case kind.NoKey:
		r.keyless++
	case kind.TooHard:
		miss = float64(p.Steps+noise) / float64(aim.Most+noise)
	default:
		miss = float64(aim.Least+noise) / float64(p.Steps+noise)
		if aim.Most == 0 && miss < wideMargin/narrowMargin {
			r.narrow++
		}
	}
	if r.misses++; !math.IsInf(miss, 1) && (r.leastMiss == 0 || miss < r.leastMiss) {
		if miss*progress < r.leastMiss {
			r.misses, r.since = 0, time.Now()
		}
		r.nearest, r.leastMiss = p, miss
	}
	patience := float64(patientProbes)
	if r.finds > 0 {
		patience *= patienceAfterFind
	}
	isSlow := time.Since(r.since) > max(patientTime, longRuns*durationOf(aim.Least))
	isHopeless := aim.IsPlain() && r.finds == 0 && r.keyless >= 10 && r.keyless == r.tries
	return r.misses < patience && !(isSlow && r.misses >= patience/3) && !isHopeless
}

// advice says what came nearest, and what to change.
func (r *probeRecord) advice(harder string) string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if 2*r.keyless > r.tries || r.leastMiss == 0 {
		return fmt.Sprintf("the reference solver found no key in time for %d of %d tries. "+
			"Let the generator write one to {key}, or make the problems easier", r.keyless, r.tries)
	}
	took, change := corpus.StepsText(int64(r.nearest.Steps)), "Ask for less, or "+harder
	if r.nearest.Rejection == kind.TooHard {
		took, change = "over "+took, "Ask for more, or allow easier problems"
	}
	return fmt.Sprintf("of %d tries, the nearest took the solver %s (%s). %s", r.tries, took, r.nearest.Recipe, change)
}
