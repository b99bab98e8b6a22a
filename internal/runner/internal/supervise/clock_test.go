package supervise

import (
	"testing"
	"time"
)

func TestTheClockTellsTheTimeOfAnIdleMachine(t *testing.T) {
	const step = 10 * time.Millisecond
	for name, c := range map[string]struct {
		cores, runnable int
		// share is how many cores' worth it gets, and want its own time in a second.
		share float64
		want  time.Duration
	}{
		"asleep":                        {2, 0, 0, time.Second},
		"working":                       {2, 1, 1, time.Second},
		"working, but for noise":        {2, 1, 0.95, time.Second},
		"kept waiting":                  {2, 1, 0.25, time.Second / 4},
		"its own threads take turns":    {2, 64, 2, time.Second},
		"two threads, with one core":    {2, 2, 1, time.Second / 2},
		"many threads on its only core": {1, 64, 1, time.Second},
	} {
		clock := newClock(c.cores)
		for at := step; at <= time.Second; at += step {
			clock.add(sample{runnable: c.runnable, cpu: time.Duration(c.share * float64(at))}, clock.start.Add(at))
		}
		if own, waited := clock.read(clock.start.Add(time.Second)); own != c.want || own+waited != time.Second {
			t.Errorf("%s: %s of its own, and %s of waiting", name, own, waited)
		}
	}
}
