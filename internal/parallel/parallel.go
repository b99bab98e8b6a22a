// Package parallel does numbered jobs on several cores.
package parallel

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Batch is some jobs to do.
type Batch struct {
	Count int
	// Cores bounds the jobs at a time. Zero means one.
	Cores int
	// Reused counts jobs that an earlier run has done. They are only added to the progress.
	Reused int
	// Progress, if set, is called at the start and after each job, by one goroutine at a time.
	Progress func(done, total int)
}

// Do starts the jobs in the order of their numbers, from 0, until one fails or the context ends.
func (b Batch) Do(ctx context.Context, job func(ctx context.Context, number int) error) error {
	var reporting sync.Mutex
	done := b.Reused
	report := func(more int) {
		reporting.Lock()
		defer reporting.Unlock()
		done += more
		if b.Progress != nil {
			b.Progress(done, b.Reused+b.Count)
		}
	}
	report(0)

	group, running := errgroup.WithContext(ctx)
	group.SetLimit(max(b.Cores, 1))
	for number := 0; number < b.Count && running.Err() == nil; number++ {
		group.Go(func() error {
			if err := running.Err(); err != nil { // it has waited for a core
				return err
			}
			if err := job(running, number); err != nil {
				return err
			}
			report(1)
			return nil
		})
	}
	err := group.Wait()
	switch isWhole := done >= b.Reused+b.Count; {
	case isWhole:
		return nil
	case err != nil:
		return err
	}
	return ctx.Err()
}
