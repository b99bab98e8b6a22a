package supervise

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// sparesPerDevice is how many files a run can make in the broker's folders, and then open again by name.
const sparesPerDevice = 16

// spareFiles has empty files for each file system, by its device.
//
// Landlock's rules are fixed when a run starts, and belong to files, not to names. So a file that a run makes
// in a folder which is not open to it must be one that was allowed before: the broker gives a spare its name.
type spareFiles map[uint64][]*os.File

func deviceOf(path string) (uint64, error) {
	var info unix.Stat_t
	err := unix.Stat(path, &info)
	return uint64(info.Dev), err //nolint:unconvert // it is 32 bits on some systems
}

func pathOfOpened(f *os.File) string { return "/proc/self/fd/" + strconv.Itoa(int(f.Fd())) }

// refill makes spares for the file systems of some folders, and reports whether it made any.
func (s spareFiles) refill(dirs []string, scratch string) (hasMade bool) {
	for _, dir := range dirs {
		device, err := deviceOf(dir)
		for err == nil && len(s[device]) < sparesPerDevice {
			var spare *os.File
			if spare, err = newSpare(dir, device, scratch); err == nil {
				s[device], hasMade = append(s[device], spare), true
			}
		}
	}
	return hasMade
}

// newSpare makes a file without a name. The overlay of a container may be unable to, but has the scratch folder too.
func newSpare(dir string, device uint64, scratch string) (*os.File, error) {
	made, err := os.OpenFile(dir, unix.O_TMPFILE|os.O_RDWR, 0o600)
	if own, _ := deviceOf(scratch); err != nil && own == device {
		made, err = os.CreateTemp(scratch, "spare-")
	}
	if err != nil {
		return nil, err
	}
	defer made.Close()
	return os.OpenFile(pathOfOpened(made), unix.O_PATH, 0) // a file that is open for writing cannot be run
}

func (s spareFiles) allowIn(r *ruleset) {
	for _, spares := range s {
		for _, spare := range spares {
			r.allowOpened(int(spare.Fd()), fileRights)
		}
	}
}

// giveName makes an empty file at a path that is free. It is a spare, while there is one.
func (s spareFiles) giveName(dir, path string) error {
	device, _ := deviceOf(dir) // then there is no spare
	if left := s[device]; len(left) > 0 {
		spare := left[len(left)-1]
		if unix.Linkat(unix.AT_FDCWD, pathOfOpened(spare), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW) == nil {
			s[device] = left[:len(left)-1]
			return spare.Close()
		}
	}
	return unix.Mknod(path, unix.S_IFREG|0o600, 0)
}
