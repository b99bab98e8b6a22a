//go:build !linux

package supervise

import "context"

// CapsMemory says whether Run.Memory is enforced on this system.
func CapsMemory() bool { return false }

func watchMemory(ctx context.Context, _ int64) (context.Context, func() int64) {
	return ctx, func() int64 { return 0 }
}

func prepareMemory(int64) int64 { return 0 }
