// Package external makes a kind of puzzle of a user's ordinary programs: a folder with puzzle.yaml, or an ICPC
// problem package. docs/own-puzzles.md describes both.
//
// It knows no format of problems or answers. Any text reads as a problem, and only the programs give it a meaning.
package external

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/mutate"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind"
)

// Options say where a puzzle's messages go.
type Options struct {
	// FaultsDir is where the files of a program's failure are saved. The default is in the user's cache.
	FaultsDir string
	// Warn, if set, is told of trouble that does not stop the work. It may be called from several goroutines.
	Warn func(string)
}

// Puzzle is a user's, with its programs built. It is safe for concurrent use, and must be closed.
type Puzzle struct{ opened *puzzle }

// puzzle is the kind itself.
type puzzle struct {
	definition
	options Options
	path    string
	work    *workCopy
	runner  *runner.Runner
	// env has the variables that its programs get beside the user's.
	env []string

	// keys has those of the samples and those that the solver has found, by their problems.
	keys *lru.Cache[textHash, string]
	// keyMerits has those of the keys that the checker has accepted, and refused the problems that the validator has not.
	keyMerits *lru.Cache[textHash, float64]
	refused   *lru.Cache[textHash, bool]
	pictures  *lru.Cache[textHash, drawing]
	// rejectsEmpty says that the checker has been tried on the empty answer.
	rejectsEmpty, cannotDraw atomic.Bool
	warned                   sync.Map
	start                    startCost
	others                   submissions

	mutator mutate.Mutator
	cases   caseSources
	search  hardSearch
}

// textHash stands for some texts in a cache.
type textHash [sha256.Size]byte

func hashOf(texts ...string) textHash {
	hash := sha256.New()
	for _, s := range texts {
		fmt.Fprint(hash, len(s), " ", s)
	}
	return textHash(hash.Sum(nil))
}

func newCache[V any](size int) *lru.Cache[textHash, V] {
	cache, _ := lru.New[textHash, V](size) // the size is above zero
	return cache
}

// IsPath reports whether a value of --kind names a folder, and not a kind.
func IsPath(typed string) bool {
	return typed == "." || typed == ".." || strings.ContainsAny(typed, "/"+string(filepath.Separator))
}

// Open reads the puzzle in a folder, and builds its programs in a copy, unless that has been done before.
func Open(ctx context.Context, dir string, o Options) (Puzzle, error) {
	if name := filepath.Base(dir); name == definitionName || name == packageManifest {
		dir = filepath.Dir(dir) + string(filepath.Separator)
	}
	p := &puzzle{
		options: o, path: dir, keys: newCache[string](256), keyMerits: newCache[float64](4096),
		refused: newCache[bool](1 << 16), pictures: newCache[drawing](128),
	}
	load := p.loadDefinition
	switch {
	case files.Exists(filepath.Join(dir, definitionName)):
	case files.Exists(filepath.Join(dir, packageManifest)):
		load = p.loadPackage
	case !files.IsDir(dir):
		return Puzzle{}, fmt.Errorf("there is no folder %s to hold a puzzle: see docs/own-puzzles.md", dir)
	default:
		return Puzzle{}, fmt.Errorf("%s has no %s, and no %s of a problem package: see docs/own-puzzles.md",
			dir, definitionName, packageManifest)
	}
	p.runner = runner.New(runner.Options{IsTrusted: true})
	if err := load(ctx); err != nil {
		return Puzzle{}, errors.Join(err, Puzzle{p}.Close())
	}
	p.work.endBuilding()
	return Puzzle{p}, nil
}

func (p *puzzle) loadDefinition(ctx context.Context) (err error) {
	if p.definition, err = readDefinition(p.path); err != nil {
		return err
	}
	if p.work, err = openWorkCopy(ctx, p.path, nil); err != nil {
		return err
	}
	p.env = p.runner.DirectPython(ctx, p.work.dir)
	if err := p.build(ctx, p.buildLine); err != nil {
		return err
	}
	p.samples, err = findSamples(p.path, p.work.dir, p.samplePatterns)
	return err
}

// Kind returns the puzzle as a kind. That is a kind.Solver only if the puzzle has a reference solver.
func (p Puzzle) Kind() kind.Rules {
	switch {
	case p.opened == nil:
		return nil
	case p.opened.solve == "":
		return p.opened
	}
	return solvable{p.opened}
}

// Close stops any programs that still run.
func (p Puzzle) Close() error {
	if p.opened == nil {
		return nil
	}
	p.opened.runner.Close()
	return p.opened.work.close()
}

// fileLimit is the most bytes of a problem, an answer or a picture.
const fileLimit = 32 << 20

func (p *puzzle) Describe() kind.Description {
	d := kind.Description{
		Name: p.name, Path: p.path, Digest: p.work.digest, RunRules: p.runRules, RulesAreMarkdown: p.rulesAreMarkdown,
		Rules: cmp.Or(p.rules, "The setter of this puzzle has written no rules for it.\n"),
	}
	d.FileLimit = fileLimit
	d.Task = "Find an answer to each problem that the puzzle's checker accepts."
	d.Harder = "widen the ranges in " + filepath.Join(p.path, definitionName)
	if p.generators == nil {
		d.Harder = "add larger samples"
	}
	if p.scores != "" {
		d.Task = fmt.Sprintf("Find an answer to each problem. A %s score is better.", p.scores)
		d.Ranking = kind.Ranking{Scores: p.scores, Measures: []string{kind.ScoreMeasure}}
	}
	if p.scores != "" || p.solve == "" {
		d.Level = kind.AnyLevel
	}
	return d
}

// warnOnce passes on the first warning of each topic.
func (p *puzzle) warnOnce(topic string, warning func() string) {
	if _, isTold := p.warned.LoadOrStore(topic, true); !isTold && p.options.Warn != nil {
		p.options.Warn(warning())
	}
}

func (p *puzzle) canMutate() bool { return p.validate != "" && p.solve != "" }

// isBundled reports whether a name is taken by a kind that is written in Go.
func isBundled(name kind.Name) bool {
	k, err := kind.Lookup(name, nil)
	return err == nil && !k.Describe().IsExternal()
}
