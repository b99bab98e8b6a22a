// Package corpus reads, writes and verifies sets of puzzles on disk. docs/corpus.md
// describes the files.
package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

// Format is the version of the files that this package writes, and the newest that it reads.
const Format = 1

const (
	manifestName = outputs.CorpusManifest
	indexName    = outputs.CorpusIndex
	sheetName    = outputs.CorpusSheet
	rejectedName = outputs.CorpusRejected
)

// Manifest is the content of corpus.json.
type Manifest struct {
	Format  int       `json:"format"`
	Kind    kind.Name `json:"kind"`
	Version string    `json:"version"`
	// Digest is that of a user's own puzzle, as it was when the corpus was started. A corpus never holds a command to run.
	Digest string `json:"digest,omitempty"`
	// Seed is empty in a corpus that was picked, not generated.
	Seed     string   `json:"seed"`
	Settings Settings `json:"settings"`
	// Shard is set if the corpus holds only some slots, of Count in all. A ramp of efforts has a Count too.
	Shard Shard `json:"shard,omitzero"`
	Count int   `json:"count,omitempty"`
}

// Settings decide, with the version and the seed, what each slot holds.
type Settings struct {
	Level        kind.Level `json:"level,omitempty"`
	Style        kind.Style `json:"style,omitempty"`
	Solvable     bool       `json:"solvable"`
	KeepRejected int        `json:"keep_rejected"`
	// Effort, if set, takes the place of Level. It is what each puzzle should cost the solver, as in 60s, or
	// what the first and the last should, as in 1ms..1s.
	Effort string `json:"effort,omitempty"`
	// Against has the commands that hard and brutal puzzles also had to hold.
	Against []string    `json:"against,omitempty"`
	Options kind.Values `json:"options"`
}

// Corpus is a corpus as it was when opened.
type Corpus struct {
	Dir      string
	Manifest Manifest
	// Entries are the puzzles that were kept, in order of slot, and Rejected a
	// sample of those that were not.
	Entries, Rejected []Entry
}

// ErrNotCorpus is returned for a folder without a corpus.json.
var ErrNotCorpus = errors.New("not a corpus: it has no " + manifestName)

// ErrDamaged is returned for a manifest or index that cannot be read.
var ErrDamaged = files.ErrDamaged

// Open reads a corpus's manifest and index.
func Open(dir string) (*Corpus, error) {
	if !files.IsDir(dir) {
		if files.Exists(dir) {
			return nil, fmt.Errorf("%s is %w", dir, ErrNotCorpus)
		}
		return nil, &fs.PathError{Op: "open", Path: dir, Err: fs.ErrNotExist}
	}
	manifest, err := files.ReadVersioned[Manifest](filepath.Join(dir, manifestName), Format)
	isMissing := errors.Is(err, fs.ErrNotExist)
	switch {
	case isMissing && files.Exists(filepath.Join(dir, RoundName)):
		return nil, fmt.Errorf("%s is %w. It is a published round: name the corpus that it came from", dir, ErrNotCorpus)
	case isMissing:
		return nil, fmt.Errorf("%s is %w", dir, ErrNotCorpus)
	case err != nil:
		return nil, err
	}
	c := &Corpus{Dir: dir, Manifest: manifest}
	if c.Entries, err = files.ReadLines[Entry](filepath.Join(dir, indexName)); err != nil {
		return nil, err
	}
	if c.Rejected, err = files.ReadLines[Entry](filepath.Join(dir, rejectedName, indexName)); err != nil {
		return nil, err
	}
	return c, nil
}

// Around opens the corpus that a file or folder is part of. It returns nil and no
// error if the path exists and is in none.
func Around(path string) (*Corpus, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	dir := path
	if !files.IsDir(dir) {
		dir = filepath.Dir(dir)
	}
	for range 3 {
		if files.Exists(filepath.Join(dir, manifestName)) {
			return Open(dir)
		}
		full, _ := filepath.Abs(dir)
		if isPart := slices.Contains([]string{outputs.CorpusProblems, outputs.CorpusSolutions, rejectedName},
			filepath.Base(full)); !isPart {
			break
		}
		dir = filepath.Join(dir, "..")
	}
	return nil, nil
}

// Under returns the entries that a path in the corpus stands for: the kept ones
// for the corpus's own folder, the rejected for theirs, and one for a puzzle's file.
func (c *Corpus) Under(k kind.Handle, path string) []Entry {
	path, _ = filepath.Abs(path) // on failure nothing matches
	return slices.DeleteFunc(slices.Concat(c.Entries, c.Rejected), func(e Entry) bool {
		paths := c.Paths(k, e)
		return !slices.ContainsFunc([]string{paths.Problem, paths.Solution}, func(file string) bool {
			file, _ = filepath.Abs(file)
			return path == file || path == filepath.Dir(file) || path == filepath.Dir(filepath.Dir(file))
		})
	})
}

// Paths are the files of one puzzle.
type Paths struct{ Problem, Solution, Preview string }

// Paths returns where the files of an entry are.
func (c *Corpus) Paths(k kind.Handle, e Entry) Paths {
	dir, extension := c.Dir, k.Describe().Extension
	if e.Reason != "" {
		dir = filepath.Join(dir, rejectedName)
	}
	return Paths{
		filepath.Join(dir, outputs.CorpusProblems, string(e.ID)+extension),
		filepath.Join(dir, outputs.CorpusSolutions, string(e.ID)+extension),
		filepath.Join(dir, outputs.CorpusPreviews, string(e.ID)+".png"),
	}
}

// Read returns the text of a puzzle's problem and key, if they are as the index says.
func (c *Corpus) Read(k kind.Handle, e Entry) (problem, key string, err error) {
	paths, limit := c.Paths(k, e), k.Describe().FileLimit
	read := func(path string, want Hash) (string, error) {
		content, err := text.ReadFile(path, limit)
		if err == nil && hashOf([]byte(content)) != want {
			err = fmt.Errorf("%s has been changed: run stumper verify", path)
		}
		return content, err
	}
	if problem, err = read(paths.Problem, e.ProblemSHA256); err == nil {
		key, err = read(paths.Solution, e.SolutionSHA256)
	}
	return problem, key, err
}

// KindAndOptions returns what kind.LookupJudging needs to make the corpus's kind.
func (c Corpus) KindAndOptions() (kind.Name, kind.Values) {
	return c.Manifest.Kind, c.Manifest.Settings.Options
}

// KindDigest returns that of the user's own puzzle which the corpus was made with, if any.
func (c Corpus) KindDigest() string { return c.Manifest.Digest }

// CheckKind returns an error unless the corpus is of the given kind.
func (c *Corpus) CheckKind(k kind.Handle) error {
	switch name := k.Describe().Name; {
	case c == nil:
		return ErrNotCorpus
	case k.Rules() != nil && name != c.Manifest.Kind:
		return fmt.Errorf("%s is a corpus of the kind %s, not %s", c.Dir, c.Manifest.Kind, name)
	}
	return k.Validate()
}

// PickedManifest is that of a corpus without a seed.
func PickedManifest(k kind.Handle) Manifest {
	d := k.Describe()
	settings := Settings{Options: d.For(kind.Judging|kind.Scoring, d.Values)}
	return Manifest{Kind: d.Name, Digest: d.Digest, Version: version.Current, Settings: settings}
}
