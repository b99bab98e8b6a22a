package supervise

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"

	"github.com/stumper/stumper/internal/files"
)

// guard confines one run. Landlock and seccomp do so, for a Strict program and where there are no namespaces.
type guard struct {
	box *sandbox
	// strict is nil for the user's own command, and where it cannot be enforced.
	strict *Strict
	// rules and broker are nil unless Landlock confines the run.
	rules  *ruleset
	broker *broker
}

func (s *sandbox) guardFor(strict *Strict, scratch string) (g *guard, err error) {
	g = &guard{box: s}
	switch {
	case strict != nil && CanBeStrict():
		g.strict, g.broker = strict, newStrictBroker(s.spares, strict.writable(scratch))
		g.rules, err = s.strictRules(strict, scratch)
	case s.Confinement == Landlock:
		g.broker = newOwnBroker(s.spares, s.closed)
		g.rules, err = s.ownRules()
	}
	return g, err
}

// ownRules allows a scratch folder, and everything that is not closed. Any folder may be listed.
func (s *sandbox) ownRules() (*ruleset, error) {
	above, times := foldersAbove(s.closed), map[string]time.Time{}
	for _, dir := range above {
		if info, err := os.Stat(dir); err == nil {
			times[dir] = info.ModTime()
		}
	}
	// The clock of a file system is coarse, so a change just after the last listing may not show in the time.
	isRecent := func(t time.Time) bool { return time.Since(t).Abs() < 20*time.Millisecond }
	hasNewSpares := s.spares.refill(above, s.scratch)
	if s.rules != nil && !hasNewSpares && maps.EqualFunc(times, s.folderTimes, time.Time.Equal) {
		return s.rules, nil
	}
	maps.DeleteFunc(times, func(_ string, t time.Time) bool { return isRecent(t) })
	r, err := newRuleset(false)
	if err != nil {
		return nil, err
	}
	r.allow("/", landlock.AccessFSReadDir)
	r.allow(s.scratch, allRights)
	r.allowExcept("/", allRights, s.closed)
	s.spares.allowIn(r)
	if s.rules != nil {
		s.rules.close()
	}
	s.rules, s.folderTimes = r, times
	return r, r.err
}

// foldersAbove lists the folders that have one of the paths beneath them.
func foldersAbove(paths []string) []string {
	isAbove := map[string]bool{}
	for _, path := range paths {
		for dir := filepath.Dir(path); !isAbove[dir]; dir = filepath.Dir(dir) {
			isAbove[dir] = true
		}
	}
	maps.DeleteFunc(isAbove, func(dir string, _ bool) bool { return isWithinAny(dir, paths) })
	return slices.Sorted(maps.Keys(isAbove))
}

// isWithinAny takes whole paths without links.
func isWithinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
	})
}

// start starts a command from a thread that has given up its rights and cores, and that ends with the call.
// The supervisor stays outside the rules, and Landlock keeps the command from looking into it.
func (g *guard) start(cmd *exec.Cmd) error {
	if g.box.Confinement == Namespaces && g.strict == nil {
		addUserNamespace(cmd.SysProcAttr)
	}
	if g.rules == nil && g.box.Shares <= 1 {
		return cmd.Start()
	}
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		err := g.restrictThread()
		if err == nil {
			err = cmd.Start()
		}
		started <- err
	}()
	return <-started
}

func (g *guard) restrictThread() error {
	if err := unix.SchedSetaffinity(0, &g.box.cpus); err != nil || g.rules == nil {
		return err
	}
	if err := dropCapabilities(g.strict != nil); err != nil {
		return err
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if err := landlock.LandlockRestrictSelf(g.rules.fd, 0); err != nil {
		return err
	}
	listener, err := installFilter(g.strict != nil)
	if listener >= 0 {
		g.broker.serve(listener)
	}
	return err
}

// dropCapabilities leaves a Strict program none. It leaves root's own command those that are about the owners
// of files, as others reach the kernel's memory.
func dropCapabilities(isStrict bool) error {
	kept := []uintptr{unix.CAP_CHOWN, unix.CAP_DAC_OVERRIDE, unix.CAP_FOWNER, unix.CAP_SETPCAP, unix.CAP_SETFCAP}
	for c := range uintptr(unix.CAP_LAST_CAP + 1) {
		if isStrict || !slices.Contains(kept, c) {
			_ = unix.Prctl(unix.PR_CAPBSET_DROP, c, 0, 0, 0) // only root gets any from that set
		}
	}
	header, sets := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, [2]unix.CapUserData{}
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	sets[0].Inheritable, sets[1].Inheritable = 0, 0 // which empties the ambient set too
	return unix.Capset(&header, &sets[0])
}

// written counts the files that the run has made outside its scratch folder.
func (g *guard) written() (count, bytes int64) {
	if g.broker == nil {
		return 0, 0
	}
	return g.broker.written()
}

// end cleans up after a run whose processes have gone. It returns what Result.Closed and NameWasTaken say.
func (g *guard) end(dir, stderr string) (closed string, nameWasTaken bool) {
	if g.broker != nil {
		closed, nameWasTaken = g.broker.end()
	}
	if g.strict != nil {
		defer g.rules.close()
	}
	if path := g.closedPathIn(dir, stderr); path != "" {
		closed = path
	}
	return closed, nameWasTaken
}

var (
	fileError = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i).*(permission denied|access ?denied|not permitted|read-only|no such file).*`)
	})
	pathWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'[^']+'|"[^"]+"|[^\s'":,()‘’]+`) })
)

// closedPathIn returns a closed path that an error in standard error names. Neither a mount nor Landlock
// tells what it has refused.
func (g *guard) closedPathIn(dir, stderr string) string {
	const mostBytes = 8 << 10
	if stderr == "" || g.box.Confinement == Unconfined && g.strict == nil {
		return ""
	}
	for _, line := range slices.Backward(fileError().FindAllString(stderr[max(len(stderr)-mostBytes, 0):], -1)) {
		for _, word := range slices.Backward(pathWord().FindAllString(line, -1)) {
			path := strings.Trim(word, `'"`)
			whole := path
			if !filepath.IsAbs(path) {
				whole = filepath.Join(dir, path)
			}
			if g.isClosed(files.Resolve(whole)) {
				return path
			}
		}
	}
	return ""
}

func (g *guard) isClosed(path string) bool {
	if g.strict != nil {
		isThere := files.Exists(path) || isWithinAny(path, g.box.Hidden)
		return isThere && !isWithinAny(path, g.rules.allowed)
	}
	return isWithinAny(path, g.box.closed) && !isWithinAny(path, []string{g.box.scratch})
}
