package runner

import "time"

// These are not measured on Windows.

func ownPeak() *int64            { return nil }
func threadTime() *time.Duration { return nil }
