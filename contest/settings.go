// Package contest hosts a contest over the API of the ICFP Contest 2016. docs/contest.md has its rules.
package contest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

// Rule is a way of giving points.
type Rule string

// The rules.
const (
	// Rule2016 shares the size of a problem's key among its solvers. It is for origami only.
	Rule2016 Rule = "2016"
	// Plain gives each answer points by its own worth alone.
	Plain Rule = "plain"
)

// Unix is a time in seconds.
type Unix int64

// Time returns it in UTC.
func (t Unix) Time() time.Time { return time.Unix(int64(t), 0).UTC() }

func (t Unix) String() string { return t.Time().Format("2006-01-02 15:04:05 UTC") }

// Seconds is a length of time.
type Seconds int64

// Duration returns the same length.
func (s Seconds) Duration() time.Duration { return time.Duration(s) * time.Second }

// String writes it as a flag takes it, such as 1h30m.
func (s Seconds) String() string {
	written := strings.Replace(s.Duration().String(), "m0s", "m", 1)
	return strings.Replace(written, "h0m", "h", 1)
}

// Add returns a time so much later.
func (t Unix) Add(s Seconds) Unix { return t + Unix(s) }

// instant is a time in Unix milliseconds.
type instant int64

func (t Unix) instant() instant { return instant(t) * 1000 }

// Settings are fixed when a contest is made. Everyone may read them.
type Settings struct {
	Title   string      `json:"title"`
	Kind    kind.Name   `json:"kind"`
	Options kind.Values `json:"options"`
	Rule    Rule        `json:"rule"`
	// Digest is that of a user's own puzzle, as it was when the contest was made.
	Digest string `json:"digest,omitempty"`

	// Snapshots are an Interval apart. Every time is the start plus whole intervals.
	Start    Unix    `json:"start"`
	End      Unix    `json:"end"`
	Interval Seconds `json:"interval"`
	// Teams may publish from FirstPublish to LastPublish. All of these may be zero for none.
	FirstPublish Unix `json:"first_publish"`
	LastPublish  Unix `json:"last_publish"`
	Freeze       Unix `json:"freeze"`
	Lightning    Unix `json:"lightning"`

	// A team must leave Gap seconds between requests, and may make Quota of each sort in
	// every Window. A Gap or Quota of zero is no limit.
	Gap    float64 `json:"rate_gap"`
	Quota  int     `json:"rate_limit"`
	Window Seconds `json:"rate_window"`
}

// maxSnapshots bounds the intervals of a contest, as every client fetches their whole list.
const maxSnapshots = 10_000

// Schedule returns the settings of 2016 for a contest of any length. Teams may publish from a third
// of it until its last interval.
func Schedule(start time.Time, length, interval time.Duration) Settings {
	s := Settings{Start: Unix(start.Unix()), Interval: Seconds(interval.Seconds()), Gap: 0.9, Quota: 1000, Window: 3600}
	s.End = s.Start.Add(Seconds(length.Seconds()))
	if intervals := s.intervalsTo(s.End); intervals > 1 {
		third := (intervals + 2) / 3
		s.FirstPublish, s.LastPublish = s.tick(third), s.End.Add(-s.Interval)
	}
	return s
}

// intervalsTo counts the whole intervals from the start to a time, and tick returns the time after so many.
func (s Settings) intervalsTo(t Unix) int64  { return int64(t-s.Start) / int64(max(s.Interval, 1)) }
func (s Settings) tick(intervals int64) Unix { return s.Start.Add(Seconds(intervals) * s.Interval) }

// Validate says what is wrong with settings that no contest may have.
func (s Settings) Validate() error {
	// Within these, no sum of times overflows.
	const lastStart Unix = 253_402_300_799 // the end of the year 9999
	const century Seconds = 100 * 366 * 24 * 3600
	isTooLong := s.End > s.Start.Add(century) || max(s.Interval, s.Window) > century || s.Gap > float64(century)
	switch {
	case s.Start > lastStart || isTooLong:
		return errors.New("a contest must start before the year 10000, and none of its lengths may pass a century")
	case s.Interval < 1 || s.Window < 1:
		return errors.New("the interval and the rate window must be at least a second")
	case s.Start < 1 || s.End == s.Start || !s.isTick(s.End):
		return setting.Errorf("the length must be a whole number of intervals of %v: choose another {interval}", s.Interval)
	case s.intervalsTo(s.End) > maxSnapshots:
		return setting.Errorf("a contest may have %d intervals: raise {interval}", maxSnapshots)
	case s.Rule != Rule2016 && s.Rule != Plain:
		return fmt.Errorf("there is no rule %q: choose %s or %s", s.Rule, Rule2016, Plain)
	case s.Gap < 0 || math.IsNaN(s.Gap) || s.Quota < 0:
		return errors.New("a rate limit cannot be below zero")
	case s.FirstPublish > s.LastPublish || s.FirstPublish == 0 && s.LastPublish != 0:
		return errors.New("the first time to publish must not be after the last")
	}
	for _, t := range []Unix{s.FirstPublish, s.LastPublish, s.Freeze, s.Lightning} {
		if t != 0 && !s.isTick(t) {
			return fmt.Errorf("%v is not the start plus whole intervals of %v, up to the end", t, s.Interval)
		}
	}
	return nil
}

// isTick reports whether a snapshot is due at a time.
func (s Settings) isTick(t Unix) bool {
	return s.Start <= t && t <= s.End && s.tick(s.intervalsTo(t)) == t
}

func (s Settings) isRunning(now instant) bool {
	return s.Start.instant() <= now && now < s.End.instant()
}

// shownAt returns the time whose leaderboard a snapshot shows.
func (s Settings) shownAt(t Unix) Unix { return min(t, cmp.Or(s.Freeze, t)) }
