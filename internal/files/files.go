// Package files writes files so that a killed process or a full disk never leaves half of one.
package files

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

const (
	// Partial ends the name of a file that is being written.
	Partial  = ".partial"
	lockName = ".lock"
)

// Write replaces a file, or leaves it as it was. It makes the folder if need be, and
// returns once the file is on the disk, so that it outlasts a power cut too.
func Write(path string, data []byte) error {
	file, err := create(path+Partial, os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return replace(path, file, errors.Join(err, file.Sync()))
}

func create(path string, flag int) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o666)
}

// replace puts a file in the place of path, or removes it if writing it failed.
func replace(path string, file *os.File, failure error) error {
	err := errors.Join(failure, file.Close())
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
	}
	return err
}

// Bytes returns what write writes.
func Bytes(write func(io.Writer) error) ([]byte, error) {
	var buf bytes.Buffer
	err := write(&buf)
	return buf.Bytes(), err
}

// Save is Write for a file that can be made again, so it does not wait for the disk. It
// follows a symbolic link, keeps a file's permissions, and writes through to a device or pipe.
func Save(path string, write func(io.Writer) error) error {
	data, err := Bytes(write)
	if err != nil {
		return err
	}
	return Put(path, data)
}

// Put is Save for bytes at hand.
func Put(path string, data []byte) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
	case !old.Mode().IsRegular():
		return os.WriteFile(path, data, 0o666)
	case old.Mode().Perm()&0o222 == 0: // renaming would pay no heed to that
		return fmt.Errorf("cannot write %s: it is read-only", path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// The folder may be the user's, and have no lock, so the name must be new.
	name := filepath.Join(filepath.Dir(path), "."+rand.Text()+Partial)
	file, err := create(name, os.O_EXCL)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	_, err = file.Write(data)
	if old != nil {
		err = errors.Join(err, file.Chmod(old.Mode().Perm()))
	}
	return replace(path, file, err)
}

// Vacant reports whether a folder is missing, or holds no more than a writer that
// was stopped at its very start leaves behind.
func Vacant(dir string) (bool, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name() != lockName && e.Name() != ".DS_Store" && filepath.Ext(e.Name()) != Partial
	}), err
}

// Exists reports whether there is anything at the path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Lock makes a folder, and claims it for this process until it is closed or the process ends.
func Lock(dir string) (io.Closer, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))
	if got, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !got {
		return nil, fmt.Errorf("another run is writing to %s: wait for it, or choose another --out", dir)
	}
	return lock, nil
}
