package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

const planFormat = 1

// plan is the content of bench.json: what the results are results of.
type plan struct {
	Format  int         `json:"format"`
	Kind    kind.Name   `json:"kind"`
	Rules   kind.Values `json:"rules"`
	Version string      `json:"version"`
	// KindPath is the folder of a user's own puzzle, for the commands that a report shows. Nothing is run from it.
	KindPath string `json:"kind_path,omitempty"`
	Digest   string `json:"digest,omitempty"`
	// Earlier lists the other versions whose built-in solvers made some of the results.
	Earlier []string `json:"earlier_versions,omitempty"`
	Timeout float64  `json:"timeout_seconds"`
	Grace   float64  `json:"grace_seconds,omitempty"`
	Memory  int64    `json:"memory_bytes,omitempty"`
	// MemoryEnforced says that the system could hold commands to that.
	MemoryEnforced bool `json:"memory_enforced,omitempty"`
	// Unconfined says that some commands ran where they could have read the keys.
	Unconfined bool `json:"unconfined,omitempty"`
	// Repeat is zero for one run of each.
	Repeat int          `json:"repeat,omitempty"`
	Shard  corpus.Shard `json:"shard,omitzero"`
	// ChosenFrom is the size of the set, if only some of it was chosen.
	ChosenFrom int `json:"chosen_from,omitempty"`
	// Source is the set's folder, and WorkDir the one that commands ran in. Version 1.0.0 recorded neither.
	Source  string `json:"source,omitempty"`
	WorkDir string `json:"work_dir,omitempty"`
	// Set is a hash of all the problems, of every shard.
	Set      corpus.ID `json:"set"`
	Solvers  []Solver  `json:"solvers"`
	Problems []problem `json:"problems"`
	// Files has those that each solver's command names, so that shards of two builds are not merged.
	Files map[string]runner.Hashes `json:"files,omitempty"`
	// Programs has the state of each solver that is one, and Challenges says that the problems are students' own.
	Programs   map[string]programState `json:"programs,omitempty"`
	Challenges bool                    `json:"challenges,omitempty"`
	// Naming has an entry for each entrant who handed in answers to a corpus, and so was never told their levels.
	Naming map[string]string `json:"naming,omitempty"`
}

// problem is a problem of the set. The fields from Title on are known in a corpus or a round only.
type problem struct {
	Name   string    `json:"name"`
	Number int       `json:"number"`
	Hash   corpus.ID `json:"hash"`
	// Owner is the student who set it, and is not run on it.
	Owner string `json:"owner,omitempty"`
	// File is within the plan's Source.
	File string `json:"file,omitempty"`
	// Board is its width and height, if it has one.
	Board   [2]int       `json:"board,omitzero"`
	Title   string       `json:"title,omitempty"`
	Level   kind.Level   `json:"level,omitempty"`
	Style   kind.Style   `json:"style,omitempty"`
	KeySize int          `json:"solution_size,omitempty"`
	Axes    kind.Numbers `json:"axes,omitempty"`
	path    string
	// key is that of a challenge, once it has been vetted.
	key *string
}

func (p problem) read(k kind.Handle) (string, kind.Problem, error) {
	content, err := text.ReadFile(p.path, k.Describe().FileLimit)
	if err != nil {
		return "", nil, err
	}
	parsed, err := k.Read(content)
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", p.path, kind.WithHint(err, content))
	}
	if p.Owner == "" { // a student's key is not taken on trust
		parsed, err = corpus.WithKeyBeside(k, parsed, p.path)
	} else if p.key != nil {
		parsed = kind.WithKey(parsed, *p.key)
	}
	return content, parsed, err
}

func newPlan(o Options, s set, chosen []problem) plan {
	d := o.Kind.Describe()
	p := plan{
		Format: planFormat, Kind: d.Name, Rules: d.For(kind.Judging, d.Values), Version: version.Current,
		Timeout: o.Timeout.Seconds(), Grace: o.Grace.Seconds(), Shard: o.Shard, Solvers: o.Solvers,
		Memory: max(o.Memory, 0), MemoryEnforced: o.Memory > 0 && runner.CapsMemory(),
	}
	p.Source, _ = filepath.Abs(o.Dir) // without these, a run's command is only less complete
	p.WorkDir, _ = os.Getwd()
	p.KindPath, p.Digest = d.Path, d.Digest
	p.Files, p.Naming = map[string]runner.Hashes{}, map[string]string{}
	p.Programs, p.Challenges = map[string]programState{}, o.Challenges
	for _, solver := range o.Solvers {
		if solver.program() != "" {
			p.Programs[solver.Name] = programState{Digest: runner.ProgramDigest(solver.program())}
		}
		if solver.command() != "" {
			p.Files[solver.Name] = runner.HashesOf(solver.command())
		}
	}
	if o.Repeat > 1 {
		p.Repeat = o.Repeat
	}
	if len(chosen) < len(s.problems) {
		p.ChosenFrom = len(s.problems)
	}
	for i, problem := range chosen {
		p.Set = corpus.IDOf(string(p.Set+problem.Hash) + problem.Name)
		if o.Shard.Has(i) {
			p.Problems = append(p.Problems, problem)
		}
	}
	return p
}

// runKeys lists all its runs.
func (p plan) runKeys() []runKey {
	var pairs []runKey
	for _, problem := range p.Problems {
		for _, s := range p.Solvers {
			if s.Name != problem.Owner {
				pairs = append(pairs, runKey{s.Name, problem.Name})
			}
		}
	}
	return pairs
}

// dueOf counts the problems that a solver is to run.
func (p plan) dueOf(solver string) (due int) {
	for _, problem := range p.Problems {
		if problem.Owner != solver {
			due++
		}
	}
	return due
}

func (p plan) solverNames() (names []string) {
	for _, s := range p.Solvers {
		names = append(names, s.Name)
	}
	return names
}

// runsAny is false if all answers were handed in.
func (p plan) runsAny() bool {
	return slices.ContainsFunc(p.Solvers, func(s Solver) bool { return s.answers() == "" })
}
