package supervise

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// allowedCalls are the system calls that a Strict program may make as it likes. They reach nothing but its
// own processes, and the files that Landlock has let it open. A call that no list has fails as if the kernel
// lacked it, so one that a later kernel adds is closed too.
const allowedCalls = `
	read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek _llseek sendfile sendfile64 splice
	tee copy_file_range close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate ftruncate64
	fallocate fadvise64 fadvise64_64 readahead sync_file_range
	stat lstat fstat newfstatat stat64 lstat64 fstat64 fstatat64 statx statfs fstatfs statfs64 fstatfs64
	access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mknod mknodat
	symlink symlinkat
	brk mmap mmap2 munmap mremap mprotect madvise msync mincore mlock munlock membarrier get_mempolicy set_mempolicy
	mbind pkey_alloc pkey_free pkey_mprotect map_shadow_stack shmdt
	fork vfork execve execveat exit exit_group wait4 waitid waitpid set_tid_address set_robust_list rseq arch_prctl
	set_thread_area prctl futex futex_time64 futex_waitv restart_syscall sched_yield
	getpid getppid gettid getuid geteuid getgid getegid getuid32 geteuid32 getgid32 getegid32 getgroups getresuid
	getresgid setresuid setresgid setuid setgid getpgid getpgrp getsid setpgid setsid capget
	getrlimit ugetrlimit setrlimit getrusage getpriority times sysinfo uname getcpu getrandom sched_getaffinity
	sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min
	rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack
	signalfd signalfd4 pause alarm setitimer getitimer timer_create timer_settime timer_gettime timer_getoverrun
	timer_delete timerfd_create timerfd_settime timerfd_gettime
	time gettimeofday clock_gettime clock_gettime64 clock_getres clock_nanosleep clock_nanosleep_time64 nanosleep
	poll ppoll ppoll_time64 select _newselect pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
	epoll_pwait2 eventfd eventfd2
	bind listen accept accept4 shutdown sendto sendmsg recvfrom recvmsg getsockname getpeername getsockopt setsockopt`

// The actions of a filter.
const (
	allow = unix.SECCOMP_RET_ALLOW
	// askBroker holds the call until the broker has answered it.
	askBroker = unix.SECCOMP_RET_USER_NOTIF
	fail      = unix.SECCOMP_RET_ERRNO
)

// rule gives some calls an action if one of their arguments, under a mask, has a value. A zero mask always holds.
type rule struct {
	calls            string
	action           uint32
	arg, mask, value uint32
}

// fileRules asks the broker about each call that makes or removes a name.
func fileRules(ask uint32) []rule {
	const tmpfile = unix.O_TMPFILE &^ unix.O_DIRECTORY
	return []rule{
		{"open", ask, 1, unix.O_CREAT, unix.O_CREAT}, {"openat", ask, 2, unix.O_CREAT, unix.O_CREAT},
		{"open", ask, 1, tmpfile, tmpfile}, {"openat", ask, 2, tmpfile, tmpfile},
		{calls: "creat mkdir mkdirat rmdir unlink unlinkat link linkat rename renameat renameat2", action: ask},
	}
}

// strictRules are for the calls that are not among allowedCalls. The first that holds decides.
//
// The thread that starts the program is under them too, and must never wait for the broker, which the
// runtime may have stopped. Its SIGURG is the runtime's own, and does nothing to another program.
func strictRules(hasBroker bool) []rule {
	const all, refuse, socketType = ^uint32(0), fail | uint32(unix.EPERM), 0xf
	const namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC |
		unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP | unix.CLONE_PARENT
	askOrAllow, askOrRefuse := uint32(allow), refuse
	if hasBroker {
		askOrAllow, askOrRefuse = askBroker, askBroker
	}
	var rules []rule
	for _, open := range []rule{{calls: "open", arg: 1}, {calls: "openat", arg: 2}} {
		for _, mode := range []uint32{unix.O_RDONLY, unix.O_ACCMODE} { // an old Landlock lets these truncate
			rules = append(rules, rule{open.calls, refuse, open.arg, unix.O_TRUNC | unix.O_ACCMODE, unix.O_TRUNC | mode})
		}
	}
	if landlockVersion() >= withTruncate {
		rules = append(rules, rule{calls: "truncate truncate64", action: allow})
	}
	for _, request := range []uint32{unix.TCGETS, unix.TIOCGWINSZ, unix.TIOCINQ, fioNonBlock, fioCloseOnExec, fioKeep} {
		rules = append(rules, rule{"ioctl", allow, 1, all, request})
	}
	return slices.Concat(rules, fileRules(askOrAllow), []rule{
		{calls: "open openat", action: allow},
		{calls: "ioctl", action: fail | uint32(unix.ENOTTY)},
		// The owner of a file gets signals.
		{"fcntl fcntl64", refuse, 1, all, unix.F_SETOWN}, {"fcntl fcntl64", refuse, 1, all, unix.F_SETOWN_EX},
		{calls: "fcntl fcntl64", action: allow},
		{"clone", allow, 0, namespaces, 0},
		{"prlimit64", allow, 0, all, 0},
		{"tgkill", allow, 2, all, uint32(unix.SIGURG)}, {"kill", allow, 0, all, 0},
		// Unlike a stream, a datagram can be sent to any address.
		{"socketpair", allow, 1, socketType, unix.SOCK_STREAM}, {"socketpair", allow, 1, socketType, unix.SOCK_SEQPACKET},
		{calls: "socket connect kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo prlimit64 chmod fchmod fchmodat " +
			"utimensat memfd_create shmget shmat shmctl", action: askOrRefuse},
		{calls: "clone socketpair sched_setaffinity setpriority sched_setscheduler chown fchown lchown fchownat",
			action: refuse},
		{calls: "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr",
			action: fail | uint32(unix.ENOTSUP)},
	})
}

