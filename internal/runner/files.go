package runner

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
)

// Files has the hashes of the files that a command is made of, by their paths.
type Files map[string]string

// sourceExtensions are those of files that an interpreter or a compiler may load without their being named.
var sourceExtensions = strings.Fields(
	".py .rb .pl .js .mjs .ts .lua .php .r .jl .go .rs .c .cc .cpp .h .hpp .hs .ml .java .class .kt .scala .cs .so")

// FilesOf finds the files that a command is made of, so that a change to a solver shows. Those are the
// programs and files that it names, those that its scripts name in turn, and the sources beside a
// source or in a folder that is named. Files that it redirects its output to are left out.
func FilesOf(command string) Files {
	const mostFiles = 500
	found, isSeen := Files{}, map[string]bool{}
	for todo := pathsIn(command, "."); len(todo) > 0 && len(found) < mostFiles; todo = todo[1:] {
		path := filepath.Clean(todo[0])
		info, err := os.Stat(path)
		if isSeen[path] || err != nil {
			continue
		}
		isSeen[path] = true
		switch extension := strings.ToLower(filepath.Ext(path)); {
		case info.IsDir():
			todo = append(todo, sourcesIn(path)...)
		case info.Mode().IsRegular():
			found[path] = hashOf(path)
			if slices.Contains(sourceExtensions, extension) {
				todo = append(todo, filepath.Dir(path))
			} else {
				todo = append(todo, pathsIn(scriptAt(path), filepath.Dir(path))...)
			}
		}
	}
	return found
}

// pathsIn lists what the words of a script may name: programs, and paths from here or from the script's folder.
func pathsIn(script, dir string) (paths []string) {
	const word = `'[^'\n]*'|"[^"$\n]*"|[^\s'"<>|&;()=$` + "`" + `]+`
	dirs := []string{".", dir}
	var names, written []string
	for _, match := range regexp.MustCompile(`(>\s*|\bcd\s+)?(`+word+`)`).FindAllStringSubmatch(script, -1) {
		name := strings.Trim(match[2], `'"`)
		switch {
		case strings.HasPrefix(match[1], ">"):
			written = append(written, name)
		case match[1] != "":
			dirs = append(dirs, name)
		default:
			names = append(append(names, name), strings.Fields(name)...)
		}
	}
	for _, name := range names {
		if slices.Contains(written, name) || strings.HasPrefix(name, "/proc/") {
			continue
		}
		if program, err := exec.LookPath(name); err == nil {
			paths = append(paths, program)
		}
		for _, dir := range dirs {
			paths = append(paths, filepath.Join(dir, name), filepath.Join(dir, name+".class"), filepath.Join(dir, name+".py"))
		}
		paths = append(paths, name)
	}
	return paths
}

// scriptAt returns the text of a small shell script, and otherwise nothing.
func scriptAt(path string) string {
	const largest = 16 << 10
	content, _ := text.ReadFile(path, largest)
	first, _, _ := strings.Cut(content, "\n")
	if strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "sh") || filepath.Ext(path) == ".sh" {
		return content
	}
	return ""
}

func sourcesIn(dir string) []string {
	paths, _ := files.List(dir, sourceExtensions...) // most folders have none
	return paths
}

// hashOf returns nothing for a file that cannot be read.
func hashOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	const largest = 128 << 20 // of a larger one, its size and time will do
	if info, err := file.Stat(); err == nil && info.Size() > largest {
		return fmt.Sprint(info.Size(), "@", info.ModTime().UnixNano())
	}
	hash := sha256.New()
	_, _ = io.Copy(hash, file) // what cannot be read hashes differently
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// Changed returns one of the files that is no longer as it was.
func (f Files) Changed() (path string, found bool) {
	for _, path := range slices.Sorted(maps.Keys(f)) {
		if hashOf(path) != f[path] {
			return path, true
		}
	}
	return "", false
}

// Digest is a short hash of all the files.
func (f Files) Digest() string { return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, f))) }
