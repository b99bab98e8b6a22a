package generate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// looseFile is a file from outside a corpus: a problem, a solution or a design.
type looseFile struct {
	path, content string
	// problem is nil if it is none, and notProblem says why.
	problem    kind.Problem
	notProblem error
	// key is the problem's solution, and isKey says that the file is some problem's.
	key   *looseFile
	isKey bool
}

func readLoose(k kind.Handle, path string) (*looseFile, error) {
	content, err := text.ReadFile(path, k.Describe().FileLimit)
	if err != nil {
		return nil, err
	}
	f := &looseFile{path: path, content: content}
	f.problem, f.notProblem = k.Read(content)
	return f, nil
}

// looseFiles reads a file, the files of a folder, or those of its folder problems.
func looseFiles(k kind.Handle, path string) ([]*looseFile, error) {
	paths := []string{path}
	if files.IsDir(path) {
		if inner := filepath.Join(path, "problems"); files.IsDir(inner) {
			path = inner
		}
		var err error
		d := k.Describe()
		if paths, err = files.List(path, slices.Concat(d.ProblemExtensions(), d.DesignExtensions)...); err != nil {
			return nil, err
		}
	}
	var all []*looseFile
	for _, path := range paths {
		f, err := readLoose(k, path)
		if err != nil {
			return nil, err
		}
		all = append(all, f)
	}
	return all, nil
}

// neighbours returns the files that may be a problem's solution by their names: p.answer.txt
// or p.sol beside p.txt, and solutions/p.txt beside problems/p.txt.
func (f *looseFile) neighbours(k kind.Handle) (found []*looseFile) {
	dir := filepath.Dir(f.path)
	paths := []string{filepath.Join(dir, "..", "solutions", filepath.Base(f.path))}
	entries, _ := os.ReadDir(dir) // a file may be readable where its folder is not
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), files.Stem(f.path)+".") && e.Name() != filepath.Base(f.path) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	for _, path := range paths {
		if other, err := readLoose(k, path); err == nil {
			found = append(found, other)
		}
	}
	return found
}

// pairByName is for a kind to which any text is a problem. A key is then known by its name, or comes from the solver.
func pairByName(ctx context.Context, k kind.Handle, all []*looseFile) (err error) {
	for _, f := range all {
		if f.isKey = corpus.IsNamedAsKey(f.path); f.isKey {
			continue
		}
		if path := corpus.KeyBeside(f.path); path != "" {
			f.key, err = readLoose(k, path)
		} else if solver, ok := k.Rules().(kind.Solver); ok {
			attempt := solver.Solve(ctx, f.problem, kind.Effort{Steps: 10 * budget.Second})
			f.key, err = &looseFile{content: attempt.Answer}, attempt.Err
		}
		if err != nil {
			return err
		} else if f.key == nil || f.key.path == "" && f.key.content == "" {
			return fmt.Errorf("%s has no key: put one beside it, as %s.ans", f.path, files.Stem(f.path))
		}
		verdict, err := kind.CheckKey(ctx, f.problem, f.key.content)
		if err != nil {
			return err
		} else if flaw := verdict.Flaw(); flaw != nil {
			return fmt.Errorf("the answer to %s %w: %w", f.path, ErrUnsound, flaw)
		}
	}
	return nil
}

// pairByJudge gives each problem the first exact solution among its neighbours and the other files.
func pairByJudge(ctx context.Context, k kind.Handle, all []*looseFile) error {
	for i, f := range all {
		if f.problem == nil {
			continue
		}
		nearest := kind.Verdict{Reason: "no other file was given"}
		for _, candidate := range slices.Concat(f.neighbours(k), all[i+1:], all[:i]) {
			if candidate.problem != nil {
				continue
			}
			verdict, err := f.problem.Check(ctx, candidate.content)
			if err != nil {
				return err
			}
			if verdict.Compare(nearest) >= 0 {
				f.key, nearest = candidate, verdict
			}
			if verdict.Exact {
				break
			}
		}
		if f.key == nil {
			return fmt.Errorf("%s %w: this is a problem, not a solution. Give its solution after it", f.path, ErrUnsound)
		}
		if err := nearest.Flaw(); err != nil {
			return fmt.Errorf("%s %w of %s: %w", f.key.path, ErrUnsound, f.path, err)
		}
		for _, other := range all {
			other.isKey = other.isKey || other.content == f.key.content
		}
	}
	return nil
}

// candidate returns a problem with its key, or else compiles the file as a design.
func (f *looseFile) candidate(k kind.Handle) (candidate, error) {
	problem, key := f.problem, ""
	compiler, canCompile := k.Rules().(kind.Compiler)
	switch {
	case problem != nil:
		key = f.key.content
	case !canCompile:
		return candidate{}, fmt.Errorf("%s is neither a problem (%w) nor the solution of one that was given",
			f.path, kind.WithHint(f.notProblem, f.content))
	default:
		var err error
		if problem, key, err = compiler.Compile(f.content); err != nil {
			return candidate{}, fmt.Errorf("%s %w: %w", f.path, ErrUnsound, kind.WithHint(err, f.content))
		}
	}
	entry := corpus.Entry{ID: corpus.IDOf(problem.String()), Style: corpus.HandMade}
	if editor, ok := k.Rules().(kind.Editor); ok && f.problem == nil {
		built, _ := editor.Assemble(kind.Design(f.content)) // a design that has no recipe needs none
		entry.Recipe = built.Recipe
	}
	return candidate{draft: draft{entry, problem.String(), key}, origin: f.path}, nil
}
