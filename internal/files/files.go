// Package files writes files so that a killed process or a full disk never leaves half of
// one. What may be written where is for package outputs to say.
package files

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// A file that is being written has a name of its own, so that two writers cannot mix their bytes.
const partialPrefix, partialSuffix = ".stumper-", ".partial"

func partialBeside(path string) string {
	return filepath.Join(filepath.Dir(path), partialPrefix+rand.Text()+partialSuffix)
}

// isReadOnly must be asked, as renaming over a file pays no heed to it.
func isReadOnly(info fs.FileInfo) bool { return info.Mode().Perm()&0o222 == 0 }

func isPartial(name string) bool {
	return strings.HasPrefix(name, partialPrefix) && strings.HasSuffix(name, partialSuffix)
}

// WriteSync is Write that returns once the file and its name are on the disk, so that it outlasts a power cut too.
func WriteSync(path string, data []byte) error { return write(path, data, true) }

// Write replaces a file, or leaves it as it was. It makes the folder if need be, follows a
// symbolic link, keeps a file's permissions, and writes through to a device or pipe.
func Write(path string, data []byte) error { return write(path, data, false) }

func write(path string, data []byte, durable bool) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
	case !old.Mode().IsRegular():
		return os.WriteFile(path, data, 0o666)
	case isReadOnly(old):
		return fmt.Errorf("cannot write %s: it is read-only", path)
	}
	if err := replace(Resolve(path), old, data, durable); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// replace gives its errors without the name of the partial file, which means nothing to the user.
func replace(path string, old fs.FileInfo, data []byte, durable bool) error {
	dir := filepath.Dir(path)
	if err := makeDir(dir, durable); err != nil {
		return err
	}
	partial := partialBeside(path)
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return errors.Unwrap(err)
	}
	_, err = file.Write(data)
	if err == nil && old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err == nil && durable {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // the first error is the one to report
		return errors.Unwrap(err)
	}
	if durable {
		return syncDir(dir)
	}
	return nil
}

func makeDir(dir string, durable bool) error {
	if IsDir(dir) {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil || !durable {
		return err
	}
	return syncDir(filepath.Dir(dir))
}

// syncDir puts the names in a folder on the disk. Windows has no call for that.
func syncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	_ = folder.Sync() // some network file systems refuse, and have synced already
	return folder.Close()
}

// Bytes returns what write writes.
func Bytes(write func(io.Writer) error) ([]byte, error) {
	var buf bytes.Buffer
	err := write(&buf)
	return buf.Bytes(), err
}

// Save is Write for what a function writes. It touches nothing if that fails.
func Save(path string, write func(io.Writer) error) error {
	data, err := Bytes(write)
	if err != nil {
		return err
	}
	return Write(path, data)
}

// BuildSync is WriteSync for a file that a library makes by its name. Only its owner may read it.
func BuildSync(path string, build func(partial string) error) error {
	if old, err := os.Stat(path); err == nil && (!old.Mode().IsRegular() || isReadOnly(old)) {
		return fmt.Errorf("cannot write %s: it is read-only, or no plain file", path)
	}
	path = Resolve(path)
	if err := makeDir(filepath.Dir(path), true); err != nil {
		return err
	}
	partial := partialBeside(path)
	defer os.Remove(partial)
	if err := build(partial); err != nil {
		return err
	}
	file, err := os.OpenFile(partial, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	_ = file.Chmod(0o600) // some file systems have no permissions
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial, path); err != nil {
		return err
	}
	return syncDir(filepath.Dir(path))
}
