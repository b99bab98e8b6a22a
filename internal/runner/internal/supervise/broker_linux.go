package supervise

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"sync"
	"unsafe"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// broker answers the system calls that a run's filter hands over, which Landlock alone would refuse or cannot judge.
//
// It never lets a call go on because of what the call's memory says, as the program could change that
// afterwards. It either makes the call itself, on its own copy, or leaves the decision to Landlock.
type broker struct {
	spares spareFiles
	// shared are the folders in which it makes files. closed are paths that it leaves alone, with all above them.
	shared, closed []string
	// writable are a Strict program's own folders. They are nil for the user's command, whose new files stay.
	writable []string

	listener int
	// stop is the pipe whose closing ends the service, and stopped is closed after that.
	stop    *os.File
	stopped chan struct{}

	mutex sync.Mutex // guards the rest
	// made has the paths that it has made and not removed.
	made map[string]bool
	// held has a Strict program's files, to measure them even once they have no name.
	held []*os.File
	// segments has the ids of its System V shared memory, by their keys, and segmentBytes their sizes by id.
	segments     map[int]int
	segmentBytes map[int]int64
	// refused is the last thing that it has refused.
	refused      string
	nameWasTaken bool
}

func newOwnBroker(spares spareFiles, closed []string) *broker {
	return &broker{spares: spares, shared: foldersAbove(closed), closed: closed, made: map[string]bool{}}
}

func newStrictBroker(spares spareFiles, writable []string) *broker {
	return &broker{
		spares: spares, shared: sharedFolders(), writable: writable, made: map[string]bool{},
		segments: map[int]int{}, segmentBytes: map[int]int64{},
	}
}

func (b *broker) isStrict() bool { return b.writable != nil }

// call is the kernel's struct seccomp_notif.
type call struct {
	id        uint64
	thread, _ uint32
	number, _ uint32
	_         uint64 // the instruction pointer
	args      [6]uint64
}

// answer is the kernel's struct seccomp_notif_resp.
type answer struct {
	id    uint64
	value int64
	errno int32
	flags uint32
}

// goOn has the kernel make the call, under Landlock.
var goOn = answer{flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}

// outcome answers with the error of a call that the broker has made, or with success for nil.
func outcome(err error) answer {
	if err == nil {
		return answer{}
	}
	errno, ok := errors.AsType[unix.Errno](err)
	if !ok {
		errno = unix.EIO
	}
	return answer{errno: -int32(errno)}
}

func ioctl[T any](fd int, request uintptr, argument *T) (int, error) {
	value, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(unsafe.Pointer(argument)))
	if errno != 0 {
		return -1, errno
	}
	return int(value), nil
}

// serve answers calls until end. It takes over the listener.
func (b *broker) serve(listener int) {
	stopping, stop, err := os.Pipe()
	if err != nil {
		_ = unix.Close(listener) // the calls then fail
		return
	}
	b.listener, b.stop, b.stopped = listener, stop, make(chan struct{})
	go func() {
		defer close(b.stopped)
		defer stopping.Close()
		defer unix.Close(listener)
		waited := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}, {Fd: int32(stopping.Fd()), Events: unix.POLLIN}}
		for {
			switch _, err := unix.Poll(waited, -1); {
			case errors.Is(err, unix.EINTR):
			case err != nil || waited[1].Revents != 0 || waited[0].Revents&unix.POLLIN == 0:
				return
			default:
				b.answerOne()
			}
		}
	}()
}

func (b *broker) answerOne() {
	var c call
	if _, err := ioctl(b.listener, unix.SECCOMP_IOCTL_NOTIF_RECV, &c); err != nil {
		return // its thread has gone
	}
	info, _ := arch.GetInfo("") // there is a filter
	b.mutex.Lock()
	a := b.decide(info.SyscallNumbers[int(c.number)], c)
	b.mutex.Unlock()
	a.id = c.id
	_, _ = ioctl(b.listener, unix.SECCOMP_IOCTL_NOTIF_SEND, &a)
}

// int returns an argument that is a C int.
func (c call) int(arg int) int { return int(int32(c.args[arg])) }

// read copies up to so many bytes from where an argument points.
func (c call) read(arg, size int) []byte {
	data := make([]byte, size)
	// A read stops at the first piece that is not mapped, so the first piece ends with its page.
	at := uintptr(c.args[arg])
	first := min(size, os.Getpagesize()-int(at%uintptr(os.Getpagesize())))
	local := unix.Iovec{Base: &data[0]}
	local.SetLen(size)
	remote := []unix.RemoteIovec{{Base: at, Len: first}, {Base: at + uintptr(first), Len: size - first}}
	n, _ := unix.ProcessVMReadv(int(c.thread), []unix.Iovec{local}, remote, 0) // what cannot be read is empty
	return data[:max(n, 0)]
}

