package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/stumper/stumper/internal/setting"
)

// LockName is the file that Lock makes.
const LockName = ".lock"

// IsVacant reports whether a folder is missing, or holds no more than a writer that
// was stopped at its very start leaves behind. That may be the files of a fault.
func IsVacant(dir string) (bool, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	leftovers := []string{LockName, ".stumper-files", ".DS_Store", "faults"}
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return !slices.Contains(leftovers, e.Name()) && filepath.Ext(e.Name()) != partialSuffix
	}), err
}

// Lock makes a folder, and claims it for this process until it is closed or the process ends.
func Lock(dir string) (io.Closer, error) {
	if err := makeDir(dir, true); err != nil {
		return nil, err
	}
	// NFS locks only a file that is open for writing.
	lock := flock.New(filepath.Join(dir, LockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if got, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !got {
		return nil, setting.Errorf("another run is writing to %s: wait for it, or choose another {out}", dir)
	}
	return lock, nil
}

// RemovePartial removes the partial files that a killed writer left in some folders. The caller
// must hold their lock.
func RemovePartial(dirs ...string) {
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // a missing folder has none
		for _, e := range entries {
			if isPartial(e.Name()) {
				_ = os.Remove(filepath.Join(dir, e.Name())) // one that stays does no harm
			}
		}
	}
}
