package files

import (
	"os"
	"path/filepath"
)

// Exists reports whether there is anything at the path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsDir reports whether the path is a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Same reports whether two paths lead to one plain file, by whatever links.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}

// Resolve returns the full path, without symbolic links, of what is at a path or would be made there.
func Resolve(path string) string {
	const mostLinks = 40 // as Linux follows
	return resolve(path, mostLinks)
}

func resolve(path string, links int) string {
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd() // without it, the path stays relative
		// Joining would cancel a ".." against a link before it.
		path = here + string(filepath.Separator) + path
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	for len(path) > 1 && os.IsPathSeparator(path[len(path)-1]) {
		path = path[:len(path)-1]
	}
	parent, name := filepath.Split(path)
	if name == "" || parent == "" {
		return path
	}
	dir := resolve(parent, links)
	target, err := os.Readlink(filepath.Join(dir, name))
	switch {
	case err != nil || links == 0:
		return filepath.Join(dir, name)
	case !filepath.IsAbs(target):
		target = dir + string(filepath.Separator) + target
	}
	return resolve(target, links-1)
}

// IsOnNetwork reports whether a path is, or would be made, on a file system that is known to be remote.
func IsOnNetwork(path string) bool {
	path = Resolve(path)
	for !Exists(path) && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return isRemote(path)
}

// IsWithin reports whether a path leads to a folder or beneath it, by whatever links.
func IsWithin(path, dir string) bool {
	within, err := filepath.Rel(Resolve(dir), Resolve(path))
	return err == nil && filepath.IsLocal(within)
}

// Short returns a whole path from the working folder, if it is beneath that.
func Short(path string) string {
	if within, err := filepath.Rel(Resolve("."), path); err == nil && filepath.IsLocal(within) {
		return within
	}
	return path
}
