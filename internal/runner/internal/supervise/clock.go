package supervise

import "time"

// A run that has been kept waiting is stopped all the same after this many times its timeout, and some more.
const mostSlowdown, leastPatience = 20, 5 * time.Second

// sample is what a look at a command's processes shows.
type sample struct {
	// runnable counts the threads that are running or waiting for a core, and threads all of them.
	runnable, threads int
	// cpu is what they have used so far, with those that have ended.
	cpu  time.Duration
	pids []int
}

// clock tells the time that a run would have taken on an idle machine.
//
// There, a run is either asleep or working. Its sleep is estimated by sampling: an interval counts as sleep if
// no thread is runnable at its end. Its work takes its CPU time, divided among as many cores as it has
// runnable threads, up to its own. Waiting for a core is neither, and so does not count, unless it was the
// run's own threads that had the cores.
type clock struct {
	start, last time.Time
	cores       int
	// idleTime is the estimate up to the last sample. It is unknown until there is one.
	idleTime time.Duration
	latest   sample
}

func newClock(cores int) *clock {
	now := time.Now()
	return &clock{start: now, last: now, cores: max(cores, 1)}
}

func (c *clock) add(s sample, now time.Time) {
	if s.runnable == 0 {
		c.idleTime += now.Sub(c.last)
	}
	s.cpu = max(s.cpu, c.latest.cpu) // a process that is ending may be missed by a look
	c.idleTime += (s.cpu - c.latest.cpu) / time.Duration(min(max(s.runnable, 1), c.cores))
	c.last, c.latest = now, s
}

// read parts the time since the start into the run's own and that of waiting. A difference that is
// within the error of the estimate counts as none, so that an idle machine goes by the plain clock.
func (c *clock) read(now time.Time) (own, waited time.Duration) {
	const leastWait = 30 * time.Millisecond
	wall := now.Sub(c.start)
	if waited = wall - c.idleTime - now.Sub(c.last); waited < max(leastWait, wall/10) {
		waited = 0
	}
	return wall - waited, waited
}
