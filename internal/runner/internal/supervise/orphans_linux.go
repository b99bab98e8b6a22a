package supervise

import (
	"bytes"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func adoptOrphans() bool { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == nil }

// descendants lists the processes beneath this one.
func descendants() []int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc") // without it, only the group is reached
	for _, e := range entries {
		if pid, err := strconv.Atoi(e.Name()); err == nil {
			parent := parentOf(pid)
			children[parent] = append(children[parent], pid)
		}
	}
	found := children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
		delete(children, found[i]) // ids that were given out again must not make a loop
	}
	return found
}

// parentOf returns 0 for a process that has gone.
func parentOf(pid int) int {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	// The name in brackets may hold spaces. After it come the state and the parent.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < 2 {
		return 0
	}
	parent, _ := strconv.Atoi(fields[1])
	return parent
}

// countTasks counts the threads of all processes beneath this one, and stops once they are past a limit.
func countTasks(limit int) (count int) {
	for _, pid := range descendants() {
		threads, _ := os.ReadDir("/proc/" + strconv.Itoa(pid) + "/task") // a process that has gone has none
		if count += len(threads); count > limit {
			break
		}
	}
	return count
}
