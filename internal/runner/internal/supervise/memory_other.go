//go:build !linux

package supervise

// CapsMemory says whether Limits.Memory is enforced on this system.
func CapsMemory() bool { return false }

func heldBy([]int, int64) int64 { return 0 }

func prepareMemory(int64) int64 { return 0 }
