package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner/internal/supervise"
	"github.com/stumper/stumper/internal/text"
)

// language says how to build and run a program whose folder has some file.
type language struct {
	// file is matched in any case, and tool is what the user has to install.
	file, tool string
	// locate is a line for the shell that prints the tool's path, and any other programs or folders that it needs.
	locate string
	// cacheVariable, if set, names a folder that all builds share. No program can reach it when it runs.
	cacheVariable string
	// commands may change the main file to suit the tool.
	commands func(tool string, main *sourceFile, memory int64) (build, run string)
}

var languages = []language{
	{file: "run", commands: func(_ string, main *sourceFile, _ int64) (string, string) {
		if bytes.HasPrefix(main.content, []byte("#!")) { // the system takes a carriage return as part of the name
			main.content = bytes.ReplaceAll(main.content, []byte("\r\n"), []byte("\n"))
		}
		return "", "./" + main.path
	}},
	{
		file: "main.py", tool: "python3",
		locate: `python3 -c 'import sys; print(sys.executable, sys.base_prefix + "/lib", sep="\n")'`,
		commands: func(tool string, main *sourceFile, _ int64) (string, string) {
			return tool + " -m py_compile " + main.path, tool + " -B " + main.path
		},
	},
	{file: "main.c", tool: "cc", locate: "command -v cc", commands: cCommands("-O2", "*.c", "-lm")},
	{file: "main.cpp", tool: "c++", locate: "command -v c++", commands: cCommands("-O2 -std=gnu++20", "*.cpp", "")},
	{
		file: "main.go", tool: "go", locate: `root=$(go env GOROOT) && echo "$root/bin/go"`, cacheVariable: "GOCACHE",
		commands: func(tool string, _ *sourceFile, _ int64) (string, string) {
			const settings = "export CGO_ENABLED=0 GOPROXY=off GOTOOLCHAIN=local GOFLAGS=-buildvcs=false GOMAXPROCS=4; "
			return settings + "[ -e go.mod ] || " + tool + " mod init program 2>/dev/null; " + tool + " build -o program .",
				"./program"
		},
	},
	{file: "main.java", tool: "javac", locate: "command -v javac", commands: javaCommands},
}

// cCommands tries all sources together and then, as one of the others may have a main of its own, the main file alone.
func cCommands(flags, sources, libraries string) func(string, *sourceFile, int64) (string, string) {
	return func(tool string, main *sourceFile, _ int64) (string, string) {
		command := func(inputs string) string {
			return strings.Join([]string{tool, flags, "-o program", inputs, libraries}, " ")
		}
		return command("./"+sources) + " || " + command(main.path) + " 2>/dev/null", "./program"
	}
}

var (
	javaPackage     = regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)\s*;`)
	javaPublicClass = regexp.MustCompile(`(?m)^public\s+(?:final\s+)?class\s+(\w+)`)
	javaClass       = regexp.MustCompile(`(?m)^(?:final\s+)?class\s+(\w+)`)
)

// javaCommands names the file after its public class, as the compiler demands. Without one, it runs the
// class that begins last before main.
func javaCommands(javac string, main *sourceFile, memory int64) (build, run string) {
	main.content = bytes.TrimPrefix(main.content, []byte("\ufeff"))
	beforeMain, _, _ := bytes.Cut(main.content, []byte("void main"))
	class := "Main"
	if match := javaPublicClass.FindSubmatch(main.content); match != nil {
		class = string(match[1])
		main.path = class + ".java"
	} else if matches := javaClass.FindAllSubmatch(beforeMain, -1); matches != nil {
		class = string(matches[len(matches)-1][1])
	}
	if match := javaPackage.FindSubmatch(main.content); match != nil {
		class = string(match[1]) + "." + class
	}
	java := strings.Replace(javac, "bin/javac", "bin/java", 1)
	// Left alone, Java sizes its heap by the machine, and collects too late for the cap.
	return javac + " -J-XX:-UsePerfData -encoding UTF-8 -d . ./*.java",
		fmt.Sprintf("%s -XX:+UseSerialGC -XX:-UsePerfData -Xss64m -Xmx%dm -cp . %s", java, max(memory>>20*3/4, 32), class)
}

func languageOf(sources []sourceFile) (language, *sourceFile, error) {
	var names []string
	var found []int
	for n, l := range languages {
		names = append(names, l.file)
		if slices.ContainsFunc(sources, l.isMain) {
			found = append(found, n)
		}
	}
	switch {
	case found == nil:
		return language{}, nil, errors.New("its folder has no " + text.Alternatives(names))
	case len(found) > 1 && found[0] > 0: // a file run says itself what to run
		return language{}, nil, fmt.Errorf("its folder has both %s and %s: keep one", names[found[0]], names[found[1]])
	}
	l := languages[found[0]]
	return l, &sources[slices.IndexFunc(sources, l.isMain)], nil
}

func (l language) isMain(f sourceFile) bool { return strings.EqualFold(f.path, l.file) }

// tool is a compiler or an interpreter, as a word for the shell, with the folders that it was installed in.
type tool struct {
	program string
	folders []string
}

var errNotInstalled = errors.New("is not installed on this machine")

// findTool asks each tool once. A script may use any of the interpreters.
func (r *Runner) findTool(ctx context.Context, l language) (tool, error) {
	if l.locate == "" {
		python, err := r.findTool(ctx, languages[1])
		if errors.Is(err, errNotInstalled) {
			err = nil
		}
		return python, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if known, isKnown := r.tools[l.tool]; isKnown {
		return known, nil
	}
	ran, err := r.supervisors.Do(ctx, supervise.Run{Line: l.locate, Limit: 1 << 16, Timeout: time.Minute})
	paths := strings.Split(strings.TrimSpace(ran.Answer), "\n")
	if err != nil {
		return tool{}, err
	} else if ran.Crash != "" || paths[0] == "" {
		return tool{}, fmt.Errorf("%s %w", l.tool, errNotInstalled)
	}
	// A virtual environment works only by the link's name, and Java only by the real one.
	t := tool{program: text.ShellWord(paths[0]), folders: paths[1:]}
	if l.tool == "javac" {
		t.program = text.ShellWord(files.Resolve(paths[0]))
	}
	t.folders = append(t.folders, installation(paths[0]), installation(files.Resolve(paths[0])))
	r.tools[l.tool] = t
	return t, nil
}

// installation returns the folder above a program's bin, unless that has the user's own files too.
func installation(program string) string {
	root := filepath.Dir(filepath.Dir(program))
	home, _ := os.UserHomeDir() // there may be none
	if files.IsWithin(".", root) || home != "" && (files.IsWithin(home, root) || root == filepath.Join(home, ".local")) {
		return program
	}
	return root
}
