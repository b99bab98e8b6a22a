package generate

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/stumper/stumper/corpus"
)

// Challenge says how to attack a corpus.
type Challenge struct {
	// Seed 0 repeats the runs by which this version gives levels. Any other makes fresh runs.
	Seed uint64
	// Jobs is the number of cores to use, or 0 for all.
	Jobs int
	// Progress, if set, is called at the start and after each puzzle.
	Progress func(done, wanted int)
}

// Fall is a puzzle that the solver found easier than its level says.
type Fall struct {
	corpus.Entry
	// Steps is the effort of the run that solved it, or for a medium puzzle the median.
	Steps int64
}

// Attack runs this version's solver on each puzzle at its recorded level, and returns
// those that fall, in the order of the corpus. It changes nothing.
func Attack(ctx context.Context, c *corpus.Corpus, k corpus.Kind, challenge Challenge) ([]Fall, error) {
	k, err := c.Resolve(k)
	if err != nil {
		return nil, err
	}
	solver, ok := k.Rules().(solving)
	if !ok {
		return nil, fmt.Errorf("the kind %s has no solver", k)
	}
	found := make([]*Fall, len(c.Entries))
	err = inParallel(ctx, len(c.Entries), challenge.Jobs, challenge.Progress, func(ctx context.Context, i int) error {
		e := c.Entries[i]
		text, _, err := c.Read(k, e)
		if err != nil {
			return err
		}
		p, err := k.Read(text)
		if err != nil {
			return fmt.Errorf("%s: %w", e.ID, err)
		}
		steps, fell, err := newAttacker(solver, p, challenge.Seed).fells(ctx, e.Level)
		if fell {
			found[i] = &Fall{e, int64(steps)}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var falls []Fall
	for _, fall := range found {
		if fall != nil {
			falls = append(falls, *fall)
		}
	}
	return falls, nil
}

// inParallel does the jobs numbered below count, until one fails.
func inParallel(
	ctx context.Context, count, cores int, progress func(done, wanted int), job func(context.Context, int) error,
) error {
	if progress == nil {
		progress = func(int, int) {}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(cores, 0), runtime.GOMAXPROCS(0)))
	var reporting sync.Mutex
	done := 0
	progress(done, count)
	for i := range count {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := job(ctx, i); err != nil {
				return err
			}
			reporting.Lock()
			defer reporting.Unlock()
			done++
			progress(done, count)
			return nil
		})
	}
	return group.Wait()
}
