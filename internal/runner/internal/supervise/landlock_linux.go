package supervise

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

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
	// isScoped says that a command cannot signal a process that it did not start.
	isScoped bool
}

func newRuleset(wantsScope bool) (*ruleset, error) {
	version, err := landlock.LandlockGetABIVersion()
	if err != nil {
		return nil, err
	}
	// Version 2 added the right to move files between folders, and version 3 that to truncate.
	r := &ruleset{known: landlock.AccessFSRefer<<(min(version, 3)-1) - 1}
	attributes := landlock.RulesetAttr{HandledAccessFS: r.known}
	if r.isScoped = wantsScope && version >= 6; r.isScoped {
		attributes.Scoped = landlock.ScopeSignal | landlock.ScopeAbstractUnixSocket
	}
	r.fd, err = landlock.LandlockCreateRuleset(&attributes, 0)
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

// allExcept allows a scratch folder, and everything that is not hidden. Any folder may be listed.
func allExcept(hidden []string, scratch string) (*ruleset, error) {
	r, err := newRuleset(false)
	if err != nil {
		return nil, err
	}
	return r, cmp.Or(r.allow("/", landlock.AccessFSReadDir), r.allow(scratch, allRights),
		r.allowExcept("/", allRights, hidden))
}

// allowExcept gives rights to all beneath a root that is neither hidden nor a folder above what is.
// Landlock can only allow, so this lists each such folder once.
func (r *ruleset) allowExcept(root string, rights uint64, hidden []string) (err error) {
	if slices.Contains(hidden, root) {
		return nil
	}
	prefix := strings.TrimSuffix(root, "/") + "/"
	var beneath []string
	for _, path := range hidden {
		if strings.HasPrefix(path, prefix) {
			beneath = append(beneath, path)
		}
	}
	if beneath == nil {
		return r.allow(root, rights)
	}
	entries, _ := os.ReadDir(root) // what cannot be listed stays out of reach
	for _, e := range entries {
		if e.Type() != fs.ModeSymlink { // a link is judged by where it leads
			err = cmp.Or(err, r.allowExcept(prefix+e.Name(), rights, beneath))
		}
	}
	return err
}

// start starts a command from a thread that has given up its rights, and that ends with the call.
// The supervisor stays outside the rules, and Landlock keeps the command from looking into it.
func (r *ruleset) start(cmd *exec.Cmd, restrict func() error) error {
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		err := cmp.Or(restrict(), unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), landlock.LandlockRestrictSelf(r.fd, 0))
		if err == nil {
			err = cmd.Start()
		}
		started <- err
	}()
	return <-started
}

// dropCapabilities leaves root only those that are about the owners of files. Others reach the kernel's memory.
func dropCapabilities() error {
	kept := []uintptr{unix.CAP_CHOWN, unix.CAP_DAC_OVERRIDE, unix.CAP_FOWNER, unix.CAP_SETPCAP, unix.CAP_SETFCAP}
	for c := range uintptr(unix.CAP_LAST_CAP + 1) {
		if !slices.Contains(kept, c) {
			_ = unix.Prctl(unix.PR_CAPBSET_DROP, c, 0, 0, 0) // any other user has none to drop
		}
	}
	return nil
}
