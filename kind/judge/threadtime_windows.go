package judge

import "time"

// These are not measured on Windows.

func threadTime() (time.Duration, bool)   { return 0, false }
func threadWaiting() func() time.Duration { return func() time.Duration { return 0 } }
