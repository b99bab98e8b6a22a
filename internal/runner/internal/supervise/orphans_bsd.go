//go:build unix && !linux

package supervise

// Here a process that leaves its group is not found.

func adoptOrphans() bool { return false }
func descendants() []int { return nil }
