// Package files writes files so that a crash or a full disk never leaves half of one.
package files

import (
	"bytes"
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

// Write replaces a file, or leaves it as it was. It makes the folder if need be.
func Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path + Partial)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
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

// Save writes a file that can be made again, so it does not wait for the disk. It
// touches nothing if write fails, and writes through to a device or pipe.
func Save(path string, write func(io.Writer) error) error {
	data, err := Bytes(write)
	if err != nil {
		return err
	}
	return Put(path, data)
}

// Put is Save for bytes at hand.
func Put(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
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
