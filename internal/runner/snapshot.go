package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
)

// Snapshot has the size and the time of every file that some commands may be made of, by its whole path.
type Snapshot map[string]string

// mostSnapshotFiles takes about a second to list.
const mostSnapshotFiles = 200_000

// ErrTooManyFiles is returned for folders that are too large for a Snapshot.
var ErrTooManyFiles = errors.New("the folders of the commands have too many files to watch")

// NamedFiles lists the files and programs that are words of a command.
func NamedFiles(command string) (paths []string) {
	quoted := strings.FieldsFunc(command, func(r rune) bool { return r == '\'' || r == '"' })
	bare := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n'\"<>|&;()=", r) })
	for _, word := range slices.Concat(quoted, bare) {
		if !files.Exists(word) {
			word = FindProgram(word)
		}
		if word != "" && !slices.Contains(paths, word) && !strings.HasPrefix(word, "/dev/") {
			paths = append(paths, word)
		}
	}
	return paths
}

// TakeSnapshot lists all files in the working folder, the programs that the commands name, and all files in the
// folder of each path that they name. It leaves out hidden folders, what Stumper has written, and
// the files that this process prints to.
func TakeSnapshot(commands ...string) (Snapshot, error) {
	s, roots := Snapshot{}, []string{files.Resolve(".")}
	for _, path := range NamedFiles(strings.Join(commands, " ")) {
		root := files.Resolve(path)
		if isInstalled := FindProgram(filepath.Base(path)) == path; !isInstalled && !files.IsDir(root) {
			root = filepath.Dir(root)
		}
		if !slices.ContainsFunc(roots, func(known string) bool { return files.IsWithin(root, known) }) {
			roots = append(roots, root)
		}
	}
	for _, root := range roots {
		if err := s.add(root); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s Snapshot) add(root string) error {
	stdout, _ := os.Stdout.Stat() // then no file is the same
	stderr, _ := os.Stderr.Stat()
	return filepath.WalkDir(root, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return nil //nolint:nilerr // a command cannot read it either
		case e.IsDir() && path != root && (strings.HasPrefix(e.Name(), ".") || e.Name() == "__pycache__"):
			return fs.SkipDir
		case path != root && outputs.IsPart(path):
			if e.IsDir() {
				return fs.SkipDir
			}
			return nil
		case len(s) >= mostSnapshotFiles:
			return ErrTooManyFiles
		}
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() && !os.SameFile(info, stdout) && !os.SameFile(info, stderr) {
			s[path] = stateOf(info)
		}
		return nil
	})
}

func stateOf(info fs.FileInfo) string { return fmt.Sprint(info.Size(), "@", info.ModTime().UnixNano()) }

// Changed lists the files that are no longer as they were.
func (s Snapshot) Changed() (paths []string) {
	for _, path := range slices.Sorted(maps.Keys(s)) {
		if info, err := os.Stat(path); err != nil || stateOf(info) != s[path] {
			paths = append(paths, path)
		}
	}
	return paths
}

// Digest is a short hash of all the files.
func (s Snapshot) Digest() string { return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, s))) }

// Hashes has a short hash of the content of each of some files.
type Hashes map[string]string

// HashesOf is for the files that a command names.
func HashesOf(command string) Hashes {
	hashes := Hashes{}
	for _, path := range NamedFiles(command) {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || filepath.IsAbs(path) {
			continue
		}
		if file, err := os.Open(path); err == nil {
			hash := sha256.New()
			_, _ = io.Copy(hash, file) // what cannot be read hashes differently
			hashes[filepath.Clean(path)] = fmt.Sprintf("%.8x", hash.Sum(nil))
			_ = file.Close()
		}
	}
	return hashes
}
