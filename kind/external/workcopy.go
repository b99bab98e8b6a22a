package external

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
)

// Limits on what is copied of a puzzle's folder.
const mostFolderBytes, mostFolderFiles = 512 << 20, 20_000

// workCopy is the copy of a puzzle's folder in which its programs are built and run. It stays in the user's cache
// until the folder changes.
type workCopy struct {
	// home has dir, the locks and the marks of what has been done.
	home, dir string
	// faults is where the files of failures go by default.
	faults string
	digest string
	// inUse is shared with the other runs, and building is held by one at a time.
	inUse, building *flock.Flock
	// temporary is the folder to remove in the end, where the user has no cache.
	temporary string
	isKept    atomic.Bool
}

// folderFile is a file to copy or, if it is a folder that a tool has installed, to link to.
type folderFile struct {
	name string
	info fs.FileInfo
}

// copyRules change how a problem package is copied.
type copyRules struct {
	// skipped has folders at the top that are not copied.
	skipped []string
	// rewrite changes the content of a file.
	rewrite func([]byte) []byte
}

func openWorkCopy(ctx context.Context, from string, rules *copyRules) (w *workCopy, err error) {
	from = files.Resolve(from)
	l := listing{root: from, rules: rules}
	if err := l.add(""); err != nil {
		return nil, err
	}
	w = &workCopy{}
	if w.digest, err = digestOf(from, l.files); err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	versions := filepath.Join(cache, "stumper", "puzzles", fmt.Sprintf("%.6x", sha256.Sum256([]byte(from))))
	w.faults = filepath.Join(cache, "stumper", "faults")
	if err != nil || os.MkdirAll(versions, 0o700) != nil {
		if w.temporary, err = os.MkdirTemp("", "stumper-puzzle-"); err != nil {
			return nil, err
		}
		versions, w.faults = filepath.Join(w.temporary, "puzzles"), filepath.Join(w.temporary, "faults")
		if err := os.Mkdir(versions, 0o700); err != nil {
			return nil, err
		}
	}
	w.home = filepath.Join(versions, w.digest)
	w.dir = filepath.Join(w.home, "puzzle")
	mode := flock.SetFlag(os.O_CREATE | os.O_RDWR)
	w.building = flock.New(filepath.Join(versions, "building.lock"), mode)
	w.inUse = flock.New(filepath.Join(w.home, "in-use.lock"), mode)
	if err := w.beginBuilding(ctx); err != nil {
		return w, err
	}
	if err := os.MkdirAll(w.home, 0o700); err != nil {
		return w, err
	}
	if err := w.inUse.RLock(); err != nil {
		return w, err
	}
	removeUnused(versions, w.home)
	return w, w.once("copy", func() error { return w.copyFiles(from, l.files, rules) })
}

// removeUnused removes the copies of a folder's earlier versions, unless they are in use.
func removeUnused(versions, current string) {
	entries, _ := os.ReadDir(versions) // then they stay
	for _, e := range entries {
		if home := filepath.Join(versions, e.Name()); e.IsDir() && home != current {
			lock := flock.New(filepath.Join(home, "in-use.lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
			if isFree, _ := lock.TryLock(); isFree {
				_ = lock.Close()
				_ = os.RemoveAll(home)
			}
		}
	}
}

// once does some work on the copy, unless it has been done under the same name before.
func (w *workCopy) once(name string, work func() error) error {
	mark := filepath.Join(w.home, fmt.Sprintf("%.8x.done", sha256.Sum256([]byte(name))))
	if files.Exists(mark) {
		return nil
	}
	if err := work(); err != nil {
		return err
	}
	return files.Write(mark, nil)
}

func (w *workCopy) beginBuilding(ctx context.Context) error {
	_, err := w.building.TryLockContext(ctx, 50*time.Millisecond)
	return err
}

func (w *workCopy) endBuilding() { _ = w.building.Close() }

func (w *workCopy) close() error {
	if w == nil {
		return nil
	}
	err := errors.Join(w.building.Close(), w.inUse.Close())
	if w.isKept.Load() {
		return err
	}
	return errors.Join(err, os.RemoveAll(w.temporary))
}

// keep leaves even a temporary copy in place, as a message has named it.
func (w *workCopy) keep() { w.isKept.Store(true) }

// listing has the files of a folder, through any links. It leaves out hidden folders and what Stumper has written.
type listing struct {
	root  string
	rules *copyRules
	files []folderFile
	bytes int64
}

func (l *listing) add(dir string) error {
	entries, err := os.ReadDir(filepath.Join(l.root, dir))
	if err != nil {
		return err
	}
	for _, e := range entries {
		name := filepath.Join(dir, e.Name())
		path := filepath.Join(l.root, name)
		info, err := os.Stat(path)
		switch {
		case err != nil || l.isLeftOut(name): // a link may lead nowhere
		case info.Mode().IsRegular() || isInstalled(path):
			l.files, l.bytes = append(l.files, folderFile{name, info}), l.bytes+info.Size()
		case !info.IsDir() || strings.HasPrefix(e.Name(), ".") || files.IsWithin(filepath.Dir(path), path):
		default:
			if err := l.add(name); err != nil {
				return err
			}
		}
		if l.bytes > mostFolderBytes || len(l.files) > mostFolderFiles {
			return fmt.Errorf("%s has more than %d MiB or %d files: give the puzzle a folder of its own",
				l.root, mostFolderBytes>>20, mostFolderFiles)
		}
	}
	return nil
}

func (l *listing) isLeftOut(name string) bool {
	if filepath.Base(name) == "__pycache__" {
		return true
	}
	if filepath.Dir(name) != "." {
		return outputs.IsPart(filepath.Join(l.root, name))
	}
	return l.rules != nil && slices.Contains(l.rules.skipped, name)
}

func isInstalled(dir string) bool {
	return filepath.Base(dir) == "node_modules" || files.Exists(filepath.Join(dir, "pyvenv.cfg"))
}

func digestOf(root string, listed []folderFile) (string, error) {
	hash := sha256.New()
	for _, f := range listed {
		if f.info.IsDir() {
			fmt.Fprintf(hash, "%q\n", filepath.ToSlash(f.name))
			continue
		}
		fmt.Fprintf(hash, "%q %d %v\n", filepath.ToSlash(f.name), f.info.Size(), f.info.Mode()&0o100 != 0)
		file, err := os.Open(filepath.Join(root, f.name))
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
}

// copyFiles keeps the files' times, so that make builds what it would in the user's folder.
func (w *workCopy) copyFiles(from string, listed []folderFile, rules *copyRules) error {
	if err := errors.Join(os.RemoveAll(w.dir), os.MkdirAll(w.dir, 0o700)); err != nil {
		return err
	}
	for _, f := range listed {
		source, target := filepath.Join(from, f.name), filepath.Join(w.dir, f.name)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if f.info.IsDir() {
			if err := os.Symlink(source, target); err != nil {
				return err
			}
			continue
		}
		content, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		if isText := !bytes.ContainsRune(content, 0); rules != nil && isText {
			content = rules.rewrite(content)
		}
		if err := os.WriteFile(target, content, f.info.Mode().Perm()|0o600); err != nil {
			return err
		}
		_ = os.Chtimes(target, f.info.ModTime(), f.info.ModTime()) // some file systems have no such call
	}
	return nil
}
