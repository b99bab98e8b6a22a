package generate

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/parallel"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// Challenge says how to attack a corpus.
type Challenge struct {
	// Seed 0 repeats the runs by which this version gives levels. Any other makes fresh runs.
	Seed uint64
	// Against, if set, is the command of a solver to attack with in place of the bundled one.
	Against string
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

// Attack runs a solver on each puzzle at its recorded level, and returns
// those that fall, in the order of the corpus. It changes nothing.
func Attack(ctx context.Context, c *corpus.Corpus, k kind.Handle, challenge Challenge) ([]Fall, error) {
	err := c.CheckKind(k)
	if err != nil {
		return nil, err
	}
	solver, ok := k.Rules().(solving)
	if !ok {
		return nil, fmt.Errorf("the kind %s has no solver", k)
	}
	batch := newBatch(len(c.Entries), challenge.Jobs, challenge.Progress)
	j := judge.New(k, judge.Options{Near: []string{c.Dir}, Jobs: batch.Cores})
	defer j.Close()
	var outsiders []*outsider
	if challenge.Against != "" {
		if outsiders, err = newOutsiders(j, k, challenge.Against); err != nil {
			return nil, err
		}
		if err := outsiders[0].prove(ctx); err != nil {
			return nil, err
		}
	}
	found := make([]*Fall, len(c.Entries))
	err = batch.Do(ctx, func(ctx context.Context, i int) error {
		e := c.Entries[i]
		text, key, err := c.Read(k, e)
		if err != nil {
			return err
		}
		p, err := k.Read(text)
		if err != nil {
			return fmt.Errorf("%s: %w", e.ID, err)
		}
		p = kind.WithKey(p, key)
		a := newAttacker(solver, p, challenge.Seed)
		if outsiders != nil {
			a = outsiders[0].attacker(p, a.ladder)
		}
		steps, fell, err := a.isEasierThan(ctx, e.Level)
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

// newBatch returns a batch for so many cores, or for all if that is zero.
func newBatch(count, cores int, progress func(done, wanted int)) parallel.Batch {
	return parallel.Batch{Count: count, Cores: cmp.Or(max(cores, 0), runtime.GOMAXPROCS(0)), Progress: progress}
}
