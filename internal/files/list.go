package files

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// List returns the paths of a folder's files that have the extension, with 2 before
// 10. It leaves out hidden files, and returns an error if none is left.
func List(dir string, extensions ...string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, e := range entries {
		isOwn := func(extension string) bool { return strings.EqualFold(filepath.Ext(e.Name()), extension) }
		if !e.IsDir() && !strings.HasPrefix(e.Name(), ".") && slices.ContainsFunc(extensions, isOwn) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no %s files", dir, strings.Join(extensions, " or "))
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(text.CompareNames(Stem(a), Stem(b)), cmp.Compare(a, b)) })
	return paths, nil
}

// Stem returns a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
