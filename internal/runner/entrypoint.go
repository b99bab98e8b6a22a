package runner

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/text"
)

// entryPoint is a file at which a program could start.
type entryPoint struct {
	sourceFile
	language *language
}

var byteOrderMark = []byte("\ufeff")

// entryPoints lists the files named run, the scripts, and the sources that have a main or are named so.
func entryPoints(sources []sourceFile) (found []entryPoint) {
	for _, f := range sources {
		hasShebang := bytes.HasPrefix(bytes.TrimPrefix(f.content, byteOrderMark), []byte("#!"))
		switch l := languageOf(f); {
		case l != nil && (l.main == nil || f.stem() == "main" || l.main.Match(withoutComments(f.content))):
			found = append(found, entryPoint{f, l})
		case l == nil && (isNamedRun(f) || hasShebang || f.extension() == ".sh"):
			found = append(found, entryPoint{f, script})
		}
	}
	return found
}

func isNamedRun(f sourceFile) bool { return strings.EqualFold(path.Base(f.path), "run") }

var (
	// commentsAndStrings matches those of C, C++, Go and Java.
	commentsAndStrings = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'`)
	// testPath matches test.c, test_tiles.py, MainTest.java and what lies in a folder of tests.
	testPath = regexp.MustCompile(`(^|[/_ -])((?i)(unit)?tests?(er|ing)?)([/_. -]|\d|[A-Z])|[a-z]Tests?\.`)
	// copyMark matches what a browser or a file manager adds to the name of a second copy.
	copyMark = regexp.MustCompile(`( ?\(\d+\)| - copy| copy( \d+)?)$`)
)

func withoutComments(source []byte) []byte { return commentsAndStrings.ReplaceAll(source, []byte(" ")) }

// mainOf returns the entry point that is plainly meant. It goes through some preferences in turn, and each keeps
// the files that have it, if any does. An error says what was found.
func mainOf(sources []sourceFile) (entryPoint, error) {
	found := entryPoints(sources)
	isNamed := func(stems ...string) func(entryPoint) bool {
		return func(e entryPoint) bool { return slices.Contains(stems, copyMark.ReplaceAllString(e.stem(), "")) }
	}
	isShallowest := func(e entryPoint) bool {
		return !slices.ContainsFunc(found, func(other entryPoint) bool { return other.depth() < e.depth() })
	}
	for _, isPreferred := range []func(entryPoint) bool{
		func(e entryPoint) bool { return isNamedRun(e.sourceFile) },
		func(e entryPoint) bool { return !testPath.MatchString(e.path) },
		isNamed("main", "__main__"),
		func(e entryPoint) bool { return !copyMark.MatchString(e.stem()) },
		isNamed("run"),
		func(e entryPoint) bool { return e.language != script },
		func(e entryPoint) bool { return !isImported(e, sources) && !isNamed("setup", "__init__")(e) },
		isNamed("solve", "solver", "solution"),
		func(e entryPoint) bool { return isShallowest(e) && isNamed("main", "run")(e) },
	} {
		preferred := slices.DeleteFunc(slices.Clone(found), func(e entryPoint) bool { return !isPreferred(e) })
		if len(preferred) > 0 {
			found = preferred
		}
	}
	var names []string
	for _, e := range found {
		names = append(names, e.path)
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return entryPoint{}, fmt.Errorf("it is not plain which file is the program: %s. Keep one, or name it main",
			text.Some(names))
	case len(sources) == 0:
		return entryPoint{}, errors.New("no program was found: there are no files")
	}
	for _, f := range sources {
		names = append(names, f.path)
	}
	return entryPoint{}, fmt.Errorf("no program in Python, C, C++, Go or Java was found, and no file named run: "+
		"there is only %s", text.Some(names))
}

// isImported reports whether a file is a module of Python that another file imports.
func isImported(e entryPoint, sources []sourceFile) bool {
	name := regexp.QuoteMeta(strings.TrimSuffix(path.Base(e.path), ".py"))
	statement, err := regexp.Compile(`(?m)^\s*(from|import)\b.*\b` + name + `\b`)
	return e.extension() == ".py" && err == nil && slices.ContainsFunc(sources, func(f sourceFile) bool {
		return f.extension() == ".py" && f.path != e.path && !testPath.MatchString(f.path) && statement.Match(f.content)
	})
}

// makefileOf returns the one Makefile that lies above all others.
func makefileOf(sources []sourceFile) (sourceFile, bool) {
	found := slices.DeleteFunc(slices.Clone(sources), func(f sourceFile) bool {
		return !strings.EqualFold(path.Base(f.path), "makefile")
	})
	slices.SortStableFunc(found, func(a, b sourceFile) int { return a.depth() - b.depth() })
	if len(found) == 0 || len(found) > 1 && found[1].depth() == found[0].depth() {
		return sourceFile{}, false
	}
	return found[0], true
}
