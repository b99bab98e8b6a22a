package supervise

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// With namespaces, a supervisor has a user and a mount namespace of its own, in which it mounts something
// empty over each hidden path. Each command gets a user namespace beneath that. It then has no right to
// unmount those, nor to reach the files or the memory of any other process through /proc.

func confinements() []Confinement { return []Confinement{Namespaces, Landlock, Unconfined} }

func supervisorAttributes(with setup) *syscall.SysProcAttr {
	attributes := ownGroup()
	if with.Confinement == Namespaces {
		addUserNamespace(attributes)
		attributes.Cloneflags |= syscall.CLONE_NEWNS
		attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN}
		if with.HasOwnProcesses {
			attributes.Cloneflags |= syscall.CLONE_NEWPID
		}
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
	// closed has the hidden paths, with the disks and the other supervisors' folders.
	closed []string
	// cpus are those that its commands run on.
	cpus unix.CPUSet
	// spares is shared by the runs, as most use none.
	spares spareFiles
	// rules is for the user's own commands under Landlock. It is made again when a folder above a closed
	// path has changed, which folderTimes tells.
	rules       *ruleset
	folderTimes map[string]time.Time
}

// newSandbox returns an error if this system does not allow the setup's means.
func newSandbox(with setup) (s *sandbox, err error) {
	s = &sandbox{setup: with, closed: slices.Concat(disks(), with.Hidden), spares: spareFiles{}}
	if s.own, err = os.MkdirTemp(with.Scratch, ""); err != nil {
		return nil, err
	}
	s.scratch = s.own
	if err := s.prepare(); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *sandbox) prepare() (err error) {
	if s.cpus, err = cpusOf(s.Share, s.Shares); err != nil {
		return err
	}
	switch s.Confinement {
	case Namespaces:
		s.scratch = s.Scratch
		if err := s.cover(); err != nil {
			return err
		}
	case Landlock:
		s.closed = append(s.closed, s.Scratch)
	case Unconfined:
		return nil
	}
	// The first use of this asks the kernel for things that a confined thread may not.
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		_ = self.Release()
	}
	g, err := s.guardFor(nil, s.scratch)
	if err != nil {
		return err
	}
	defer g.end("", "")
	trial := shell(":")
	trial.SysProcAttr = ownGroup()
	if err := g.start(trial); err != nil {
		return err
	}
	return trial.Wait()
}

// cpusOf returns one of so many parts of the cores that this process may use. The parts have no core in common,
// unless there are more parts than cores.
func cpusOf(share, shares int) (part unix.CPUSet, err error) {
	var all unix.CPUSet
	if err := unix.SchedGetaffinity(0, &all); err != nil || shares <= 1 {
		return all, err
	}
	var cpus []int
	for cpu := 0; len(cpus) < all.Count(); cpu++ {
		if all.IsSet(cpu) {
			cpus = append(cpus, cpu)
		}
	}
	each := max(len(cpus)/shares, 1) // equal parts, so that every run has the same
	for i := range each {
		part.Set(cpus[(share%shares*each+i)%len(cpus)])
	}
	return part, nil
}

func (s *sandbox) cores() int { return s.cpus.Count() }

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

func (s *sandbox) cover() error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	if s.HasOwnProcesses {
		if err := unix.Mount("proc", "/proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""); err != nil {
			return err
		}
	}
	if err := unix.Mount(s.own, s.Scratch, "", unix.MS_BIND, ""); err != nil {
		return err
	}
	for _, path := range s.closed {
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

func (s *sandbox) close() {
	if s.Confinement == Namespaces {
		_ = unix.Unmount(s.Scratch, unix.MNT_DETACH) // it may never have been mounted
	}
	_ = os.RemoveAll(s.own) // the pool removes what is left
}
