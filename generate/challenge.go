package generate

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/parallel"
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
	err = onCores(len(c.Entries), challenge.Jobs, challenge.Progress).Do(ctx, func(ctx context.Context, i int) error {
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

// onCores returns a batch for so many cores, or for all if that is zero.
func onCores(count, cores int, progress func(done, wanted int)) parallel.Batch {
	return parallel.Batch{Count: count, Cores: cmp.Or(max(cores, 0), runtime.GOMAXPROCS(0)), Progress: progress}
}
