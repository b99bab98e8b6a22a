package external

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
)

// packageLanguage says how to build and run a program of a problem package. In its lines, SOURCES stands for all
// files of the language, MAIN for the one to start at, CLASS for that without its extension, and OUT for what is built.
type packageLanguage struct {
	extensions []string
	build, run string
}

// packageLanguages has those that start and run quickest first.
var packageLanguages = []packageLanguage{
	{[]string{".cc", ".cpp", ".cxx", ".c++", ".C"}, "c++ -O2 -std=gnu++20 -o OUT SOURCES", "OUT"},
	{[]string{".c"}, "cc -O2 -o OUT SOURCES -lm", "OUT"},
	{[]string{".rs"}, "rustc -O --edition 2021 -o OUT MAIN", "OUT"},
	{[]string{".go"}, "go build -o OUT SOURCES", "OUT"},
	{[]string{".py", ".py3"}, "", "python3 MAIN"},
	{[]string{".java"}, "javac -encoding UTF-8 -d OUT SOURCES", "java -Xss64m -cp OUT CLASS"},
	{[]string{".js"}, "", "node MAIN"},
	{[]string{".sh"}, "", "sh MAIN"},
	{[]string{".bash"}, "", "bash MAIN"},
}

// packagePrograms lists the files and folders in a folder of the copy, by their paths from its top.
func (p *puzzle) packagePrograms(dir string) (names []string) {
	entries, _ := os.ReadDir(filepath.Join(p.work.dir, dir)) // a package need not have the folder
	for _, e := range entries {
		if name := e.Name(); name[0] != '.' && !strings.HasPrefix(name, "README") && !strings.HasSuffix(name, ".disabled") {
			names = append(names, filepath.Join(dir, name))
		}
	}
	return names
}

// sourcesOf lists the files of a program in the first language that it has any of. That is past the last for none.
func (p *puzzle) sourcesOf(name string) (language int, sources []string) {
	all := []string{name}
	if files.IsDir(filepath.Join(p.work.dir, name)) {
		all = p.packagePrograms(name)
	}
	for i, l := range packageLanguages {
		isOther := func(file string) bool { return !slices.Contains(l.extensions, filepath.Ext(file)) }
		if sources = slices.DeleteFunc(slices.Clone(all), isOther); len(sources) > 0 {
			return i, sources
		}
	}
	return len(packageLanguages), nil
}

func (p *puzzle) languageIndex(name string) int {
	language, _ := p.sourcesOf(name)
	return language
}

// buildProgram builds a file or a folder of the copy, and returns the line that runs it.
func (p *puzzle) buildProgram(ctx context.Context, name string) (run string, err error) {
	word := func(parts ...string) string { return text.ShellWord("./" + filepath.Join(parts...)) }
	has := func(script string) bool { return files.Exists(filepath.Join(p.work.dir, name, script)) }
	if has("build") || has("run") {
		build := "cd " + word(name) + " && chmod +x run"
		if has("build") {
			build = "cd " + word(name) + " && chmod +x build && ./build && chmod +x run"
		}
		return word(name, "run"), p.build(ctx, build)
	}
	language, sources := p.sourcesOf(name)
	if sources == nil {
		return "", fmt.Errorf("%s is in no language that Stumper can build: give it a folder with a script named run",
			filepath.Join(p.path, name))
	}
	main := sources[max(slices.IndexFunc(sources, func(file string) bool {
		return strings.EqualFold(strings.Trim(files.Stem(file), "_"), "main")
	}), 0)]
	var words []string
	for _, file := range sources {
		words = append(words, word(file))
	}
	fill := strings.NewReplacer("SOURCES", strings.Join(words, " "), "MAIN", word(main),
		"CLASS", text.ShellWord(files.Stem(main)), "OUT", word(fmt.Sprintf(".built-%.4x", hashOf(name))))
	l := packageLanguages[language]
	return fill.Replace(l.run), p.build(ctx, fill.Replace(l.build))
}
