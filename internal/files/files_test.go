package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestPutNeverWritesIntoTheOldFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and permissions are those of Unix")
	}
	dir := t.TempDir()
	path, link, witness := filepath.Join(dir, "file"), filepath.Join(dir, "link"), filepath.Join(dir, "witness")
	err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.Symlink(path, link), os.Link(path, witness))
	if err = errors.Join(err, Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if got, before := content(t, path), content(t, witness); got != "new" || before != "old" {
		t.Errorf("the file has %q, and what was the file has %q", got, before)
	}
	entries, _ := os.ReadDir(dir)
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 || len(entries) != 3 {
		t.Errorf("the file has the mode %v, and its folder holds %v", info.Mode(), entries)
	}
}

func TestAFailedSaveChangesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := Save(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return io.ErrUnexpectedEOF
	})
	if !errors.Is(err, io.ErrUnexpectedEOF) || content(t, path) != "old" {
		t.Errorf("got %v, and the file has %q", err, content(t, path))
	}
}
