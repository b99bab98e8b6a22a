package bench

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// clockTick is the unit of the times in /proc, which Linux fixes for user programs.
const clockTick = 10 * time.Millisecond

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// endMarked kills the processes other than the shell that carry the run's mark in
// their environment, which even a daemon keeps. It looks again until none is left,
// as one may fork meanwhile.
func endMarked(shell int, mark string) (used usage) {
	counted := map[int]bool{shell: true}
	_ = syscall.Kill(-shell, syscall.SIGSTOP) // so that nothing is reaped, and counted twice
	for range 100 {
		found := false
		for _, pid := range processesSince(shell) {
			dir := "/proc/" + strconv.Itoa(pid)
			environment, _ := os.ReadFile(dir + "/environ") // empty for others' processes, and ended ones
			if pid == shell || !bytes.Contains(environment, []byte(mark+"\x00")) {
				continue
			}
			found = true
			if !counted[pid] {
				counted[pid] = true
				used.add(dir)
			}
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended by now
		}
		if !found {
			break
		}
		time.Sleep(time.Millisecond)
	}
	return used
}

// processesSince lists the processes that may have started after the given one.
// Their ids lie between its and the last one given out, wrapping round.
func processesSince(first int) []int {
	load, _ := os.ReadFile("/proc/loadavg") // without it, every process is listed
	last, _ := strconv.Atoi(strings.TrimSpace(string(load[bytes.LastIndexByte(load, ' ')+1:])))
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, e := range entries {
		if pid, err := strconv.Atoi(e.Name()); err == nil && (pid > first || last < first) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func (u *usage) add(dir string) {
	stat, _ := os.ReadFile(dir + "/stat")
	// The name in brackets may hold spaces. After it, fields 11 to 14 are times.
	if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 14 {
		for _, field := range fields[11:15] {
			ticks, _ := strconv.Atoi(field)
			u.cpu += time.Duration(ticks) * clockTick
		}
	}
	status, _ := os.ReadFile(dir + "/status")
	if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
		kilobytes, _ := strconv.ParseInt(strings.Fields(rest)[0], 10, 64)
		u.peakBytes = max(u.peakBytes, kilobytes<<10)
	}
}
