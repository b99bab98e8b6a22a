package supervise

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"

	"github.com/stumper/stumper/internal/files"
)

// systemFolders are what any program may read.
var systemFolders = []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store", "/proc",
	"/sys"}

// Of /etc, a program gets only what the loader and the runtimes need.
var systemFiles = []string{
	"/etc/ld.so.*", "/etc/alternatives", "/etc/java*", "/etc/python*", "/etc/localtime", "/etc/passwd", "/etc/group",
	"/etc/nsswitch.conf", "/etc/ssl/openssl.cnf", "/dev/random", "/dev/urandom", "/dev/zero",
}

// CanBeStrict reports whether this system can enforce Run.Strict.
func CanBeStrict() bool {
	version, err := landlock.LandlockGetABIVersion()
	_, archErr := arch.GetInfo("")
	return err == nil && version >= 1 && archErr == nil && seccomp.Supported()
}

// startStrictly starts a command that has no capability and no socket, and can use only the listed files.
// With namespaces, it also cannot see another process, and none of its own outlives the first.
func (s *sandbox) startStrictly(cmd *exec.Cmd, strict *Strict, scratch string) error {
	rules, err := newRuleset(true)
	if err != nil {
		return err
	}
	defer unix.Close(rules.fd)
	hidden := slices.Concat(s.Hidden, []string{s.Scratch})
	for _, path := range slices.Concat(systemFolders, expand(systemFiles), strict.Tools) {
		err = cmp.Or(err, rules.allowExcept(files.Resolve(path), readRights, hidden))
	}
	for _, path := range append([]string{scratch, os.DevNull}, strict.Writable...) {
		err = cmp.Or(err, rules.allow(path, allRights))
	}
	if err = cmp.Or(err, rules.allow(strict.Home, readRights)); err != nil {
		return err
	}
	if s.Confinement == Namespaces {
		cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWPID | syscall.CLONE_NEWIPC
	}
	return rules.start(cmd, func() error {
		if s.Confinement != Namespaces {
			// Processes that fork without end must not starve the supervisor, which has to kill them one by one.
			_ = unix.Setpriority(unix.PRIO_PROCESS, 0, 10) // it may be lower already
		}
		return cmp.Or(dropAllCapabilities(), denyCalls(strict.Writable == nil, rules.isScoped || s.Confinement == Namespaces))
	})
}

func expand(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		paths = append(paths, matches...)
	}
	return paths
}

// dropAllCapabilities leaves this thread those that it has, to make namespaces with, and gives none to a program.
func dropAllCapabilities() error {
	for c := range uintptr(unix.CAP_LAST_CAP + 1) {
		_ = unix.Prctl(unix.PR_CAPBSET_DROP, c, 0, 0, 0) // only root gets any from that set
	}
	header, sets := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, [2]unix.CapUserData{}
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	sets[0].Inheritable, sets[1].Inheritable = 0, 0 // which empties the ambient set too
	return unix.Capset(&header, &sets[0])
}

// denyCalls refuses what Landlock does not cover: sockets, the owners and modes of files, and other processes.
// A compiler has to make its output executable.
func denyCalls(deniesModes, areSignalsScoped bool) error {
	names := []string{
		"socket", "io_uring_setup", "unshare", "setns", "keyctl", "add_key", "request_key", "truncate",
		"chown", "fchown", "lchown", "fchownat", "setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr",
		"fremovexattr", "setpriority", "ioprio_set", "sched_setscheduler", "sched_setattr", "memfd_create", "shmget",
	}
	if deniesModes {
		names = append(names, "chmod", "fchmod", "fchmodat", "fchmodat2", "utime", "utimes", "futimesat", "utimensat")
	}
	if !areSignalsScoped {
		names = append(names, "kill", "tkill", "pidfd_send_signal", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
	}
	info, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		_, exists := info.SyscallNames[name]
		return !exists
	})
	return seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: seccomp.Policy{
		DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{{Action: seccomp.ActionErrno, Names: names}},
	}})
}
