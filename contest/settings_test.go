package contest

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestSettingsAreHeldToTheirLimits(t *testing.T) {
	const day, year = 24 * time.Hour, 366 * 24 * time.Hour
	lastSecond := time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)
	withGap := func(gap float64) Settings {
		s := unlimited()
		s.Gap = gap
		return s
	}
	for name, c := range map[string]struct {
		settings  Settings
		complaint string
	}{
		"the most intervals":  {Schedule(start.Time(), maxSnapshots*time.Second, time.Second), ""},
		"one interval more":   {Schedule(start.Time(), (maxSnapshots+1)*time.Second, time.Second), "raise interval"},
		"a century":           {Schedule(start.Time(), 100*year, year), ""},
		"a year more":         {Schedule(start.Time(), 101*year, year), "century"},
		"the last start":      {Schedule(lastSecond, day, day), ""},
		"a second later":      {Schedule(lastSecond.Add(time.Second), day, day), "year 10000"},
		"an endless gap":      {withGap(math.Inf(1)), "century"},
		"a gap of no number":  {withGap(math.NaN()), "rate limit"},
		"part of an interval": {Schedule(start.Time(), 90*time.Minute, time.Hour), "whole number of intervals"},
	} {
		c.settings.Rule = Plain
		err := c.settings.Validate()
		if (err == nil) != (c.complaint == "") || err != nil && !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%s: got %v, want %q", name, err, c.complaint)
		}
	}
}