// These requests of ioctl only set flags of a file descriptor.
const fioNonBlock, fioKeep, fioCloseOnExec = 0x5421, 0x5450, 0x5451

// assemble returns a program that allows some calls, follows the rules, and takes another action for all else. That
// includes the calls of another architecture, whose numbers mean other things.
func assemble(allowed string, rules []rule, otherwise uint32) []unix.SockFilter {
	const numberAt, archAt, argsAt, argSize = 0, 4, 16, 8
	info, _ := arch.GetInfo("") // installFilter has checked it
	numbersOf := func(calls string) (numbers []uint32) {
		for name := range strings.FieldsSeq(calls) {
			if n, exists := info.SyscallNames[name]; exists {
				numbers = append(numbers, uint32(n))
			}
		}
		return slices.Sorted(slices.Values(numbers))
	}
	load := func(at uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: at}
	}
	end := func(action uint32) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_RET, K: action} }
	jump := func(test uint16, k uint32, ifSo, ifNot uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test, K: k, Jt: ifSo, Jf: ifNot}
	}
	program := []unix.SockFilter{load(archAt), jump(unix.BPF_JEQ, uint32(info.ID), 1, 0), end(otherwise), load(numberAt)}
	// The kernel compiles the program for every run, so runs of numbers are tested together to keep it short.
	for numbers := numbersOf(allowed); len(numbers) > 0; {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[n-1]+1 {
			n++
		}
		program = append(program, jump(unix.BPF_JGE, numbers[0], 0, 2), jump(unix.BPF_JGT, numbers[n-1], 1, 0), end(allow))
		numbers = numbers[n:]
	}
	for _, r := range rules {
		for _, number := range numbersOf(r.calls) {
			body := []unix.SockFilter{end(r.action)}
			if r.mask != 0 { // it tests the low half of the argument, which on these architectures comes first
				and := unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND, K: r.mask}
				body = []unix.SockFilter{load(argsAt + argSize*r.arg), and, jump(unix.BPF_JEQ, r.value, 0, 1), end(r.action),
					load(numberAt)}
			}
			program = append(append(program, jump(unix.BPF_JEQ, number, 0, uint8(len(body)))), body...)
		}
	}
	return append(program, end(otherwise))
}

var (
	ownFilter = sync.OnceValue(func() []unix.SockFilter {
		return assemble("", append(fileRules(askBroker), rule{calls: "symlink symlinkat", action: askBroker}), allow)
	})
	strictFilter = sync.OnceValue(func() []unix.SockFilter {
		return assemble(allowedCalls, strictRules(true), fail|uint32(unix.ENOSYS))
	})
)

// installFilter puts this thread under a filter, and returns the file descriptor that the broker must serve.
// That is -1 where a container has a broker already, as the kernel allows only one: what it would have done is
// then refused.
func installFilter(isStrict bool) (listener int, err error) {
	if !CanBeStrict() {
		return -1, nil
	}
	install := func(program []unix.SockFilter, flags uintptr) (int, error) {
		header := unix.SockFprog{Len: uint16(len(program)), Filter: &program[0]}
		// Without SPEC_ALLOW, an older kernel would slow the program down.
		fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
			flags|unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&header)))
		if errno != 0 {
			return -1, errno
		}
		return int(fd), nil
	}
	filter := ownFilter
	if isStrict {
		filter = strictFilter
	}
	listener, err = install(filter(), unix.SECCOMP_FILTER_FLAG_NEW_LISTENER|unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
	if errors.Is(err, unix.EINVAL) { // before Linux 5.19
		listener, err = install(filter(), unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
	}
	switch {
	case err == nil:
		return listener, nil
	case !isStrict:
		return -1, nil
	}
	_, err = install(assemble(allowedCalls, strictRules(false), fail|uint32(unix.ENOSYS)), 0)
	return -1, err
}
