// Package generate designs puzzles into a corpus. It proposes a candidate, scores
// it, verifies it against the bundled solver, and rejects or keeps it.
//
// A corpus is a row of slots. Each runs a search of its own, bounded in steps, that
// depends only on the version, the seed, the settings and the slot's number. So the
// same bytes result however a run is spread over cores, interrupted or extended. The exception is a kind of outside
// programs, whose levels go by the clock.
package generate

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// Options say what to generate. Fields that are left zero take the defaults of the
// generate command.
type Options struct {
	// Dir is the folder of the corpus.
	Dir  string
	Kind kind.Name
	// Custom, if set, takes the place of the registered kind that Kind names. It must be a kind.Kind or a kind.Prober.
	Custom kind.Rules
	// Count is the number of slots that the corpus should have.
	Count int
	// Seed is a whole number in decimal. If it is empty, an existing corpus supplies
	// its own, and a new one gets a seed that cannot be guessed.
	Seed     string
	Settings corpus.Settings
	Shard    corpus.Shard
	Jobs     int
	// Progress, if set, is called at the start and after each puzzle is committed.
	Progress func(done, wanted int)
	// WorkDone, if set, is called as each search ends, with a guess at the share of this run's work that is
	// done. Harder slots count for more. The calls do not overlap, but may come from any goroutine.
	WorkDone func(share float64)
}

// Report says what a run did.
type Report struct {
	// Corpus is the corpus as the run left it.
	Corpus *corpus.Corpus
	// Added counts the puzzles of this run, and Wanted those that the corpus should have.
	Added, Wanted int
	// Rejected counts this run's candidates by the reason that they were dropped.
	Rejected map[kind.Rejection]int
	// Drops tells the same to people, the commonest first.
	Drops []Drop
	// Advice says which setting to relax, if a slot found no puzzle.
	Advice string
	// Aim is the level, and perhaps the board, that it found none of.
	Aim string
	// Notes say which of the levels and settings asked for the corpus has no puzzle of.
	Notes []string
}

// Run fills the slots that the corpus does not have yet. If the context ends or a
// slot finds nothing, it keeps what it has and returns no error: compare the count of
// entries with Wanted. It never changes a corpus that has other settings.
func Run(ctx context.Context, o Options) (Report, error) {
	o.Dir, o.Count = cmp.Or(o.Dir, "puzzles"), cmp.Or(o.Count, 20)
	k, manifest, err := plan(o)
	if err != nil {
		return Report{}, err
	}
	jobs := cmp.Or(max(o.Jobs, 0), runtime.GOMAXPROCS(0))
	j := judge.New(k, judge.Options{Near: []string{o.Dir}, Jobs: jobs})
	defer j.Close()
	outsiders, err := newOutsiders(j, k, o.Settings.Against...)
	if err != nil {
		return Report{}, err
	}
	w, err := openWriter(o.Dir, k, manifest)
	if err != nil {
		return Report{}, err
	}
	f := newSlotWriter(k, w, o.Count, o.Progress)
	f.workDone = o.WorkDone
	f.designer.outsiders = outsiders
	for _, solver := range outsiders {
		if err := solver.prove(ctx); err != nil && ctx.Err() == nil {
			return f.report, errors.Join(err, w.Close())
		}
	}
	err = f.fill(ctx, jobs, f.designer.firstFound)
	f.report.Notes = f.designer.notes(w.Entries, o.Count)
	return f.report, errors.Join(err, w.Close())
}
