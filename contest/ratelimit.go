package contest

import (
	"math"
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
	last instant
	// reserved is the turn that a page waits for.
	reserved instant
	window   int64
	counts   [requestClasses]int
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

// gap returns the least time between a team's requests.
func (p *rateLimiter) gap() instant { return instant(math.Ceil(p.settings.Gap*1000 - 1e-6)) }

// isReserved reports whether a page's turn is near. After the clock was set back, none is.
func (p *rateLimiter) isReserved(own *teamUsage, now instant) bool {
	return own.reserved-p.gap() <= now && now < own.reserved+p.gap()
}

// admit follows 2016, where even a request that is too early restarts the gap.
func (p *rateLimiter) admit(team teamID, sort requestClass, now instant) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	own := p.of(team)
	since := now - own.last
	own.last = now
	if 0 <= since && since < p.gap() || p.isReserved(own, now) {
		return errTooFast
	}
	return p.count(own, sort, now)
}

// tooEarly is how long a page must wait for its turn.
type tooEarly instant

func (tooEarly) Error() string { return "Waiting for your team's turn." }

// admitFromPage keeps the team's next turn for a submission that is too early, and returns tooEarly. So a
// program that takes every turn cannot shut its team's page out.
func (p *rateLimiter) admitFromPage(team teamID, now instant) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	own := p.of(team)
	if !p.isReserved(own, now) {
		own.reserved = min(own.last, now) + p.gap()
	}
	if now < own.reserved {
		return tooEarly(own.reserved - now)
	}
	own.last, own.reserved = now, 0
	return p.count(own, submissions, now)
}

func (p *rateLimiter) count(own *teamUsage, sort requestClass, now instant) error {
	s := p.settings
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
