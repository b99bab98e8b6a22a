package bench

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

// entrantFolders lists those in a class's folder, if one is named. The next two are words for its messages: how to
// give one entrant, and what is not done with a loose file.
func (b *benchmark) entrantFolders(dir, forOne, done string, takesZips bool) ([]string, error) {
	if dir == "" {
		return nil, nil
	}
	class, err := listFolder(dir, "") // a link to a classmate is no hand-in either
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Clone(class.plain) {
		if takesZips && runner.IsArchive(path) && !files.IsDir(strings.TrimSuffix(path, filepath.Ext(path))) {
			class.folders = append(class.folders, path)
			class.plain = slices.DeleteFunc(class.plain, func(other string) bool { return other == path })
		}
	}
	if class.folders == nil {
		return nil, setting.Errorf("%s has no folder for an entrant: unpack any archives, or for one entrant's "+
			forOne+" NAME=%[1]s", dir)
	}
	if loose := append(class.plain, class.escapes...); loose != nil {
		const format = "These files are links, or are in no entrant's folder, and were not %s: %s."
		b.remarks = append(b.remarks, fileNote{text: fmt.Sprintf(format, done, text.Some(loose))})
	}
	return slices.DeleteFunc(class.folders, func(folder string) bool { return files.Same(folder, b.Out) }), nil
}

// listing has the paths in a folder, less the hidden ones and those that an archiver adds.
type listing struct {
	plain, folders []string
	// escapes are the links that lead out of the root. They are never followed.
	escapes []string
}

func listFolder(dir, root string) (l listing, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return l, fmt.Errorf("%s is not a folder", dir)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return text.CompareNames(a.Name(), b.Name()) })
	for _, e := range entries {
		switch path := filepath.Join(dir, e.Name()); {
		case strings.HasPrefix(e.Name(), ".") || e.Name() == "__MACOSX":
		case e.Type() == fs.ModeSymlink && (root == "" || !files.IsWithin(path, root)):
			l.escapes = append(l.escapes, e.Name())
		case files.IsDir(path):
			l.folders = append(l.folders, path)
		default:
			l.plain = append(l.plain, path)
		}
	}
	return l, nil
}
