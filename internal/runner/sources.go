package runner

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
)

// Limits on the files of someone else's program.
const mostSourceBytes, mostSourceFiles = 64 << 20, 2000

var errTooLarge = fmt.Errorf("it has more than %d MiB or %d files", mostSourceBytes>>20, mostSourceFiles)

// sourceFile is a file of a program, by its path within the folder. That has slashes on every system.
type sourceFile struct {
	path    string
	content []byte
}

func (f sourceFile) dir() string       { return path.Dir(f.path) }
func (f sourceFile) extension() string { return strings.ToLower(path.Ext(f.path)) }
func (f sourceFile) depth() int        { return strings.Count(f.path, "/") }

// stem is the file's name in small letters, less its extension.
func (f sourceFile) stem() string { return strings.ToLower(files.Stem(f.path)) }

// IsArchive reports whether a path is named like a zip.
func IsArchive(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

// readSources reads a folder or a zip. If a folder has no program but one zip, it reads that.
func readSources(from string) ([]sourceFile, error) {
	from = files.Resolve(from)
	var sources []sourceFile
	var err error
	if files.IsDir(from) {
		sources, err = readTree(os.DirFS(from))
	} else {
		sources, err = readTree(fileFS{os.DirFS(filepath.Dir(from)), filepath.Base(from)})
	}
	const mostNested = 2
	for range mostNested {
		archives := slices.DeleteFunc(slices.Clone(sources), func(f sourceFile) bool { return !IsArchive(f.path) })
		if err != nil || len(archives) != 1 || len(entryPoints(sources)) > 0 {
			break
		}
		sources, err = readArchive(archives[0])
	}
	return withoutLoneFolders(sources), err
}

// fileFS shows one file of a folder.
type fileFS struct {
	fs.FS
	name string
}

func (f fileFS) ReadDir(string) ([]fs.DirEntry, error) {
	info, err := fs.Stat(f.FS, f.name)
	return []fs.DirEntry{fs.FileInfoToDirEntry(info)}, err
}

func readArchive(archive sourceFile) ([]sourceFile, error) {
	opened, err := zip.NewReader(bytes.NewReader(archive.content), int64(len(archive.content)))
	if opened == nil { // a name that leads outside gives an error too, but is read as one that does not
		return nil, fmt.Errorf("%s cannot be opened: %w", archive.path, err)
	}
	return readTree(opened)
}

// readTree leaves out hidden files, what tools have installed, and links, which could lead to anyone's files.
func readTree(tree fs.FS) (sources []sourceFile, err error) {
	room := int64(mostSourceBytes)
	err = fs.WalkDir(tree, ".", func(name string, e fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case e.IsDir() && isInstalled(tree, name):
			return fs.SkipDir
		case strings.HasPrefix(e.Name(), ".") || !e.Type().IsRegular():
			return nil
		}
		file, err := tree.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		content, err := io.ReadAll(io.LimitReader(file, room+1))
		if room -= int64(len(content)); room < 0 || len(sources) == mostSourceFiles {
			return errTooLarge
		}
		sources = append(sources, sourceFile{name, content})
		return err
	})
	return sources, err
}

// isInstalled reports whether a folder was made by a tool: a virtual environment of Python, say.
func isInstalled(tree fs.FS, dir string) bool {
	name := path.Base(dir)
	_, err := fs.Stat(tree, path.Join(dir, "pyvenv.cfg"))
	return err == nil || strings.HasPrefix(name, ".") ||
		slices.Contains([]string{"__MACOSX", "__pycache__", "node_modules", "venv", "site-packages", "CMakeFiles"}, name)
}

// withoutLoneFolders goes into a folder that has everything in it, as that of an unpacked archive does.
func withoutLoneFolders(sources []sourceFile) []sourceFile {
	for len(sources) > 0 {
		top, _, _ := strings.Cut(sources[0].path, "/")
		if slices.ContainsFunc(sources, func(f sourceFile) bool { return !strings.HasPrefix(f.path, top+"/") }) {
			break
		}
		for i := range sources {
			sources[i].path = sources[i].path[len(top)+1:]
		}
	}
	return sources
}

// ProgramDigest changes when a file of the program in a folder or a zip does.
func ProgramDigest(from string) string {
	sources, err := readSources(from)
	hash := sha256.New()
	fmt.Fprintln(hash, err)
	for _, f := range sources {
		fmt.Fprintf(hash, "%q %x\n", f.path, sha256.Sum256(f.content))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
