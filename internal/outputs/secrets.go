package outputs

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/internal/files"
)

// withSecrets has the layouts whose folders a solver must not read. It does not change once main has begun.
var withSecrets = []Layout{Corpus, Contest}

// WithSecrets declares a layout whose folders may hold keys, answers or results.
func WithSecrets(l Layout) Layout {
	withSecrets = append(withSecrets, l)
	return l
}

// Secrets lists what a solver must not read, as whole paths without links: all that Stumper wrote, but for
// problems, in the given folders and in any that it finds near them or near the working folder. A copy
// of a corpus, an earlier benchmark or the source of a round would give the answers away just as well.
//
// It looks breadth first, to a fixed depth and through a fixed number of folders.
func Secrets(dirs ...string) (paths []string) {
	const deepest, mostFolders = 3, 2000
	type visit struct {
		dir   string
		depth int
	}
	var todo, near []visit
	for _, dir := range append(slices.Clip(dirs), ".") {
		dir = files.Resolve(dir)
		todo, near = append(todo, visit{dir, 0}), append(near, visit{filepath.Dir(dir), 1})
	}
	todo = append(todo, near...)
	isSeen := map[string]bool{"/proc": true, "/sys": true}
	for i := 0; i < min(len(todo), len(near)+mostFolders); i++ {
		at := todo[i]
		if isSeen[at.dir] {
			continue
		}
		isSeen[at.dir] = true
		entries, _ := os.ReadDir(at.dir) // a solver cannot list it either
		owners := slices.DeleteFunc(slices.Clone(withSecrets), func(l Layout) bool {
			return !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return l.hasPart(e.Name()) }) || !l.Holds(at.dir)
		})
		for _, e := range entries {
			isPart := slices.ContainsFunc(owners, func(l Layout) bool { return l.hasPart(e.Name()) })
			switch path := filepath.Join(at.dir, e.Name()); {
			case isPart && e.Name() != CorpusProblems:
				paths = append(paths, withLinkTargets(path)...)
			case !isPart && e.IsDir() && at.depth < deepest:
				todo = append(todo, visit{path, at.depth + 1})
			}
		}
	}
	return paths
}

// withLinkTargets returns a path without its links and, if it is a folder, what the links in it lead to.
func withLinkTargets(path string) []string {
	paths := []string{files.Resolve(path)}
	if !files.IsDir(path) {
		return paths
	}
	entries, _ := os.ReadDir(path) // a solver cannot list it either
	for _, e := range entries {
		if link := filepath.Join(path, e.Name()); e.Type() == fs.ModeSymlink && !files.IsDir(link) {
			paths = append(paths, files.Resolve(link))
		}
	}
	return paths
}

// IsPart reports whether a path is something that Stumper has written into a folder that it manages.
func IsPart(path string) bool {
	name := filepath.Base(path)
	return name == fileListName || name == files.LockName || slices.ContainsFunc(withSecrets, func(l Layout) bool {
		return l.hasPart(name) && l.Holds(filepath.Dir(path))
	})
}
