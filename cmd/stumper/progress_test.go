package main

import (
	"testing"
	"time"
)

func TestTheGuessAtTheTimeLeftWaitsAndThenGrowsWithAStall(t *testing.T) {
	for _, c := range []struct {
		elapsed time.Duration
		share   float64
		want    string
	}{
		{2 * time.Second, 0.05, "2s so far"},
		{8 * time.Second, 0.5, "8s so far, about 10s left"},
		{32 * time.Second, 0.5, "32s so far, about 35s left"},
		{time.Minute, 0.12, "1m0s so far, about 8m0s left"},
	} {
		if got := timeText(c.elapsed, c.share); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
