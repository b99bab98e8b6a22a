//go:build unix && !linux

package supervise

// Here a process that leaves its group is not found, and a run's time is that of the plain clock.

func adoptOrphans() bool      { return false }
func descendants() []int      { return nil }
func killsAllAtOnce() bool    { return false }
func sampleProcesses() sample { return sample{} }
