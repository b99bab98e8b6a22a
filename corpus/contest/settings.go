// Package contest hosts a contest over the API of the ICFP Contest 2016. docs/contest.md has its rules.
package contest

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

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

// instant is a time in Unix milliseconds.
type instant int64

func (t Unix) instant() instant { return instant(t) * 1000 }

// Settings are fixed when a contest is made. Everyone may read them.
type Settings struct {
	Title   string      `json:"title"`
	Kind    kind.Name   `json:"kind"`
	Options kind.Values `json:"options"`
	Rule    Rule        `json:"rule"`

	// Snapshots are Interval seconds apart. Every time is the start plus whole intervals.
	Start    Unix  `json:"start"`
	End      Unix  `json:"end"`
	Interval int64 `json:"interval"`
	// Teams may publish from FirstPublish to LastPublish. All of these may be zero for none.
	FirstPublish Unix `json:"first_publish"`
	LastPublish  Unix `json:"last_publish"`
	Freeze       Unix `json:"freeze"`
	Lightning    Unix `json:"lightning"`

	// A team must leave Gap seconds between requests, and may make Quota of each sort in
	// every Window seconds. A Gap or Quota of zero is no limit.
	Gap    float64 `json:"rate_gap"`
	Quota  int     `json:"rate_limit"`
	Window int64   `json:"rate_window"`
}

// MaxSnapshots bounds the intervals of a contest, as every client fetches their whole list.
const MaxSnapshots = 10_000

// Schedule returns the settings of 2016 for a contest of any length. Teams may publish from a third
// of it until its last interval.
func Schedule(start time.Time, length, interval time.Duration) Settings {
	s := Settings{Start: Unix(start.Unix()), Interval: int64(interval.Seconds()), Gap: 0.9, Quota: 1000, Window: 3600}
	s.End = s.Start + Unix(length.Seconds())
	if intervals := int64(s.End-s.Start) / max(s.Interval, 1); intervals > 1 {
		s.FirstPublish = s.Start + Unix((intervals+2)/3*s.Interval)
		s.LastPublish = s.End - Unix(s.Interval)
	}
	return s
}

func (s Settings) validate() error {
	length := int64(s.End - s.Start)
	switch {
	case s.Interval < 1 || s.Window < 1:
		return errors.New("the interval and the rate window must be at least a second")
	case s.Start < 1 || length < s.Interval || length%s.Interval != 0:
		return fmt.Errorf("the length must be a whole number of intervals of %v: choose another --interval", s.interval())
	case length/s.Interval > MaxSnapshots:
		return fmt.Errorf("a contest may have %d intervals: raise --interval", MaxSnapshots)
	case s.Rule != Rule2016 && s.Rule != Plain:
		return fmt.Errorf("there is no rule %q: choose %s or %s", s.Rule, Rule2016, Plain)
	case s.Gap < 0 || s.Quota < 0:
		return errors.New("a rate limit cannot be below zero")
	case s.FirstPublish > s.LastPublish || s.FirstPublish == 0 && s.LastPublish != 0:
		return errors.New("the first time to publish must not be after the last")
	}
	for _, t := range []Unix{s.FirstPublish, s.LastPublish, s.Freeze, s.Lightning} {
		if t != 0 && !s.isTick(t) {
			return fmt.Errorf("%v is not the start plus whole intervals of %v, up to the end", t, s.interval())
		}
	}
	return nil
}

func (s Settings) interval() string { return span(s.Interval) }

// span writes some seconds as a flag takes them, such as 1h30m.
func span(seconds int64) string {
	written := (time.Duration(seconds) * time.Second).String()
	return strings.Replace(strings.Replace(written, "m0s", "m", 1), "h0m", "h", 1)
}

// isTick reports whether a snapshot is due at a time.
func (s Settings) isTick(t Unix) bool {
	return s.Start <= t && t <= s.End && int64(t-s.Start)%s.Interval == 0
}

func (s Settings) isRunning(now instant) bool {
	return s.Start.instant() <= now && now < s.End.instant()
}

// shownAt returns the time whose leaderboard a snapshot shows.
func (s Settings) shownAt(t Unix) Unix { return min(t, cmp.Or(s.Freeze, t)) }
