package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner/internal/supervise"
	"github.com/stumper/stumper/internal/text"
)

// Limits on someone else's program.
const (
	mostSourceBytes, mostSourceFiles = 64 << 20, 2000
	buildTimeout, buildMemory        = 2 * time.Minute, 2 << 30
)

// CanConfineStrictly reports whether this system can hold a Program to its own files.
func CanConfineStrictly() bool { return supervise.CanBeStrict() }

// Program is someone else's solver, built in a copy of its folder. It is built and run strictly confined.
type Program struct {
	// LacksCompiler says that the Failure is this machine's.
	LacksCompiler bool
	// Failure says why it cannot run, and Log is what its compiler printed.
	Failure, Log string

	line   string
	strict supervise.Strict
}

// sourceFile is a file of a program, by its path within the folder.
type sourceFile struct {
	path    string
	content []byte
}

// readSources leaves out hidden files, and links, which could lead to anyone's. If the folder has
// nothing but one more, as an unpacked archive does, it reads that.
func readSources(dir string) (sources []sourceFile, err error) {
	dir = files.Resolve(dir)
	total := int64(0)
	err = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err != nil || path == dir {
			return err
		}
		isClutter := strings.HasPrefix(e.Name(), ".") || e.Name() == "__MACOSX" || e.Name() == "__pycache__"
		if isClutter && e.IsDir() {
			return fs.SkipDir
		}
		info, err := e.Info()
		if err != nil || isClutter || !e.Type().IsRegular() {
			return err
		}
		if total += info.Size(); total > mostSourceBytes || len(sources) == mostSourceFiles {
			return fmt.Errorf("it has more than %d MiB or %d files", mostSourceBytes>>20, mostSourceFiles)
		}
		within, _ := filepath.Rel(dir, path) // the path was made from dir
		content, err := os.ReadFile(path)
		sources = append(sources, sourceFile{filepath.ToSlash(within), content})
		return err
	})
	for len(sources) > 0 {
		top, _, _ := strings.Cut(sources[0].path, "/")
		if slices.ContainsFunc(sources, func(f sourceFile) bool { return !strings.HasPrefix(f.path, top+"/") }) {
			break
		}
		for i := range sources {
			sources[i].path = sources[i].path[len(top)+1:]
		}
	}
	return sources, err
}

// ProgramDigest changes when a file of the program in a folder does.
func ProgramDigest(dir string) string {
	sources, err := readSources(dir)
	hash := sha256.New()
	fmt.Fprintln(hash, err)
	for _, f := range sources {
		fmt.Fprintf(hash, "%q %x\n", f.path, sha256.Sum256(f.content))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Build copies and compiles the program in a folder, for runs with some cap on memory. One that cannot
// be built has a Failure: an error means that the context has ended, or that nothing could be run.
func (r *Runner) Build(ctx context.Context, dir string, memory int64) (*Program, error) {
	sources, err := readSources(dir)
	if err != nil {
		return &Program{Failure: "its folder cannot be used: " + err.Error()}, nil
	}
	l, main, err := languageOf(sources)
	if err != nil {
		return &Program{Failure: err.Error()}, nil
	}
	tool, err := r.findTool(ctx, l)
	if errors.Is(err, errNotInstalled) {
		return &Program{Failure: err.Error(), LacksCompiler: true}, nil
	} else if err != nil {
		return nil, err
	}
	build, run := l.commands(tool.program, main, memory)
	home, err := r.copySources(sources)
	if err != nil {
		return nil, err
	}
	p := &Program{line: run, strict: supervise.Strict{Home: home, Tools: tool.folders}}
	if build == "" {
		return p, nil
	}
	strict := p.strict
	strict.Writable = []string{home}
	if l.cacheVariable != "" {
		cache := filepath.Join(filepath.Dir(home), "cache")
		strict.Writable, strict.Env = append(strict.Writable, cache), []string{l.cacheVariable + "=" + cache}
		if err := os.MkdirAll(cache, 0o700); err != nil {
			return nil, err
		}
	}
	built, err := r.supervisors.Do(ctx, supervise.Run{
		Line: "cd " + text.ShellWord(home) + " && { " + build + "; } >&2", Limit: 1 << 20,
		Timeout: buildTimeout, Memory: buildMemory, Strict: &strict,
	})
	p.Failure, p.Log = buildFailure(built), strings.ReplaceAll(built.Stderr, home+"/", "")
	return p, err
}

func (r *Runner) copySources(sources []sourceFile) (home string, err error) {
	r.mutex.Lock()
	if r.programsDir == "" {
		r.programsDir, err = os.MkdirTemp("", "stumper-programs-")
	}
	r.mutex.Unlock()
	if err == nil {
		home, err = os.MkdirTemp(r.programsDir, "")
	}
	for _, f := range sources {
		path := filepath.Join(home, filepath.FromSlash(f.path))
		if err == nil { // an archive may have lost the mark of what is executable
			err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, f.content, 0o700))
		}
	}
	return home, err
}

func buildFailure(built supervise.Result) string {
	switch {
	case built.TimedOut:
		return "it does not compile within " + buildTimeout.String()
	case built.OverMemory:
		return "it does not compile within " + humanize.IBytes(buildMemory)
	case built.Crash == "":
		return ""
	}
	for line := range strings.Lines(text.WithoutEscapes(built.Stderr)) {
		if strings.Contains(line, "error: ") || strings.Contains(line, "undefined reference") {
			return "it does not compile: " + text.Printable(text.Clip(strings.TrimSpace(line), 200))
		}
	}
	return "it does not compile: " + stderrSummary(built.Stderr)
}
