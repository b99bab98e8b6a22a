package play

import (
	"errors"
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

var layout = outputs.Layout{
	Noun: "record of play", Holds: outputs.HasManifest(identityName, "team"),
	Parts: []string{identityName, logName, problemsName, answersName, files.LockName},
}

// identity is whose record a folder holds. The server's address is not part of it, as that may change.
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
	// Solver and Seconds are for a run. Answer is the file that the server took, if it was an improvement.
	Solver      string        `json:"solver,omitempty"`
	Seconds     float64       `json:"timeout_seconds,omitempty"`
	Answer      string        `json:"answer,omitempty"`
	Exact       bool          `json:"exact,omitempty"`
	Rank        int           `json:"rank,omitempty"`
	Quality     float64       `json:"quality,omitempty"`
	Resemblance wire.Fraction `json:"resemblance,omitempty"`

	Slot   contest.Unix `json:"publish_time,omitempty"`
	Puzzle corpus.ID    `json:"puzzle,omitempty"`
}

// record is what a team has done. Without a folder, it lasts for one run.
type record struct {
	dir  string
	lock io.Closer
	log  *files.Log[event]

	mutex sync.Mutex // guards the rest, and the log
	// runs is by problem, and slots has those that were filled.
	runs  map[int64][]event
	slots []event
}

func openRecord(dir string, own identity) (r *record, err error) {
	r = &record{dir: dir, runs: map[int64][]event{}}
	if dir == "" {
		return r, nil
	}
	if r.lock, err = files.Lock(dir); err != nil {
		return nil, err
	}
	if err := r.load(own); err != nil {
		return nil, errors.Join(err, r.lock.Close())
	}
	return r, nil
}

func (r *record) load(own identity) error {
	head := filepath.Join(r.dir, identityName)
	log := filepath.Join(r.dir, logName)
	had, err := files.ReadVersioned[identity](head, recordFormat)
	if errors.Is(err, fs.ErrNotExist) {
		had, err = own, files.WriteJSON(head, own)
	}
	if err != nil {
		return err
	}
	if had != own {
		return setting.Errorf("%s is the record of team %s in the contest that started at %v: choose another {out}",
			r.dir, had.Team, had.Start)
	}
	events, err := files.ReadLines[event](log)
	if err != nil {
		return err
	}
	for _, e := range events {
		r.remember(e)
	}
	r.log, err = files.OpenLog(log, events)
	return err
}

func (r *record) remember(e event) {
	if e.Slot != 0 {
		r.slots = append(r.slots, e)
	} else {
		r.runs[e.Problem] = append(r.runs[e.Problem], e)
	}
}

func (r *record) add(e event) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.remember(e)
	if r.log == nil {
		return nil
	}
	return r.log.AppendSync(e)
}

func (r *record) of(problem int64) []event {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.runs[problem]
}

func (r *record) hasSlot(is func(event) bool) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.ContainsFunc(r.slots, is)
}

// best returns the verdict of the best answer that the server has, or one that earns nothing.
func (r *record) best(problem int64) kind.Verdict {
	best := kind.Verdict{Valid: true}
	for _, e := range r.of(problem) {
		if v := (kind.Verdict{Valid: true, Exact: e.Exact, Rank: e.Rank, Quality: e.Quality}); v.Compare(best) > 0 {
			best = v
		}
	}
	return best
}

// readFile returns nil if the record has no such file.
func (r *record) readFile(name string) []byte {
	if r.dir == "" {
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
