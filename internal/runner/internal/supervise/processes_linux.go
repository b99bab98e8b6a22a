package supervise

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

func adoptOrphans() bool { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == nil }

// killsAllAtOnce kills every other process of the supervisor's PID namespace, if it has one of its own.
func killsAllAtOnce() bool {
	if os.Getpid() != 1 {
		return false
	}
	_ = unix.Kill(-1, unix.SIGKILL) // there may be none left
	return true
}

// listsChildren says whether the kernel lists each thread's children, which spares a look at every process.
var listsChildren = sync.OnceValue(func() bool {
	return unix.Access("/proc/thread-self/children", unix.R_OK) == nil
})

// descendants lists the processes beneath this one.
func descendants() []int {
	childrenOf := listedChildren
	if !listsChildren() {
		children := map[int][]int{}
		for _, pid := range numbersIn("/proc") {
			parent := statOf("/proc/" + strconv.Itoa(pid)).parent
			children[parent] = append(children[parent], pid)
		}
		childrenOf = func(pid int) []int { return children[pid] }
	}
	found, isSeen := childrenOf(os.Getpid()), map[int]bool{}
	for i := 0; i < len(found); i++ {
		if !isSeen[found[i]] { // ids that were given out again must not make a loop
			isSeen[found[i]] = true
			found = append(found, childrenOf(found[i])...)
		}
	}
	return found
}

func listedChildren(pid int) (children []int) {
	for _, thread := range threadsOf(pid) {
		listed, _ := os.ReadFile(thread + "/children") // a thread that has gone has none
		for word := range strings.FieldsSeq(string(listed)) {
			if child, err := strconv.Atoi(word); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}

// threadsOf lists the folders in /proc of a process's threads.
func threadsOf(pid int) (dirs []string) {
	tasks := "/proc/" + strconv.Itoa(pid) + "/task/"
	for _, tid := range numbersIn(tasks) {
		dirs = append(dirs, tasks+strconv.Itoa(tid))
	}
	return dirs
}

func numbersIn(dir string) (numbers []int) {
	entries, _ := os.ReadDir(dir) // a process that has gone has none
	for _, e := range entries {
		if n, err := strconv.Atoi(e.Name()); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// stat is what the file of that name tells of a process or a thread. It is zero for one that has gone.
type stat struct {
	isRunnable             bool
	parent, group, threads int
	// cpu includes that of the children which it has waited for.
	cpu time.Duration
}

func statOf(dir string) stat {
	// These are places after the name in brackets, which may hold spaces. Times are in ticks.
	const state, parent, group, userTime, threads, tick = 0, 1, 2, 11, 17, 10 * time.Millisecond
	content, _ := os.ReadFile(dir + "/stat")
	fields := strings.Fields(string(content[bytes.LastIndexByte(content, ')')+1:]))
	if len(fields) <= threads {
		return stat{}
	}
	number := func(i int) int { n, _ := strconv.Atoi(fields[i]); return n }
	ticks := number(userTime) + number(userTime+1) + number(userTime+2) + number(userTime+3)
	return stat{fields[state] == "R", number(parent), number(group), number(threads), time.Duration(ticks) * tick}
}

// sampleProcesses looks at the processes beneath this one.
func sampleProcesses() sample {
	s := sample{pids: descendants()}
	for _, pid := range s.pids {
		process := statOf("/proc/" + strconv.Itoa(pid))
		s.threads, s.cpu = s.threads+process.threads, s.cpu+process.cpu
		if process.threads == 1 {
			if process.isRunnable {
				s.runnable++
			}
			continue
		}
		for _, thread := range threadsOf(pid) {
			if statOf(thread).isRunnable {
				s.runnable++
			}
		}
	}
	return s
}

// isDescendant reports whether a process or a thread is beneath this one.
func isDescendant(id int) bool {
	const deepest = 2 * mostTasks
	for range deepest {
		if id = statOf("/proc/" + strconv.Itoa(id)).parent; id == os.Getpid() || id == 0 {
			break
		}
	}
	return id == os.Getpid()
}
