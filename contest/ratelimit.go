package contest

import (
	"sync"

	"golang.org/x/sync/semaphore"
)

// requestClass is a sort of request with a quota of its own.
type requestClass int

const (
	hellos requestClass = iota
	lists
	states
	blobs
	submissions
	requestClasses
)

// teamUsage is what a team has asked of late. A restart forgets it.
type teamUsage struct {
	last   instant
	window int64
	counts [requestClasses]int
	// busy counts its submissions that are being read or judged.
	busy int
	// judging is held for each of them in turn.
	judging *semaphore.Weighted
}

// rateLimiter keeps teams to the rate limits.
type rateLimiter struct {
	settings Settings
	mutex    sync.Mutex
	teams    map[teamID]*teamUsage
}

func (p *rateLimiter) of(team teamID) *teamUsage {
	if p.teams[team] == nil {
		p.teams[team] = &teamUsage{judging: semaphore.NewWeighted(1)}
	}
	return p.teams[team]
}

// admit follows 2016, where even a request that is too early restarts the gap.
func (p *rateLimiter) admit(team teamID, sort requestClass, now instant) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	own, s := p.of(team), p.settings
	since := now - own.last
	own.last = now
	if 0 <= since && float64(since)/1000 < s.Gap {
		return errTooFast
	}
	if window := int64(now-s.Start.instant()) / s.Window.Duration().Milliseconds(); window != own.window {
		own.window, own.counts = window, [requestClasses]int{}
	}
	own.counts[sort]++
	if s.Quota > 0 && own.counts[sort] > s.Quota {
		return errTooMany
	}
	return nil
}

// enter bounds a team's submissions in flight, whatever the rate limits. It returns the team's
// turn at the judge, and a function to call at the end.
func (p *rateLimiter) enter(team teamID) (turn *semaphore.Weighted, leave func(), err error) {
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
