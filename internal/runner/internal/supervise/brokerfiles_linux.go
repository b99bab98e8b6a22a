package supervise

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The broker makes and removes names only in its shared folders, and in the folders that it has made there.
// Landlock keeps the program itself from changing those, so a path cannot turn into a link behind the broker's back.

// pathFrom returns a path by which the broker reaches what a call names. dirArg is the argument that has the
// folder to start from, or -1 for the working folder. The empty name stands for that argument's own file.
func (c call) pathFrom(dirArg int, name string) string {
	own := fmt.Sprintf("/proc/%d/", c.thread)
	start := own + "cwd"
	if dirArg >= 0 && c.int(dirArg) != unix.AT_FDCWD {
		start = fmt.Sprintf("%sfd/%d", own, c.int(dirArg))
	}
	switch rest, isOwn := strings.CutPrefix(name, "/proc/self/"); {
	case isOwn:
		return own + rest
	case name == "":
		return start
	case filepath.IsAbs(name):
		return name
	}
	return start + "/" + name
}

// locate returns the whole path that a call names, with no link but perhaps its last part. It is empty if the
// folder of that is not there.
func (c call) locate(dirArg, nameArg int) string {
	name := strings.TrimRight(c.text(nameArg), "/")
	if name == "" {
		return ""
	}
	dir, last := filepath.Split(c.pathFrom(dirArg, name))
	opened, whole, err := openPath(dir, 0)
	if err != nil {
		return ""
	}
	defer opened.Close()
	return filepath.Join(whole, last)
}

// openPath opens a file for no reading or writing, and returns its whole path without links.
func openPath(path string, flags int) (opened *os.File, whole string, err error) {
	if opened, err = os.OpenFile(path, unix.O_PATH|flags, 0); err != nil {
		return nil, "", err
	}
	if whole, err = os.Readlink(pathOfOpened(opened)); err != nil {
		return nil, "", errors.Join(err, opened.Close())
	}
	return opened, whole, nil
}

func (b *broker) servesFolder(dir string) bool {
	if !b.made[dir] {
		return slices.Contains(b.shared, dir)
	}
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir()
}

// serves reports whether a path is in one of the broker's folders, and is neither closed nor above what is.
func (b *broker) serves(path string) bool {
	return path != "" && b.servesFolder(filepath.Dir(path)) && !slices.Contains(b.shared, path) &&
		!slices.Contains(b.closed, path)
}

// mayChange reports whether the run may remove or replace what has a path. A Strict program may only if it made that.
func (b *broker) mayChange(path string) bool {
	return b.serves(path) && (!b.isStrict() || b.made[path])
}

func isFree(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// leaveToLandlock notes a path that a Strict program will be refused.
func (b *broker) leaveToLandlock(path string) answer {
	isOpen := b.made[path] || isWithinAny(path, b.writable) || isWithinAny(path, []string{"/dev", "/proc"})
	if b.isStrict() && path != "" && !isOpen && filepath.Base(path) != "__pycache__" {
		b.refused, b.nameWasTaken = path, b.nameWasTaken || b.serves(path)
	}
	return goOn
}

// ownMask is the supervisor's umask, which its commands inherit.
var ownMask = sync.OnceValue(func() int {
	mask := unix.Umask(0o077)
	unix.Umask(mask)
	return mask
})

func (b *broker) open(c call, path string, flags, mode int) answer {
	const keptFlags = unix.O_ACCMODE | unix.O_APPEND | unix.O_NONBLOCK | unix.O_SYNC
	if flags&unix.O_TMPFILE == unix.O_TMPFILE && b.servesFolder(path) {
		file, err := os.OpenFile(path, flags&keptFlags|unix.O_TMPFILE|unix.O_EXCL, 0o600)
		if err != nil {
			return outcome(err)
		}
		return b.handOver(c, file, flags&unix.O_CLOEXEC != 0)
	}
	if flags&unix.O_CREAT == 0 || !b.serves(path) || !isFree(path) {
		return b.leaveToLandlock(path)
	}
	if err := b.spares.giveName(filepath.Dir(path), path); err != nil {
		return outcome(err)
	}
	b.made[path] = true
	file, err := os.OpenFile(path, flags&keptFlags|unix.O_NOFOLLOW, 0)
	if err != nil {
		return outcome(err)
	}
	_ = file.Chmod(os.FileMode(mode&^ownMask()) & os.ModePerm) // the file is the supervisor's own
	return b.handOver(c, file, flags&unix.O_CLOEXEC != 0)
}

func makeFolder(path string) error { return unix.Mkdir(path, 0o777) }

func (b *broker) makeName(path string, create func(path string) error) answer {
	if !b.serves(path) {
		if !isFree(path) { // as in mkdir -p
			return goOn
		}
		return b.leaveToLandlock(path)
	}
	err := create(path)
	if err == nil {
		b.made[path] = true
	}
	return outcome(err)
}

func (b *broker) remove(path string, flags int) answer {
	if isFree(path) {
		return goOn
	}
	if !b.mayChange(path) {
		return b.leaveToLandlock(path)
	}
	err := unix.Unlinkat(unix.AT_FDCWD, path, flags)
	if err == nil {
		delete(b.made, path)
	}
	return outcome(err)
}

func (b *broker) link(from, to string) answer {
	if !b.mayChange(from) || !b.serves(to) {
		return b.leaveToLandlock(to)
	}
	return b.makeName(to, func(path string) error { return unix.Link(from, path) })
}

// rename moves files among the broker's folders. Between those and others it fails as it does between file
// systems, so that mv and its like copy the file.
func (b *broker) rename(from, to string, flags int) answer {
	if !b.serves(from) && !b.serves(to) {
		return b.leaveToLandlock(to)
	}
	if !b.mayChange(from) || !b.serves(to) || flags&^unix.RENAME_NOREPLACE != 0 || b.servesFolder(from) {
		return outcome(unix.EXDEV)
	}
	if !b.mayChange(to) {
		flags = unix.RENAME_NOREPLACE
	}
	err := unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, uint(flags))
	if err == nil {
		delete(b.made, from)
		b.made[to] = true
	}
	return outcome(err)
}

// change does something to one of a Strict program's own files, by a path that is bound to that very file.
func (b *broker) change(path string, flags int, do func(bound string) error) answer {
	opened, whole, err := openPath(path, flags)
	if err != nil {
		return outcome(err)
	}
	defer opened.Close()
	if !b.made[whole] && !isWithinAny(whole, b.writable) {
		return b.refuse(whole)
	}
	return outcome(do(pathOfOpened(opened)))
}

func (b *broker) changeMode(path string, mode int) answer {
	return b.change(path, 0, func(bound string) error { return unix.Chmod(bound, uint32(mode)&0o777) })
}

func (b *broker) changeTimes(c call) answer {
	const dirArg, nameArg, timesArg, flagsArg = 0, 1, 2, 3
	var times []unix.Timespec // nil is now
	if c.args[timesArg] != 0 {
		times = make([]unix.Timespec, 2)
		raw := unsafe.Slice((*byte)(unsafe.Pointer(&times[0])), 2*unsafe.Sizeof(times[0]))
		copy(raw, c.read(timesArg, len(raw)))
	}
	name, flags := c.text(nameArg), 0
	if name != "" && c.int(flagsArg)&unix.AT_SYMLINK_NOFOLLOW != 0 {
		flags = unix.O_NOFOLLOW
	}
	return b.change(c.pathFrom(dirArg, name), flags, func(bound string) error {
		return unix.UtimesNanoAt(unix.AT_FDCWD, bound, times, 0)
	})
}
