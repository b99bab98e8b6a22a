package supervise

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// Sets of Landlock's rights.
const (
	readRights = landlock.AccessFSExecute | landlock.AccessFSReadFile | landlock.AccessFSReadDir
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
	// allowed has the paths that have been given rights, and err is the first failure to give any.
	allowed []string
	err     error
}

// landlockVersion is 0 where there is no Landlock.
var landlockVersion = sync.OnceValue(func() int {
	version, err := landlock.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return version
})

// Landlock's versions, by what they added: the right to truncate, and keeping signals within a run.
const withTruncate, withScope = 3, 6

func newRuleset(wantsScope bool) (r *ruleset, err error) {
	if landlockVersion() == 0 {
		return nil, errors.New("this system has no Landlock")
	}
	// Version 2 added the right to move files between folders, which is the bit before that to truncate.
	r = &ruleset{known: landlock.AccessFSRefer<<(min(landlockVersion(), withTruncate)-1) - 1}
	attributes := landlock.RulesetAttr{HandledAccessFS: r.known}
	if wantsScope && landlockVersion() >= withScope {
		attributes.Scoped = landlock.ScopeSignal | landlock.ScopeAbstractUnixSocket
	}
	r.fd, err = landlock.LandlockCreateRuleset(&attributes, 0)
	return r, err
}

func (r *ruleset) close() { _ = unix.Close(r.fd) }

// allow gives rights to a path and all beneath it. One that is missing needs none.
func (r *ruleset) allow(path string, rights uint64) {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	var info unix.Stat_t
	if err := unix.Fstat(fd, &info); err != nil || info.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= fileRights
	}
	r.allowed = append(r.allowed, path)
	r.allowOpened(fd, rights)
}

// allowOpened gives rights to a file or folder itself, whatever names it has or gets.
func (r *ruleset) allowOpened(fd int, rights uint64) {
	rule := landlock.PathBeneathAttr{AllowedAccess: rights & r.known, ParentFd: fd}
	if err := landlock.LandlockAddPathBeneathRule(r.fd, &rule, 0); r.err == nil {
		r.err = err
	}
}

// allowExcept gives rights to all beneath a root that is neither hidden nor a folder above what is.
// Landlock can only allow, so this lists each such folder once.
func (r *ruleset) allowExcept(root string, rights uint64, hidden []string) {
	if slices.Contains(hidden, root) {
		return
	}
	prefix := strings.TrimSuffix(root, "/") + "/"
	var beneath []string
	for _, path := range hidden {
		if strings.HasPrefix(path, prefix) {
			beneath = append(beneath, path)
		}
	}
	if beneath == nil {
		r.allow(root, rights)
		return
	}
	entries, _ := os.ReadDir(root) // what cannot be listed stays out of reach
	for _, e := range entries {
		if e.Type() != fs.ModeSymlink { // a link is judged by where it leads
			r.allowExcept(prefix+e.Name(), rights, beneath)
		}
	}
}
