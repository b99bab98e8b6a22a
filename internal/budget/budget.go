// Package budget counts a search's effort in steps, which do not depend on the clock.
package budget

import (
	"context"
	"math"
)

// Steps measures effort. Each solver weighs its work so that a step takes about a
// microsecond on the machine of docs/benchmarks.md.
type Steps int64

// Work is a thousandth of a step, for the small operations of an inner loop. Each solver's
// charges are nanoseconds, rounded from a profile. BenchmarkStep in package kind/all holds
// their sums against the clock. Changing one changes what a seed gives.
type Work int64

// Useful amounts of steps.
const (
	Millisecond Steps = 1000
	Second            = 1000 * Millisecond
	unlimited   Steps = math.MaxInt64 / 4000
)

const (
	perStep   Work = 1000
	pollEvery      = 200 * perStep
)

// Meter counts the work of one search, and tells it when to stop: at its limit,
// which repeats from run to run, or when its context ends, which does not.
type Meter struct {
	done     <-chan struct{}
	used     Work
	limit    Work // of the current turn
	total    Work
	nextPoll Work
	stopped  bool
}

// New returns a meter with the given limit. A limit of zero is none.
func New(ctx context.Context, limit Steps) *Meter {
	if limit <= 0 || limit > unlimited {
		limit = unlimited
	}
	return &Meter{done: ctx.Done(), limit: Work(limit) * perStep, total: Work(limit) * perStep}
}

// Add records work.
func (m *Meter) Add(w Work) { m.used += w }

// Spend records work and reports whether the search may go on.
func (m *Meter) Spend(w Work) bool {
	m.used += w
	return !m.Over()
}

// Over reports whether the search must stop.
func (m *Meter) Over() bool {
	if m.used >= m.nextPoll {
		m.nextPoll = m.used + pollEvery
		select {
		case <-m.done:
			m.stopped = true
		default:
		}
	}
	return m.stopped || m.used >= m.limit
}

// Used returns the steps so far, rounded up.
func (m *Meter) Used() Steps { return Steps((m.used + perStep - 1) / perStep) }

// Within runs a part of the search, for which Over comes after at most n more steps.
func (m *Meter) Within(n Steps, part func()) {
	limit := m.limit
	m.limit = min(limit, m.used+Work(n)*perStep)
	part()
	m.limit = limit
}

// Overrun runs a part that cannot be taken up again halfway, past the end of
// any Within around it. The meter's own limit still holds.
func (m *Meter) Overrun(part func()) {
	limit := m.limit
	m.limit = m.total
	part()
	m.limit = limit
}

// Luby returns term i, from 1, of the restart schedule 1 1 2 1 1 2 4 1 …
func Luby(i int) int {
	for size := 1; ; size = 2*size + 1 {
		if i == size {
			return (size + 1) / 2
		}
		if i < size {
			return Luby(i - size/2)
		}
	}
}

// Ended reports whether the context has ended. Work that cannot be taken up again
// halfway asks this instead of Over.
func (m *Meter) Ended() bool {
	m.Over()
	return m.stopped
}

// UntilDone returns the result of some work that cannot stop itself, or false as soon as the
// context ends. The work then runs on unheeded, so it must touch nothing but its own.
func UntilDone[T any](ctx context.Context, work func() T) (result T, finished bool) {
	done := make(chan T, 1)
	go func() { done <- work() }()
	select {
	case result = <-done:
		return result, true
	case <-ctx.Done():
		return result, false
	}
}
