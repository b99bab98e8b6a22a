package supervise

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// Sets of Landlock's rights.
const (
	// fileRights are those that a rule on a file may give.
	fileRights = landlock.AccessFSExecute | landlock.AccessFSReadFile | landlock.AccessFSWriteFile |
		landlock.AccessFSTruncate
	// allRights leaves out the making of devices, which would lead to the disk.
	allRights = (landlock.AccessFSTruncate<<1 - 1) &^ (landlock.AccessFSMakeBlock | landlock.AccessFSMakeChar)
)

// ruleset is a list of the paths that a command may use.
type ruleset struct {
	fd int
	// known has the rights that this kernel can withhold.
	known uint64
}

func newRuleset() (*ruleset, error) {
	version, err := landlock.LandlockGetABIVersion()
	if err != nil {
		return nil, err
	}
	// Version 2 added the right to move files between folders, and version 3 that to truncate.
	r := &ruleset{known: landlock.AccessFSRefer<<(min(version, 3)-1) - 1}
	r.fd, err = landlock.LandlockCreateRuleset(&landlock.RulesetAttr{HandledAccessFS: r.known}, 0)
	return r, err
}

// allow gives rights to a path and all beneath it. One that is missing needs none.
func (r *ruleset) allow(path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	var info unix.Stat_t
	if err := unix.Fstat(fd, &info); err != nil || info.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= fileRights
	}
	rule := landlock.PathBeneathAttr{AllowedAccess: rights & r.known, ParentFd: fd}
	return landlock.LandlockAddPathBeneathRule(r.fd, &rule, 0)
}

// allExcept allows a scratch folder, and everything that is neither hidden nor a folder above what is.
// Landlock can only allow, so this lists each such folder once. Any folder may be listed.
func allExcept(hidden []string, scratch string) (*ruleset, error) {
	r, err := newRuleset()
	if err != nil {
		return nil, err
	}
	isHidden, isAbove := map[string]bool{}, map[string]bool{}
	for _, path := range hidden {
		isHidden[path] = true
		for dir := filepath.Dir(path); !isAbove[dir]; dir = filepath.Dir(dir) {
			isAbove[dir] = true
		}
	}
	err = cmp.Or(r.allow("/", landlock.AccessFSReadDir), r.allow(scratch, allRights))
	for todo := []string{"/"}; len(todo) > 0 && err == nil; todo = todo[1:] {
		entries, _ := os.ReadDir(todo[0]) // what cannot be listed stays out of reach
		for _, e := range entries {
			switch path := filepath.Join(todo[0], e.Name()); {
			case isHidden[path] || e.Type() == fs.ModeSymlink: // a link is judged by where it leads
			case isAbove[path]:
				todo = append(todo, path)
			default:
				err = cmp.Or(err, r.allow(path, allRights))
			}
		}
	}
	return r, err
}

// start starts a command from a thread that has given up its rights, and that ends with the call.
// The supervisor stays outside the rules, and Landlock keeps the command from looking into it.
func (r *ruleset) start(cmd *exec.Cmd) error {
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		dropCapabilities()
		err := cmp.Or(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), landlock.LandlockRestrictSelf(r.fd, 0))
		if err == nil {
			err = cmd.Start()
		}
		started <- err
	}()
	return <-started
}

// dropCapabilities leaves root only those that are about the owners of files. Others reach the kernel's memory.
func dropCapabilities() {
	kept := []uintptr{unix.CAP_CHOWN, unix.CAP_DAC_OVERRIDE, unix.CAP_FOWNER, unix.CAP_SETPCAP, unix.CAP_SETFCAP}
	for c := range uintptr(unix.CAP_LAST_CAP + 1) {
		if !slices.Contains(kept, c) {
			_ = unix.Prctl(unix.PR_CAPBSET_DROP, c, 0, 0, 0) // any other user has none to drop
		}
	}
}
