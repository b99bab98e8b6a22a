package runner

import "time"

// These are not measured on Windows.

func processPeak() *int64        { return nil }
func threadTime() *time.Duration { return nil }
