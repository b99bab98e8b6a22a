package supervise

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// Resident memory is watched, not limited by the kernel. An rlimit counts what is only
// reserved, which stops Go and Java at their start, and a cgroup needs rights that users lack.

// CapsMemory says whether Limits.Memory is enforced on this system.
func CapsMemory() bool { return capsMemory() }

var capsMemory = sync.OnceValue(func() bool { return residentBytes(os.Getpid()) > 0 })

// heldBy counts a page that processes share only once, if that could decide against the limit.
func heldBy(pids []int, limit int64) int64 {
	var resident, shared int64
	for _, pid := range pids {
		resident += residentBytes(pid)
	}
	if resident <= limit || len(pids) == 1 {
		return resident
	}
	for _, pid := range pids {
		share := procBytes(pid, "smaps_rollup", "Pss:")
		if share == 0 { // it has ended, or the kernel does not tell
			share = residentBytes(pid)
		}
		shared += share
	}
	return shared
}

// residentBytes asks the other threads of a process whose first has ended, as that one then tells of no memory.
func residentBytes(pid int) int64 {
	if resident := procBytes(pid, "status", "VmRSS:"); resident > 0 {
		return resident
	}
	threads, _ := os.ReadDir("/proc/" + strconv.Itoa(pid) + "/task") // a process that has gone has none
	for _, thread := range threads {
		if resident := procBytes(pid, "task/"+thread.Name()+"/status", "VmRSS:"); resident > 0 {
			return resident
		}
	}
	return 0
}

// procBytes reads a line such as "VmRSS: 120 kB". It returns 0 for a process that has gone.
func procBytes(pid int, file, label string) int64 { return procNumber(pid, file, label) << 10 }

func procNumber(pid int, file, label string) int64 {
	content, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + file)
	_, rest, _ := strings.Cut(string(content), "\n"+label)
	var number int64
	_, _ = fmt.Sscan(rest, &number)
	return number
}

// prepareMemory lets the next command's stack take what its memory allows, as contest judges do. It
// also gives back what earlier runs took: the kernel starts a command's peak at the supervisor's, which it returns.
func prepareMemory(limit int64) (inherited int64) {
	// Each thread reserves as much as the stack may take, which must not be more than the machine has. Where
	// the user limits what may be reserved, the stack stays as it is.
	const uncappedStack, lean = 2 << 30, 24 << 20
	var stack, reservable unix.Rlimit
	var machine unix.Sysinfo_t
	mayReserve := unix.Getrlimit(unix.RLIMIT_AS, &reservable) == nil && reservable.Cur == unix.RLIM_INFINITY
	if mayReserve && unix.Getrlimit(unix.RLIMIT_STACK, &stack) == nil && unix.Sysinfo(&machine) == nil {
		half := uint64(machine.Totalram) * uint64(machine.Unit) / 2 //nolint:unconvert // it is 32 bits on some systems
		stack.Cur = min(uint64(cmp.Or(limit, uncappedStack)), half, stack.Max)
		_ = unix.Setrlimit(unix.RLIMIT_STACK, &stack) // it is within the hard limit
	}
	peak := func() int64 { return procBytes(os.Getpid(), "status", "VmHWM:") }
	if peak() > lean {
		debug.FreeOSMemory()
		_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // resets the peak, where the kernel can
	}
	return peak()
}
