package corpus

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// KeyBeside returns the file of a problem's key, or the empty path. That is NAME.ans or NAME.answer beside it or, for
// one in a folder problems, the file of its name in the folder solutions.
func KeyBeside(problem string) string {
	stem := strings.TrimSuffix(problem, filepath.Ext(problem))
	paths := []string{stem + ".ans", stem + ".answer"}
	if dir := filepath.Dir(files.Resolve(problem)); filepath.Base(dir) == outputs.CorpusProblems {
		paths = slices.Insert(paths, 0, filepath.Join(filepath.Dir(dir), outputs.CorpusSolutions, filepath.Base(problem)))
	}
	if i := slices.IndexFunc(paths, files.Exists); i >= 0 && paths[i] != problem {
		return paths[i]
	}
	return ""
}

// WithKeyBeside lets the judge of the problem in a file see its key, if it has a use for one and KeyBeside finds it.
func WithKeyBeside(k kind.Handle, p kind.Problem, path string) (kind.Problem, error) {
	keyed, isKeyed := p.(kind.Keyed)
	if !isKeyed || KeyBeside(path) == "" {
		return p, nil
	}
	key, err := text.ReadFile(KeyBeside(path), k.Describe().FileLimit)
	return keyed.WithKey(key), err
}

// IsNamedAsKey takes p.answer.txt, p.sol and their like.
func IsNamedAsKey(path string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(filepath.Base(path)), ".")[1:], func(part string) bool {
		return slices.Contains([]string{"answer", "ans", "sol", "solution", "key"}, part)
	})
}
