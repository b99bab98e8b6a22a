package generate

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
)

const (
	// maxDuplicates is how many copies a slot may find before the settings count as used up.
	maxDuplicates = 40
	// lookahead is how many slots for each job may be finished and waiting for an earlier one.
	lookahead = 32
)

// slotWriter commits slots in order, and settles duplicates as it goes.
type slotWriter struct {
	designer designer
	writer   *corpus.Writer
	count    int
	shapes   map[string]bool
	progress func(done, wanted int)
	// workDone, if set, is Options.WorkDone.
	workDone func(share float64)
	rejected rejectCounts
	report   Report
}

func newSlotWriter(k kind.Handle, w *corpus.Writer, count int, progress func(done, wanted int)) *slotWriter {
	f := &slotWriter{
		designer: newDesigner(k, w.Manifest, w.Dir), writer: w,
		count: count, shapes: map[string]bool{}, progress: progress, rejected: rejectCounts{},
	}
	f.report = Report{Corpus: &w.Corpus, Rejected: map[kind.Rejection]int{}}
	for w.Manifest.Shard.Nth(f.report.Wanted) < count {
		f.report.Wanted++
	}
	for _, e := range w.Entries {
		f.shapes[e.Shape] = true
	}
	if progress == nil {
		f.progress = func(int, int) {}
	}
	return f
}

// fill runs find on each slot that is missing, several at a time.
func (f *slotWriter) fill(ctx context.Context, jobs int, find func(context.Context, int) slotResult) error {
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	queue := make(chan chan slotResult, lookahead*jobs)
	cores := make(chan struct{}, jobs)
	first, shard := len(f.writer.Entries), f.writer.Manifest.Shard
	searched := f.trackWork(first)
	workers.Go(func() {
		defer close(queue)
		for n := first; n < f.report.Wanted; n++ {
			result := make(chan slotResult, 1)
			select {
			case queue <- result:
			case <-ctx.Done():
				return
			}
			cores <- struct{}{}
			workers.Go(func() {
				found := find(ctx, shard.Nth(n))
				searched(shard.Nth(n))
				result <- found
				<-cores
			})
		}
	})
	f.progress(first, f.report.Wanted)
	for result := range queue {
		filled, err := f.commit(ctx, <-result)
		if errors.Is(err, errInterrupted) {
			err = nil
		}
		if !filled {
			stop()
			return errors.Join(err, f.keepLaterFinds(queue))
		}
		f.report.Added++
		f.progress(len(f.writer.Entries), f.report.Wanted)
	}
	return nil
}

// keepLaterFinds moves up the puzzles that later slots have found by probing, after a slot has failed. Times decided
// those, so they would not be found again.
func (f *slotWriter) keepLaterFinds(queue <-chan chan slotResult) error {
	d := f.designer
	for result := range queue {
		found, next := <-result, f.writer.NextSlot()
		if d.prober == nil || found.err != nil || found.puzzle == nil || f.shapes[found.puzzle.Shape] {
			continue
		}
		own, wanted := d.brief(found.puzzle.Slot, 0), d.brief(next, 0)
		if own.Level == kind.AnyLevel || own.Level != wanted.Level || own.Effort != wanted.Effort {
			continue
		}
		found.puzzle.Slot, f.shapes[found.puzzle.Shape] = next, true
		if err := f.writer.Append(*found.puzzle); err != nil {
			return err
		}
		f.report.Added++
	}
	return nil
}

// trackWork returns a function to call as each of the slots from the first on has been searched. It is safe
// for concurrent use.
func (f *slotWriter) trackWork(first int) func(slot int) {
	if f.workDone == nil {
		return func(int) {}
	}
	var done, total float64
	for n := first; n < f.report.Wanted; n++ {
		total += f.designer.expectedWork(f.writer.Manifest.Shard.Nth(n))
	}
	var mutex sync.Mutex
	return func(slot int) {
		mutex.Lock()
		defer mutex.Unlock()
		done += f.designer.expectedWork(slot)
		f.workDone(done / total)
	}
}

// commit writes a slot's result. Of two congruent puzzles the lower slot wins, so
// a copy sends this slot on to its next attempt.
func (f *slotWriter) commit(ctx context.Context, found slotResult) (bool, error) {
	for copies := 0; found.err == nil; copies++ {
		isCopy := found.puzzle != nil && f.shapes[found.puzzle.Shape]
		if isCopy {
			found.rejectKept(corpus.Duplicate)
		}
		for why, t := range found.rejects.counts {
			f.rejected.merge(why, t)
		}
		f.report.Rejected = f.rejected.counts()
		f.report.Drops = f.rejected.drops(f.designer.handle)
		if err := f.keepSamples(found.rejects.samples); err != nil {
			return false, err
		}
		switch {
		case found.puzzle == nil:
			f.report.Advice = f.advice(found.rejects.counts.counts())
			f.report.Aim = f.designer.aim(f.designer.brief(f.writer.NextSlot(), 0))
			return false, nil
		case !isCopy:
			f.shapes[found.puzzle.Shape] = true
			err := f.writer.Append(*found.puzzle)
			return err == nil, err
		case copies == maxDuplicates:
			f.report.Advice = "these settings give few distinct puzzles: loosen them, or lower --count"
			return false, nil
		}
		found = f.designer.find(ctx, found.puzzle.Slot, found.puzzle.Attempt+1)
	}
	return false, found.err
}

func (f *slotWriter) keepSamples(samples []draft) error {
	for _, sample := range samples {
		if f.writer.Room(sample.entry.Reason) == 0 {
			continue
		}
		p, err := sample.finish(f.designer.handle)
		if err == nil {
			err = f.writer.Append(p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// advice names the setting behind the commonest rejection.
func (f *slotWriter) advice(rejected map[kind.Rejection]int) string {
	d := f.designer.handle.Describe()
	if f.designer.prober != nil {
		return f.designer.recordFor(f.designer.brief(f.writer.NextSlot(), 0)).advice(d.Harder)
	}
	known := map[kind.Rejection]string{corpus.Unsolved: "drop --solvable, or lower --level",
		corpus.TooHard: "raise --level"}
	maps.Copy(known, d.Advice)
	if f.designer.manifest.Settings.Level == kind.Rising {
		return "choose another --level, such as medium or hard"
	}
	if f.designer.manifest.Settings.Effort != "" {
		return strings.TrimSuffix("bring --effort nearer to what this kind takes, or "+d.Harder, ", or ")
	}
	reasons := slices.Sorted(maps.Keys(rejected))
	if rejected[corpus.Unsolved] > 0 {
		return known[corpus.Unsolved]
	}
	// A climb rejects many candidates on its way to each attack, and those are not the obstacle.
	if len(reasons) > 0 && rejected[corpus.Outdone] == 0 {
		commonest := slices.MaxFunc(reasons, func(a, b kind.Rejection) int { return rejected[a] - rejected[b] })
		if advice := known[commonest]; advice != "" {
			return advice
		}
	}
	return strings.TrimSuffix("lower --level, or "+d.Harder, ", or ")
}
