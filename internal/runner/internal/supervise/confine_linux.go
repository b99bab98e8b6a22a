package supervise

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// With namespaces, a supervisor has a user and a mount namespace of its own, in which it mounts something
// empty over each hidden path. Each command gets a user namespace beneath that. It then has no right to
// unmount those, nor to reach the files or the memory of any other process through /proc.

func confinements() []Confinement { return []Confinement{Namespaces, Landlock, Unconfined} }

func supervisorAttributes(c Confinement) *syscall.SysProcAttr {
	attributes := ownGroup()
	if c == Namespaces {
		addUserNamespace(attributes)
		attributes.Cloneflags |= syscall.CLONE_NEWNS
		attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN}
	}
	return attributes
}

func addUserNamespace(a *syscall.SysProcAttr) {
	a.Cloneflags |= syscall.CLONE_NEWUSER
	a.UidMappings, a.GidMappings = sameIDs("uid_map", os.Geteuid()), sameIDs("gid_map", os.Getegid())
}

// sameIDs maps the user's own id to itself or, for root, every id, so that it can still read everyone's files.
func sameIDs(file string, own int) (ids []syscall.SysProcIDMap) {
	content, err := os.ReadFile("/proc/self/" + file)
	if err != nil || os.Geteuid() != 0 {
		return []syscall.SysProcIDMap{{ContainerID: own, HostID: own, Size: 1}}
	}
	for line := range strings.Lines(string(content)) {
		var first, outside, count int
		if _, err := fmt.Sscan(line, &first, &outside, &count); err == nil {
			ids = append(ids, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: count})
		}
	}
	return ids
}

// sandbox starts a supervisor's commands.
type sandbox struct {
	setup
	// own is the supervisor's folder within the pool's, and scratch is where its commands see that.
	own, scratch string
	// rules is nil unless Landlock confines the commands.
	rules *ruleset
}

// newSandbox returns an error if this system does not allow the setup's means.
func newSandbox(with setup) (s *sandbox, err error) {
	s = &sandbox{setup: with}
	if s.own, err = os.MkdirTemp(with.Scratch, ""); err != nil {
		return nil, err
	}
	s.scratch = s.own
	hidden := append(disks(), with.Hidden...)
	switch with.Confinement {
	case Namespaces:
		s.scratch, err = with.Scratch, s.cover(hidden)
	case Landlock:
		s.rules, err = allExcept(append(hidden, with.Scratch), s.own)
	}
	if err == nil {
		trial := shell(":")
		trial.SysProcAttr = ownGroup()
		if err = s.start(trial); err == nil {
			err = trial.Wait()
		}
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// disks lists the block devices that this user could read every file from.
func disks() (paths []string) {
	entries, _ := os.ReadDir("/dev") // without it, there are none
	for _, e := range entries {
		if path := filepath.Join("/dev", e.Name()); e.Type() == fs.ModeDevice && unix.Access(path, unix.R_OK) == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s *sandbox) cover(hidden []string) error {
	here, err := os.Getwd()
	if err = cmp.Or(err, unix.Mount(s.own, s.Scratch, "", unix.MS_BIND, "")); err != nil {
		return err
	}
	for _, path := range hidden {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			err = unix.Mount("hidden", path, "tmpfs", unix.MS_RDONLY, "mode=0")
		} else if err == nil {
			err = unix.Mount(os.DevNull, path, "", unix.MS_BIND, "")
		}
		if isOutOfReach := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.EACCES); err != nil && !isOutOfReach {
			return fmt.Errorf("cannot hide %s: %w", path, err)
		}
	}
	// A working folder stays what it was, even if it has been covered.
	if os.Chdir(here) != nil {
		return os.Chdir(s.Scratch)
	}
	return nil
}

func (s *sandbox) start(cmd *exec.Cmd) error {
	if s.Confinement == Namespaces {
		addUserNamespace(cmd.SysProcAttr)
	}
	if s.rules != nil {
		return s.rules.start(cmd, dropCapabilities)
	}
	return cmd.Start()
}

func (s *sandbox) close() {
	if s.Confinement == Namespaces {
		_ = unix.Unmount(s.Scratch, unix.MNT_DETACH) // it may never have been mounted
	}
	_ = os.RemoveAll(s.own) // the pool removes what is left
}
