package supervise

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// network is what a program is told that it cannot have when it asks for a socket that could lead elsewhere.
const network = "the network"

// decideForProcesses is for the calls by which a Strict program's processes work together.
func (b *broker) decideForProcesses(name string, c call) answer {
	switch name {
	case "kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "prlimit64":
		return b.reach(c.int(0))
	case "socket":
		const typeMask = 0xf
		if c.int(0) == unix.AF_UNIX && c.int(1)&typeMask == unix.SOCK_STREAM {
			return goOn
		}
		return b.refuse(network)
	case "connect":
		return b.connect(c)
	case "memfd_create":
		fd, err := unix.MemfdCreate("program", c.int(1)&unix.MFD_ALLOW_SEALING|unix.MFD_CLOEXEC)
		if err != nil {
			return outcome(err)
		}
		return b.handOver(c, os.NewFile(uintptr(fd), "memfd"), c.int(1)&unix.MFD_CLOEXEC != 0)
	case "shmget":
		return b.getSegment(c.int(0), int(c.args[1]), c.int(2))
	case "shmat", "shmctl":
		if _, isOwn := b.segmentBytes[c.int(0)]; isOwn {
			return goOn
		}
	}
	return outcome(unix.EPERM)
}

// reach lets a call go on if it is for one of the run's processes or, for a negative id, one of its groups.
func (b *broker) reach(id int) answer {
	isInGroup := func(pid int) bool { return statOf("/proc/"+strconv.Itoa(pid)).group == -id }
	switch {
	case id > 0 && isDescendant(id), id < -1 && slices.ContainsFunc(descendants(), isInGroup):
		return goOn
	case id != -1 && errors.Is(unix.Kill(id, 0), unix.ESRCH):
		return outcome(unix.ESRCH)
	}
	return b.refuse("other processes")
}

// connect joins a socket to one that the program has made in its own folder.
func (b *broker) connect(c call) answer {
	const pathAt = 2 // after the family
	address := c.read(1, min(max(c.int(2), pathAt), unix.SizeofSockaddrUnix))
	name, _, _ := bytes.Cut(address[min(pathAt, len(address)):], []byte{0})
	target, whole, err := openPath(c.pathFrom(-1, string(name)), 0)
	if err != nil {
		return outcome(err)
	}
	defer target.Close()
	if len(name) == 0 || !isWithinAny(whole, b.writable) {
		return b.refuse(network)
	}
	process, err := unix.PidfdOpen(int(procNumber(int(c.thread), "status", "Tgid:")), 0)
	if err != nil {
		return outcome(err)
	}
	defer unix.Close(process)
	socket, err := unix.PidfdGetfd(process, c.int(0), 0)
	if err != nil {
		return outcome(err)
	}
	defer unix.Close(socket)
	// The broker must not wait for the program to accept.
	if flags, err := unix.FcntlInt(uintptr(socket), unix.F_GETFL, 0); err == nil && flags&unix.O_NONBLOCK == 0 {
		_ = unix.SetNonblock(socket, true)
		defer unix.SetNonblock(socket, false) //nolint:errcheck // it worked just now
	}
	return outcome(unix.Connect(socket, &unix.SockaddrUnix{Name: pathOfOpened(target)}))
}

// getSegment gives each run System V shared memory of its own, whatever key it asks for.
func (b *broker) getSegment(key, size, flags int) answer {
	id, exists := b.segments[key]
	switch {
	case exists && flags&unix.IPC_EXCL != 0:
		return outcome(unix.EEXIST)
	case exists:
		return answer{value: int64(id)}
	case key != unix.IPC_PRIVATE && flags&unix.IPC_CREAT == 0:
		return outcome(unix.ENOENT)
	case size > mostFileBytes || len(b.segmentBytes) >= mostTasks:
		return outcome(unix.ENOSPC)
	}
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, size, 0o600)
	if err != nil {
		return outcome(err)
	}
	b.segmentBytes[id] = int64(size)
	if key != unix.IPC_PRIVATE {
		b.segments[key] = id
	}
	return answer{value: int64(id)}
}
