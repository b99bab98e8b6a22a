package runner

import (
	"bytes"
	"cmp"
	"context"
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

const buildTimeout, buildMemory = 2 * time.Minute, 2 << 30

// CanConfineStrictly reports whether this system can hold a Program to its own files.
func CanConfineStrictly() bool { return supervise.CanBeStrict() }

// Program is someone else's, built in a copy of its folder. It is built and run strictly confined.
type Program struct {
	// LacksCompiler says that the Failure is this machine's.
	LacksCompiler bool
	// Failure says why it cannot run, and Log is what its compiler printed.
	Failure, Log string

	line   string
	strict supervise.Strict
}

// CommandOf returns one that runs a program, for the caller to add files and limits to.
func CommandOf(p *Program) Command { return Command{Line: p.line, Strict: &p.strict} }

// Build finds the program in a folder, a zip or a file, and compiles a copy, for runs with some cap on memory.
// One that cannot be built has a Failure: an error means that the context has ended, or that nothing could be run.
func (r *Runner) Build(ctx context.Context, from string, memory int64) (*Program, error) {
	sources, err := readSources(from)
	if err != nil {
		return &Program{Failure: "its files cannot be used: " + err.Error()}, nil
	}
	main, notFound := mainOf(sources)
	makefile, hasMakefile := makefileOf(sources)
	var made *Program
	if hasMakefile && (notFound != nil || main.language.main == cMain) {
		if made, err = r.buildWithMake(ctx, sources, makefile.dir()); err != nil || made.Failure == "" || notFound != nil {
			return made, err
		}
	}
	if notFound != nil {
		return &Program{Failure: notFound.Error()}, nil
	}
	p, err := r.buildMain(ctx, &build{sources: sources, main: main, memory: memory})
	if err == nil && p.Failure != "" && made != nil {
		return made, nil // what its own Makefile says is of more use
	}
	return p, err
}

func (r *Runner) buildMain(ctx context.Context, b *build) (*Program, error) {
	l, needed := b.main.language, scriptTools
	if l != script {
		needed = []string{l.tool}
		t, err := r.findTool(ctx, l.tool)
		if err != nil || t.program == "" {
			return lacking(l.tool), err
		}
		b.tool = t.program
	}
	plan := l.plan(b)
	p, err := r.install(ctx, b.sources, plan.dir, needed)
	if err != nil {
		return nil, err
	}
	if p.line = plan.run; plan.compile == "" {
		return p, nil
	}
	return p, r.compile(ctx, p, plan.compile, l.cacheVariable)
}

func lacking(tool string) *Program {
	return &Program{Failure: tool + " is not installed on this machine", LacksCompiler: true}
}

// buildWithMake runs the one executable that make builds. It leaves out binaries that were handed in, which
// make would take as up to date.
func (r *Runner) buildWithMake(ctx context.Context, sources []sourceFile, dir string) (*Program, error) {
	if t, err := r.findTool(ctx, "make"); err != nil || t.program == "" {
		return lacking("make"), err
	}
	sources = slices.DeleteFunc(slices.Clone(sources), func(f sourceFile) bool {
		return bytes.ContainsRune(f.content, 0) && isCompiled(f)
	})
	p, err := r.install(ctx, sources, dir, scriptTools)
	if err != nil {
		return nil, err
	}
	if err := r.compile(ctx, p, "make", ""); err != nil || p.Failure != "" {
		return p, err
	}
	after, err := readTree(os.DirFS(p.strict.Home))
	if err != nil {
		p.Failure = "what make has built cannot be used: " + err.Error()
		return p, nil
	}
	var built []string
	for _, f := range after {
		info, err := os.Stat(filepath.Join(p.strict.Home, f.path))
		isNew := !slices.ContainsFunc(sources, func(old sourceFile) bool { return old.path == f.path })
		if err == nil && isNew && info.Mode()&0o100 != 0 && f.extension() != ".so" && !testPath.MatchString(f.path+".") {
			built = append(built, f.path)
		}
	}
	switch {
	case len(built) == 0:
		p.Failure = "make built no executable"
	case len(built) > 1:
		p.Failure = "it is not plain which is the program, as make built " + text.Some(built)
	default:
		within, _ := filepath.Rel(dir, built[0]) // both are relative
		p.line = text.ShellWord("./" + within)
	}
	return p, nil
}

// isCompiled is for a file that is not text.
func isCompiled(f sourceFile) bool {
	return slices.Contains([]string{"", ".o", ".obj", ".out", ".exe", ".a", ".so"}, f.extension())
}

// install writes a copy of some sources, and lets it use some tools.
func (r *Runner) install(ctx context.Context, sources []sourceFile, dir string, tools []string) (*Program, error) {
	p := &Program{strict: supervise.Strict{Dir: filepath.FromSlash(dir)}}
	var folders []string
	for _, name := range tools {
		t, err := r.findTool(ctx, name)
		if err != nil {
			return nil, err
		}
		p.strict.Tools = append(p.strict.Tools, t.paths...)
		if t.program != "" && locators[name] != "" {
			folders = append(folders, t.folder)
		}
	}
	p.strict.Tools = slices.Compact(slices.Sorted(slices.Values(p.strict.Tools)))
	// A wrapper earlier on the path, such as pyenv's, would need the user's own files.
	p.strict.Env = []string{"PATH=" + strings.Join(append(folders, os.Getenv("PATH")), string(filepath.ListSeparator))}
	var err error
	if p.strict.Home, err = r.newHome(); err != nil {
		return nil, err
	}
	for _, f := range sources {
		path := filepath.Join(p.strict.Home, filepath.FromSlash(f.path))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return nil, err
		}
		// An archive may have lost the mark of what is executable.
		if err := os.WriteFile(path, f.content, 0o700); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (r *Runner) newHome() (home string, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.programsDir == "" {
		if r.programsDir, err = os.MkdirTemp("", "stumper-programs-"); err != nil {
			return "", err
		}
	}
	home, err = os.MkdirTemp(r.programsDir, "")
	return files.Resolve(home), err
}

// compile runs a line in a program's own folder, and sets its Failure if that fails.
func (r *Runner) compile(ctx context.Context, p *Program, line, cacheVariable string) error {
	strict := p.strict
	strict.IsBuild = true
	if cacheVariable != "" {
		cache := filepath.Join(filepath.Dir(strict.Home), "cache")
		if err := os.MkdirAll(cache, 0o700); err != nil {
			return err
		}
		strict.Caches, strict.Env = []string{cache}, append(slices.Clip(strict.Env), cacheVariable+"="+cache)
	}
	built, err := r.Run(ctx, Command{
		Line: "{ " + line + "; } >&2", Limit: 1 << 20, Limits: Limits{Timeout: buildTimeout, Memory: buildMemory},
		Strict: &strict,
	})
	if err != nil {
		return err
	}
	built.Stderr = strings.ReplaceAll(built.Stderr, strict.Home+"/", "")
	p.Failure, p.Log = BuildFailure(built), built.Stderr
	return makeCopyable(strict.Home)
}

// makeCopyable leaves only folders and plain files that can be read, as a built program is copied for every run.
func makeCopyable(home string) error {
	return filepath.WalkDir(home, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case e.IsDir():
			return os.Chmod(path, 0o700)
		case !e.Type().IsRegular():
			return os.Remove(path)
		}
		info, err := e.Info()
		if err != nil {
			return err
		}
		return os.Chmod(path, info.Mode().Perm()|0o400)
	})
}

// BuildFailure says why a build has failed, or is empty.
func BuildFailure(built Result) string {
	switch {
	case built.TimedOut:
		return "it does not compile in time"
	case built.OverMemory:
		return "it does not compile within " + humanize.IBytes(buildMemory)
	case built.Failure == "":
		return ""
	}
	for line := range strings.Lines(text.WithoutEscapes(built.Stderr)) {
		if strings.Contains(line, "error: ") || strings.Contains(line, "undefined reference") {
			return "it does not compile: " + oneLine(line) + ClosedNote(built)
		}
	}
	return "it does not compile: " + cmp.Or(CrashIn(built.Stderr).String(), built.Failure) + ClosedNote(built)
}

// ClosedNote is the end of the reason of a run that wanted something that is closed, and is otherwise empty.
func ClosedNote(r Result) string {
	if r.Closed == "" {
		return ""
	}
	return "; Stumper has closed " + oneLine(r.Closed) + " to it"
}
