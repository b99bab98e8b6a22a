package contest

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/stumper/stumper/kind"
)

// workerPool runs a few jobs at a time, for a bounded time each, in the order that they came.
type workerPool struct {
	slots *semaphore.Weighted
	limit time.Duration
}

func (l workerPool) run(ctx context.Context, job func(context.Context) error) error {
	if err := l.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.slots.Release(1)
	ctx, stop := context.WithTimeout(ctx, l.limit)
	defer stop()
	return job(ctx)
}

// judgeQueue judges. Nearly every answer takes a millisecond. One that takes long starts again in
// a pool that has only half the cores, so that no number of them can hold up the rest.
//
// An outside checker is run only once, so it has no quick pool. It has its own limit, whose passing is its failure.
type judgeQueue struct{ quick, slow workerPool }

func newJudgeQueue(d kind.Description) judgeQueue {
	cores := int64(runtime.GOMAXPROCS(0))
	if d.IsExternal() {
		return judgeQueue{slow: workerPool{semaphore.NewWeighted(cores), 90 * time.Second}}
	}
	return judgeQueue{
		quick: workerPool{semaphore.NewWeighted(2 * cores), 100 * time.Millisecond},
		slow:  workerPool{semaphore.NewWeighted(max(cores/2, 1)), 20 * time.Second},
	}
}

// run runs a job in a team's turn. The job must stop soon after its context ends.
func (c judgeQueue) run(ctx context.Context, turn *semaphore.Weighted, job func(context.Context) error) error {
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	err := context.DeadlineExceeded
	if c.quick.slots != nil {
		err = c.quick.run(ctx, job)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = c.slow.run(ctx, job)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return invalidSpec(fmt.Errorf("it was not judged within %v: make it simpler", c.slow.limit))
	}
	return err
}
