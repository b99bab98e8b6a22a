package bench

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

const planFormat = 1

// plan is the content of bench.json: what the results are results of.
type plan struct {
	Format  int          `json:"format"`
	Kind    kind.Name    `json:"kind"`
	Rules   kind.Values  `json:"rules"`
	Version string       `json:"version"`
	Timeout float64      `json:"timeout_seconds"`
	Shard   corpus.Shard `json:"shard,omitzero"`
	// Set is a hash of all the problems, of every shard.
	Set      corpus.ID `json:"set"`
	Solvers  []Solver  `json:"solvers"`
	Problems []problem `json:"problems"`
}

// problem is a problem of the set. The fields from Level on are known in a corpus only.
type problem struct {
	Name    string       `json:"name"`
	Number  int          `json:"number"`
	Hash    corpus.ID    `json:"hash"`
	Level   kind.Level   `json:"level,omitempty"`
	Style   kind.Style   `json:"style,omitempty"`
	KeySize int          `json:"solution_size,omitempty"`
	Axes    kind.Numbers `json:"axes,omitempty"`
	path    string
}

func (p problem) read(k kind.Handle) (string, kind.Problem, error) {
	content, err := text.ReadFile(p.path, k.Describe().FileLimit)
	if err != nil {
		return "", nil, err
	}
	parsed, err := k.Read(content)
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", p.path, err)
	}
	return content, parsed, nil
}

// newPlan reads every problem once, so that a bad file stops the run before it starts.
func newPlan(o Options) (plan, error) {
	k := o.Kind
	d := k.Describe()
	problems, err := listProblems(o.Dir, o.Kind)
	if err != nil {
		return plan{}, err
	}
	p := plan{
		Format: planFormat, Kind: d.Name, Rules: d.For(kind.Judging, d.Values), Version: version.Current,
		Timeout: o.Timeout.Seconds(), Shard: o.Shard, Solvers: o.Solvers,
	}
	for i, problem := range problems {
		_, parsed, err := problem.read(k)
		if err != nil {
			return p, err
		}
		problem.Number, problem.Hash = i, corpus.IDOf(parsed.String())
		p.Set = corpus.IDOf(string(p.Set+problem.Hash) + problem.Name)
		if o.Shard.Has(i) {
			p.Problems = append(p.Problems, problem)
		}
	}
	return p, nil
}

func listProblems(dir string, k corpus.Kind) ([]problem, error) {
	var problems []problem
	c, err := corpus.Open(dir)
	if errors.Is(err, corpus.ErrNotCorpus) {
		if !files.IsDir(dir) {
			return nil, fmt.Errorf("%s is a file: give a corpus, or a folder of problems", dir)
		}
		if inner := filepath.Join(dir, "problems"); files.IsDir(inner) { // as publish lays them out
			dir = inner
		}
		paths, err := files.List(dir, k.Describe().Extension)
		for _, path := range paths {
			problems = append(problems, problem{Name: files.Stem(path), path: path})
		}
		return problems, err
	} else if err != nil {
		return nil, err
	}
	for _, e := range c.Entries {
		problems = append(problems, problem{
			Name: string(e.ID), Level: e.Level, Style: e.Style,
			KeySize: e.SolutionSize, Axes: e.Axes, path: c.Paths(k, e).Problem,
		})
	}
	if problems == nil {
		return nil, fmt.Errorf("%s has no puzzles", dir)
	}
	return problems, nil
}
