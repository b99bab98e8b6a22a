package outputs

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/stumper/stumper/internal/files"
)

// fileListName is a file that lists what Stumper wrote in its folder.
const fileListName = ".stumper-files"

// Name is the path of a file within its folder, with slashes.
type Name string

// record is a line of a file list. It is written before its file, so that a writer which is
// killed leaves none of its files unlisted.
type record struct {
	Name   Name   `json:"name"`
	SHA256 string `json:"sha256"`
}

// HasFileList reports whether Stumper keeps a list of its files in a folder.
func HasFileList(dir string) bool { return files.Exists(filepath.Join(dir, fileListName)) }

// Folder is a folder whose files can be told from a user's. Nothing in it changes before
// Begin. Write is safe for concurrent use.
type Folder struct {
	Dir    string
	layout Layout
	// isUnlisted says that version 1.0.0 wrote it.
	isUnlisted bool

	mutex sync.Mutex
	// written has the hashes that each name may have: one, but after a writer was killed.
	written map[Name][]string
	lock    io.Closer
	log     *files.Log[record]
}

// Open reads the file list of a folder that is missing, empty or of this layout.
func (l Layout) Open(dir string) (*Folder, error) {
	if err := l.checkOwner(dir); err != nil {
		return nil, err
	}
	f := &Folder{Dir: dir, layout: l, written: map[Name][]string{}, isUnlisted: l.Holds(dir) && !HasFileList(dir)}
	if f.isUnlisted {
		pattern := regexp.MustCompile("^(" + l.Unlisted + ")$")
		return f, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
			if pattern.MatchString(name) {
				f.Adopt(Name(name))
			}
			return nil // a folder that cannot be read holds nothing to replace
		})
	}
	return f, f.readFileList()
}

func (f *Folder) readFileList() error {
	records, err := files.ReadLines[record](filepath.Join(f.Dir, fileListName))
	for _, r := range records {
		if filepath.IsLocal(string(r.Name)) && !slices.Contains(f.written[r.Name], r.SHA256) {
			f.written[r.Name] = append(f.written[r.Name], r.SHA256)
		}
	}
	return err
}

// Adopt takes files as Stumper's, as they are, if the folder is of version 1.0.0.
func (f *Folder) Adopt(names ...Name) {
	for _, name := range names {
		if !f.isUnlisted {
			return
		}
		if hash, err := f.hashOf(name); err == nil {
			f.written[name] = []string{hash}
		}
	}
}

// Path returns where a file of the folder is.
func (f *Folder) Path(name Name) string {
	return filepath.Join(f.Dir, filepath.FromSlash(string(name)))
}

// Written lists the files that Stumper wrote.
func (f *Folder) Written() []Name { return slices.Sorted(maps.Keys(f.written)) }

var errNotPlain = errors.New("not a plain file")

// hashOf follows no link, since what one leads to is not in the folder.
func (f *Folder) hashOf(name Name) (string, error) {
	for dir := path.Dir(string(name)); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(f.Path(Name(dir))); err == nil && !info.IsDir() {
			return "", errNotPlain
		}
	}
	info, err := os.Lstat(f.Path(name))
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errNotPlain
	}
	data, err := os.ReadFile(f.Path(name))
	return hexHash(data), err
}

func hexHash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Claim returns an error unless each file is missing, or as Stumper wrote it.
func (f *Folder) Claim(names ...Name) error {
	const mostShown = 5
	var obstacles []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		hash, err := f.hashOf(name)
		switch {
		case errors.Is(err, fs.ErrNotExist) || err == nil && slices.Contains(f.written[name], hash):
		case errors.Is(err, errNotPlain):
			obstacles = append(obstacles, f.Path(name)+" has a link or a folder in its way")
		case err != nil:
			return err
		case f.written[name] != nil:
			obstacles = append(obstacles, f.Path(name)+" has been changed since Stumper wrote it")
		default:
			obstacles = append(obstacles, f.Path(name)+" is not Stumper's")
		}
	}
	if obstacles == nil {
		return nil
	}
	if len(obstacles) > mostShown {
		obstacles = append(obstacles[:mostShown], fmt.Sprintf("and %d more", len(obstacles)-mostShown))
	}
	return fmt.Errorf("the %s in %s would cost you files, so nothing was changed. "+
		"Move them, or choose another folder:\n  %s",
		f.layout.Noun, f.Dir, strings.Join(obstacles, "\n  "))
}

// Lock makes the folder if need be, and keeps other writers out until Close.
func (f *Folder) Lock() (err error) {
	if f.lock == nil {
		f.lock, err = files.Lock(f.Dir)
	}
	if err != nil {
		return err
	}
	return f.readFileList() // another writer may have just finished
}

// Begin locks the folder, and opens its file list for writing.
func (f *Folder) Begin() (err error) {
	if err := f.Lock(); err != nil {
		return err
	}
	dirs := map[string]bool{f.Dir: true}
	for name := range f.written {
		dirs[filepath.Dir(f.Path(name))] = true
	}
	files.RemovePartial(slices.Collect(maps.Keys(dirs))...)
	f.log, err = files.OpenLog(filepath.Join(f.Dir, fileListName), f.records())
	return err
}

func (f *Folder) records() []record {
	var records []record
	for _, name := range f.Written() {
		for _, hash := range f.written[name] {
			records = append(records, record{name, hash})
		}
	}
	return records
}

// Write writes a file that has been claimed.
func (f *Folder) Write(name Name, data []byte) error {
	hash := hexHash(data)
	f.mutex.Lock()
	err := f.log.Append(record{name, hash})
	f.written[name] = append(f.written[name], hash)
	f.mutex.Unlock()
	if err != nil {
		return err
	}
	if err := files.Write(f.Path(name), data); err != nil {
		return err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.written[name] = []string{hash}
	return nil
}

// Save is Write for what a function writes.
func (f *Folder) Save(name Name, write func(io.Writer) error) error {
	data, err := files.Bytes(write)
	if err != nil {
		return err
	}
	return f.Write(name, data)
}

// Remove deletes files that have been claimed, and the folders that this leaves empty.
func (f *Folder) Remove(names ...Name) error {
	for _, name := range names {
		if err := os.Remove(f.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		delete(f.written, name)
		dir := path.Dir(string(name))
		for dir != "." && os.Remove(f.Path(Name(dir))) == nil {
			dir = path.Dir(dir)
		}
	}
	return nil
}

// Close leaves the file list with no word of files that have gone, and releases the folder.
func (f *Folder) Close() (err error) {
	if f.log != nil {
		err = errors.Join(f.log.Close(), files.WriteLines(filepath.Join(f.Dir, fileListName), f.records()))
	}
	if f.lock != nil {
		err = errors.Join(err, f.lock.Close())
	}
	return err
}