func (c call) text(arg int) string {
	text, _, isWhole := bytes.Cut(c.read(arg, unix.PathMax), []byte{0})
	if !isWhole {
		return ""
	}
	return string(text)
}

// handOver makes a file the result of a call, and closes it here.
func (b *broker) handOver(c call, file *os.File, closesOnExec bool) answer {
	defer file.Close()
	request := struct {
		id                             uint64
		flags, source, target, fdFlags uint32
	}{id: c.id, source: uint32(file.Fd())}
	if closesOnExec {
		request.fdFlags = unix.O_CLOEXEC
	}
	if b.isStrict() {
		b.hold(file)
	}
	fd, err := ioctl(b.listener, unix.SECCOMP_IOCTL_NOTIF_ADDFD, &request)
	if err != nil {
		return outcome(err)
	}
	return answer{value: int64(fd)}
}

// hold keeps a file until the run ends.
func (b *broker) hold(file *os.File) {
	if kept, err := os.OpenFile(pathOfOpened(file), unix.O_PATH, 0); err == nil {
		b.held = append(b.held, kept)
	}
}

func (b *broker) written() (count, bytes int64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, file := range b.held {
		if info, err := file.Stat(); err == nil {
			bytes += info.Size()
		}
	}
	for _, size := range b.segmentBytes {
		bytes += size
	}
	return int64(max(len(b.held), len(b.made)) + len(b.segmentBytes)), bytes
}

// end stops the service, and removes what a Strict program has left.
func (b *broker) end() (refused string, nameWasTaken bool) {
	if b.stop != nil {
		_ = b.stop.Close()
		<-b.stopped
	}
	if b.isStrict() {
		paths := make([]string, 0, len(b.made))
		for path := range b.made {
			paths = append(paths, path)
		}
		slices.Sort(paths)
		for _, path := range slices.Backward(paths) { // a folder comes after what is in it
			_ = os.Remove(path)
		}
	}
	for _, file := range b.held {
		_ = file.Close()
	}
	for id := range b.segmentBytes {
		_, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil) // the program may have removed it
	}
	return b.refused, b.nameWasTaken
}

func (b *broker) refuse(what string) answer {
	b.refused = what
	return outcome(unix.EPERM)
}

func (b *broker) decide(name string, c call) answer {
	const noDir = -1 // the call has no argument for a folder, and starts from the working one
	switch name {
	case "creat":
		return b.open(c, c.locate(noDir, 0), unix.O_CREAT|unix.O_WRONLY|unix.O_TRUNC, c.int(1))
	case "open":
		return b.open(c, c.locate(noDir, 0), c.int(1), c.int(2))
	case "openat":
		return b.open(c, c.locate(0, 1), c.int(2), c.int(3))
	case "mkdir":
		return b.makeName(c.locate(noDir, 0), makeFolder)
	case "mkdirat":
		return b.makeName(c.locate(0, 1), makeFolder)
	case "symlink":
		return b.makeName(c.locate(noDir, 1), func(path string) error { return unix.Symlink(c.text(0), path) })
	case "symlinkat":
		return b.makeName(c.locate(1, 2), func(path string) error { return unix.Symlink(c.text(0), path) })
	case "unlink":
		return b.remove(c.locate(noDir, 0), 0)
	case "rmdir":
		return b.remove(c.locate(noDir, 0), unix.AT_REMOVEDIR)
	case "unlinkat":
		return b.remove(c.locate(0, 1), c.int(2))
	case "link":
		return b.link(c.locate(noDir, 0), c.locate(noDir, 1))
	case "linkat":
		return b.link(c.locate(0, 1), c.locate(2, 3))
	case "rename":
		return b.rename(c.locate(noDir, 0), c.locate(noDir, 1), 0)
	case "renameat":
		return b.rename(c.locate(0, 1), c.locate(2, 3), 0)
	case "renameat2":
		return b.rename(c.locate(0, 1), c.locate(2, 3), c.int(4))
	case "chmod":
		return b.changeMode(c.pathFrom(noDir, c.text(0)), c.int(1))
	case "fchmod":
		return b.changeMode(c.pathFrom(0, ""), c.int(1))
	case "fchmodat":
		return b.changeMode(c.pathFrom(0, c.text(1)), c.int(2))
	case "utimensat":
		return b.changeTimes(c)
	}
	return b.decideForProcesses(name, c)
}
