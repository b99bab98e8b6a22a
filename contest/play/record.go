package play

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

// recordFormat is the version of the record that Stumper writes, and the newest that it reads.
const recordFormat = 1

const identityName, logName, problemsName, answersName = "play.json", "play.jsonl", "problems", "answers"

var layout = outputs.WithSecrets(outputs.Layout{
	Noun: "record of play", Holds: outputs.HasManifest(identityName, "team"),
	Parts: []string{identityName, logName, problemsName, answersName, files.LockName},
})

var journal = files.Journal[identity, event]{ManifestName: identityName, LogName: logName, Format: recordFormat}

// identity is whose record a folder holds. Only its team and kind must stay: the start and the title are its
// first contest's.
type identity struct {
	Format int          `json:"format"`
	Kind   kind.Name    `json:"kind"`
	Team   string       `json:"team"`
	Start  contest.Unix `json:"start"`
	Title  string       `json:"title"`
}

// event is a line of the log: a solver's run on a problem, or a slot that was filled.
type event struct {
	Problem int64 `json:"problem"`
	// Hash is that of the problem, by which it is known. Sent is the server's for the text that it took.
	Hash wire.Hash `json:"problem_hash,omitempty"`
	Sent wire.Hash `json:"sent_hash,omitempty"`
	// Solver and Seconds are for a run. Answer is the file that the server took, if it was an improvement.
	Solver  string  `json:"solver,omitempty"`
	Seconds float64 `json:"timeout_seconds,omitempty"`
	// Files is the digest of the solver's files, and Failed says that it crashed or broke the rules.
	Files       string        `json:"solver_files,omitempty"`
	Failed      bool          `json:"failed,omitempty"`
	Answer      string        `json:"answer,omitempty"`
	Exact       bool          `json:"exact,omitempty"`
	Rank        int           `json:"rank,omitempty"`
	Quality     float64       `json:"quality,omitempty"`
	Resemblance wire.Fraction `json:"resemblance,omitempty"`

	Slot   contest.Unix `json:"publish_time,omitempty"`
	Puzzle corpus.ID    `json:"puzzle,omitempty"`

	// These last for one run of play. text is the answer, where there is no folder to keep it.
	isFresh, wasRefused bool
	text                string
}

func (e event) verdict() kind.Verdict {
	return kind.Verdict{Valid: true, Exact: e.Exact, Rank: e.Rank, Quality: e.Quality}
}

// record is what a team has done. Without a folder, it lasts for one run.
type record struct {
	dir  string
	lock io.Closer
	log  *files.Log[event]

	mutex  sync.Mutex // guards the rest, and the log
	events []event
	// runs has those that are about a problem's answers, by its hash.
	runs map[wire.Hash][]event
}

func openRecord(dir string, own identity, extension string) (r *record, err error) {
	r = &record{dir: dir, runs: map[wire.Hash][]event{}}
	if dir == "" {
		return r, nil
	}
	if r.lock, err = files.Lock(dir); err != nil {
		return nil, err
	}
	if err := r.load(own, extension); err != nil {
		return nil, errors.Join(err, r.lock.Close())
	}
	return r, nil
}

func (r *record) load(own identity, extension string) error {
	had, events, err := journal.Read(r.dir)
	if errors.Is(err, fs.ErrNotExist) {
		had = own
	} else if err != nil {
		return err
	}
	if had.Team != own.Team || had.Kind != own.Kind {
		return setting.Errorf("%s is the record of team %s in the contest that started at %v: choose another {out}",
			r.dir, had.Team, had.Start)
	}
	for _, e := range events {
		if e.Hash == "" && e.Slot == 0 { // version 1.1.0 recorded none, but kept the problem
			e.Hash = wire.HashOf(r.readFile(fmt.Sprintf("%s/%d%s", problemsName, e.Problem, extension)))
		}
		r.remember(e)
	}
	r.log, err = journal.Open(r.dir, had, events)
	return err
}

func (r *record) remember(e event) {
	r.events = append(r.events, e)
	if e.Slot == 0 {
		r.runs[e.Hash] = append(r.runs[e.Hash], e)
	}
}

func (r *record) add(e event) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.remember(e)
	return r.log.AppendSync(e)
}

func (r *record) runsOf(problem wire.Hash) []event {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.runs[problem]
}

func (r *record) all() []event {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.events)
}

// best returns the event of the best answer that was ever accepted, or one that earns nothing.
func (r *record) best(problem wire.Hash) (best event) {
	for _, e := range r.runsOf(problem) {
		if e.verdict().Compare(best.verdict()) > 0 {
			best = e
		}
	}
	return best
}

// readFile returns nil if the record has no such file.
func (r *record) readFile(name string) []byte {
	if r.dir == "" || !filepath.IsLocal(name) {
		return nil
	}
	data, _ := os.ReadFile(filepath.Join(r.dir, name)) // what cannot be read is fetched again
	return data
}

// writeFile never replaces a file: one of that name is the same, or has been changed by its owner.
func (r *record) writeFile(name string, data []byte) error {
	path := filepath.Join(r.dir, name)
	if r.dir == "" || files.Exists(path) {
		return nil
	}
	return files.Write(path, data)
}

func (r *record) close() error {
	if r.log == nil {
		return nil
	}
	return errors.Join(r.log.Close(), r.lock.Close())
}
