// Package outputs holds the one rule for everything that Stumper writes:
//
// It never changes its own inputs. It deletes or replaces only what it wrote itself and
// nobody has changed, or a single file that the user named, which is no input and no
// part of a corpus. It leaves a user's additions alone, and refuses anything else
// before the first write.
//
// A command calls Named or Unnamed for a single file, and Layout.Check for a folder.
package outputs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/setting"
)

// Named returns an error unless the file that the user named may be replaced.
func Named(path string, inputs ...string) error {
	for _, input := range inputs {
		if files.Same(path, input) {
			return setting.Errorf("%s is an input of this command, and would be lost: choose another {out}", path)
		}
	}
	if files.IsDir(path) {
		return setting.Errorf("%s is a folder, where {out} needs a file", path)
	}
	return outsideCorpora(path)
}

// Unnamed is Named for a file whose name Stumper chose. It must be new, or bear an unbroken seal.
func Unnamed(path string, inputs ...string) error {
	if err := Named(path, inputs...); err != nil {
		return err
	}
	return Replaceable(path)
}

// Replaceable returns an error unless a picture is missing, or bears an unbroken seal.
func Replaceable(path string) error {
	if info, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && info.Mode().IsRegular() && isSealed(path) {
		return nil
	}
	return setting.Errorf("%s is in the way, and is not as Stumper wrote it. It was kept: move it, or choose another "+
		"{out}",
		path)
}

// outsideCorpora returns an error if the path is, or would be, a part of some corpus or contest.
func outsideCorpora(path string) error {
	// A link is a part where it stands, and leads to one where it points.
	standing := filepath.Join(files.Resolve(filepath.Dir(path)), filepath.Base(path))
	for _, place := range []string{standing, files.Resolve(path)} {
		for dir := filepath.Dir(place); dir != place; place, dir = dir, filepath.Dir(dir) {
			for _, l := range []Layout{Corpus, Contest} {
				if l.hasPart(filepath.Base(place)) && l.Holds(dir) {
					return setting.Errorf("%s is part of the %s in %s: choose another {out}", path, l.Noun, dir)
				}
			}
		}
	}
	return nil
}

// Check returns an error unless the folder is missing, empty or of this layout, and no
// input lies in the parts that Stumper manages there.
func (l Layout) Check(dir string, inputs ...string) error {
	if err := outsideCorpora(dir); err != nil {
		return err
	}
	home := files.Resolve(dir)
	for _, input := range inputs {
		within, err := filepath.Rel(home, files.Resolve(input))
		part, _, _ := strings.Cut(filepath.ToSlash(within), "/")
		if err == nil && (within == "." || l.hasPart(part)) {
			return setting.Errorf("%s is an input of this command, and lies where the %s in %s is written: "+
				"move it, or choose another {out}", input, l.Noun, dir)
		}
	}
	return l.checkOwner(dir)
}

func (l Layout) checkOwner(dir string) error {
	vacant, err := files.IsVacant(dir)
	if err == nil && !vacant && !l.Holds(dir) {
		return setting.Errorf("%s holds other files and no %s: choose another {out} that is empty or new", dir, l.Noun)
	}
	return err
}

// hasPart ignores case, as some file systems do.
func (l Layout) hasPart(name string) bool {
	return slices.ContainsFunc(l.Parts, func(part string) bool { return strings.EqualFold(part, name) })
}
