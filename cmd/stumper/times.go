package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"
)

func timeoutOf(c *cli.Context) (time.Duration, error) { return durationOf(c, "timeout") }

// spanOf reads a duration. A bare number is seconds.
func spanOf(typed string) (time.Duration, error) {
	if d, err := time.ParseDuration(typed); err == nil {
		return d, nil
	}
	return time.ParseDuration(typed + "s")
}

// durationOf reads one that is above zero.
func durationOf(c *cli.Context, flag string) (time.Duration, error) {
	typed := c.String(flag)
	if typed == "" && !c.IsSet(flag) {
		return 0, nil
	}
	d, err := spanOf(typed)
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("--%s must be a time above zero, such as 500ms, 10s or 2h, not %q", flag, typed)
	}
	return d, nil
}

func secondsOf(c *cli.Context, flag string) (time.Duration, error) {
	d, err := durationOf(c, flag)
	if err == nil && d%time.Second != 0 {
		err = fmt.Errorf("--%s must be whole seconds, not %v", flag, d)
	}
	return d, err
}

// timeOf reads a time, or a duration after some base. A flag that is not set gives the base.
func timeOf(c *cli.Context, flag string, base time.Time) (time.Time, error) {
	// Fewer seconds than this, which is in 2001, are meant as a duration.
	const earliest = 1_000_000_000
	typed := strings.TrimSpace(c.String(flag))
	if !c.IsSet(flag) || typed == "now" && flag == "start" {
		return base, nil
	}
	if seconds, err := strconv.ParseInt(typed, 10, 64); err == nil && seconds >= earliest && seconds < 100*earliest {
		return time.Unix(seconds, 0), nil
	}
	if mayBeClockOrDate(typed) {
		return base, fmt.Errorf("--%s %s could be a time of day, a date or seconds: "+
			"write a time such as 2027-03-01T09:00, or give a duration its unit, as in %[2]ss", flag, typed)
	}
	if d, err := spanOf(typed); err == nil {
		return base.Add(d), nil
	}
	// The last layout is how Stumper prints a time.
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly,
		"2006-01-02T15:04:05 UTC",
	} {
		zone := time.Local
		if strings.HasSuffix(layout, "UTC") {
			zone = time.UTC
		}
		if at, err := time.ParseInLocation(layout, strings.Replace(typed, " ", "T", 1), zone); err == nil {
			return at, nil
		}
	}
	return base, fmt.Errorf("--%s must be a time such as 2027-03-01T09:00, or a duration such as 24h, not %q", flag, typed)
}

// mayBeClockOrDate reports whether a bare number reads as 0900, 9.30, 20270301 or the like.
func mayBeClockOrDate(typed string) bool {
	if len(typed) == len("930") {
		typed = "0" + typed
	}
	return slices.ContainsFunc([]string{"1504", "15.04", "060102", "20060102", "02012006", "01022006"},
		func(layout string) bool {
			_, err := time.Parse(layout, typed)
			return err == nil
		})
}
