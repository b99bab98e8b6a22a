package runner

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
)

// tool is a compiler or an interpreter, as a word for the shell, with the paths that it needs to read. Its
// program is empty if it is not installed.
type tool struct {
	program string
	// folder is the one that has the program.
	folder string
	paths  []string
}

// locators are lines for the shell that print a tool's path, and any other folders that it needs. They see
// through a wrapper such as pyenv's.
var locators = map[string]string{
	"python3": `python3 -c 'import sys; print(sys.executable, sys.base_prefix + "/lib", sep="\n")'`,
	"go":      `root=$(go env GOROOT) && echo "$root/bin/go"`,
	"rustc":   `root=$(rustc --print sysroot) && echo "$root/bin/rustc"`,
}

// scriptTools are those that a script or a Makefile may use, wherever they are installed.
var scriptTools = []string{"python3", "cc", "c++", "make", "go", "javac", "node", "rustc"}

// findTool asks each tool once.
func (r *Runner) findTool(ctx context.Context, name string) (tool, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if known, isKnown := r.tools[name]; isKnown {
		return known, nil
	}
	paths := []string{FindProgram(name)}
	if line := locators[name]; line != "" && paths[0] != "" {
		ran, err := r.Run(ctx, Command{Line: line, Limit: 1 << 16, Limits: Limits{Timeout: time.Minute}})
		if err != nil {
			return tool{}, err
		}
		paths = strings.Split(strings.TrimSpace(ran.Stdout), "\n")
	}
	var t tool
	if program := paths[0]; program != "" {
		// A virtual environment works only by the link's name, and Java only by the real one.
		if name == "javac" {
			program = files.Resolve(program)
		}
		t.program, t.folder = text.ShellWord(program), filepath.Dir(program)
		for _, path := range append(paths[1:], installation(program), installation(files.Resolve(program))) {
			t.paths = append(t.paths, files.Resolve(path))
		}
	}
	r.tools[name] = t
	return t, nil
}

// installation returns the folder above a program's bin, unless that has the user's own files too, or is the
// system's. Programs may read the system's own folders in any case.
func installation(program string) string {
	root := filepath.Dir(filepath.Dir(program))
	home, _ := os.UserHomeDir() // there may be none
	isUsers := files.IsWithin(".", root) ||
		home != "" && (files.IsWithin(home, root) || root == filepath.Join(home, ".local"))
	if isUsers || root == "/usr" || root == "/usr/local" || root == "/opt" ||
		filepath.Base(filepath.Dir(program)) != "bin" {
		return program
	}
	return root
}

// DirectPython returns the variable with which commands in a folder start Python itself, where python3 is a wrapper
// such as pyenv's. That takes several times as long to start as Python does. It returns nil if there is no wrapper.
func (r *Runner) DirectPython(ctx context.Context, dir string) (env []string) {
	start := make([]byte, 2)
	if file, err := os.Open(FindProgram("python3")); err == nil {
		_, _ = file.Read(start) // then it is no script
		_ = file.Close()
	}
	if string(start) != "#!" {
		return nil
	}
	// The wrapper has put Python's folder first on its path, if it is one that does no more than that.
	const line = `python3 -c 'import os, sys; print(os.path.dirname(sys.executable), os.environ["PATH"], sep="\n")'`
	ran, err := r.Run(ctx, Command{Line: line, Dir: dir, Limit: 1 << 16, Limits: Limits{Timeout: time.Minute}})
	folder, path, _ := strings.Cut(strings.TrimSpace(ran.Stdout), "\n")
	if err != nil || folder == "" || !strings.HasPrefix(path, folder+string(filepath.ListSeparator)) {
		return nil
	}
	return []string{"PATH=" + folder + string(filepath.ListSeparator) + os.Getenv("PATH")}
}
