package contest

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// counter is a sort of request with a quota of its own.
type counter int

const (
	hellos counter = iota
	lists
	blobs
	submissions
	counters
)

// pace is what a team has asked of late. A restart forgets it.
type pace struct {
	last   instant
	window int64
	counts [counters]int
	// busy counts its submissions that are being read or judged.
	busy int
	// judging is held for each of them in turn.
	judging *semaphore.Weighted
}

// pacer keeps teams to the rate limits.
type pacer struct {
	settings Settings
	mutex    sync.Mutex
	teams    map[teamID]*pace
}

func (p *pacer) of(team teamID) *pace {
	if p.teams[team] == nil {
		p.teams[team] = &pace{judging: semaphore.NewWeighted(1)}
	}
	return p.teams[team]
}

// admit follows 2016, where even a request that is too early restarts the gap.
func (p *pacer) admit(team teamID, sort counter, now instant) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	own, s := p.of(team), p.settings
	since := now - own.last
	own.last = now
	if 0 <= since && float64(since)/1000 < s.Gap {
		return errTooFast
	}
	if window := int64(now-s.Start.instant()) / (s.Window * 1000); window != own.window {
		own.window, own.counts = window, [counters]int{}
	}
	own.counts[sort]++
	if s.Quota > 0 && own.counts[sort] > s.Quota {
		return errTooMany
	}
	return nil
}

// enter bounds a team's submissions in flight, whatever the rate limits. It returns the team's
// turn at the judge, and a function to call at the end.
func (p *pacer) enter(team teamID) (turn *semaphore.Weighted, leave func(), err error) {
	const mostBusy = 16
	p.mutex.Lock()
	defer p.mutex.Unlock()
	own := p.of(team)
	if own.busy == mostBusy {
		return nil, nil, errTooFast
	}
	own.busy++
	return own.judging, func() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		own.busy--
	}, nil
}

// lane runs a few jobs at a time, for a bounded time each, in the order that they came.
type lane struct {
	places *semaphore.Weighted
	limit  time.Duration
}

func (l lane) run(ctx context.Context, job func(context.Context) error) error {
	if err := l.places.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.places.Release(1)
	ctx, stop := context.WithTimeout(ctx, l.limit)
	defer stop()
	return job(ctx)
}

// court judges. Nearly every answer takes a millisecond. One that takes long starts again in
// a lane that has only half the cores, so that no number of them can hold up the rest.
type court struct{ quick, slow lane }

func newCourt() court {
	cores := int64(runtime.GOMAXPROCS(0))
	return court{
		quick: lane{semaphore.NewWeighted(2 * cores), 100 * time.Millisecond},
		slow:  lane{semaphore.NewWeighted(max(cores/2, 1)), 20 * time.Second},
	}
}

// hear runs a job in a team's turn. The job must stop soon after its context ends.
func (c court) hear(ctx context.Context, turn *semaphore.Weighted, job func(context.Context) error) error {
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	err := c.quick.run(ctx, job)
	if errors.Is(err, context.DeadlineExceeded) {
		err = c.slow.run(ctx, job)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return invalidSpec(fmt.Errorf("it was not judged within %v: make it simpler", c.slow.limit))
	}
	return err
}
