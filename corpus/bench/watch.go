package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner"
)

// Nothing can tell which files a command is made of. So its results are reused only to finish a benchmark that
// was interrupted, and only if no file that it could be made of has changed since.

// watchName is the file that a benchmark has until it is finished.
const watchName = "unfinished.json"

// watch is what is known of the files of the commands that a benchmark is running.
type watch struct {
	// Solvers are the names of those commands.
	Solvers []string        `json:"solvers"`
	Files   runner.Snapshot `json:"files"`
	// Written has the files that the commands write to themselves, such as a log.
	Written []string `json:"written,omitempty"`

	// hasRun has the commands that have made a run since this process started.
	hasRun map[string]bool
}

// readWatch returns a watch of no solver if the file is missing or damaged.
func (s *store) readWatch() (w watch) {
	data, err := os.ReadFile(s.folder.Path(watchName))
	if err != nil || json.Unmarshal(data, &w) != nil {
		return watch{}
	}
	return w
}

// resumeCommand keeps no crash, as a file that was missing may have come since.
func (s *store) resumeCommand(old plan, solver Solver, own []Result) {
	if !slices.Contains(s.watch.Solvers, solver.Name) {
		s.drop(own, solver.Name+" was run again, as it may have changed. Leave it out to keep its results.")
		return
	}
	if changed := s.watch.Files.Changed(); changed != nil {
		s.drop(own, fmt.Sprintf("%s has changed, so %s was run again.", files.Short(changed[0]), solver.Name))
		return
	}
	isCrash := func(r Result) bool { return r.Verdict == Crash }
	s.drop(slices.DeleteFunc(slices.Clone(own), func(r Result) bool { return !isCrash(r) }), "")
	s.reuse(old, solver, slices.DeleteFunc(own, isCrash))
}

// watchSolvers comes before the first run.
func (s *store) watchSolvers(solvers []Solver) error {
	w := watch{hasRun: map[string]bool{}}
	if len(s.results) > 0 && s.watch.Files.Changed() == nil {
		w.Written = s.watch.Written
	}
	var commands []string
	for _, solver := range solvers {
		if solver.command() != "" {
			w.Solvers, commands = append(w.Solvers, solver.Name), append(commands, solver.command())
		}
	}
	if s.folder == nil || commands == nil {
		return s.endWatch()
	}
	var err error
	if w.Files, err = runner.TakeSnapshot(commands...); errors.Is(err, runner.ErrTooManyFiles) {
		s.notes = append(s.notes, fileNote{text: "This benchmark cannot resume if it is interrupted: " + err.Error() + "."})
		return s.endWatch()
	}
	s.watch = w
	return errors.Join(err, s.writeWatch())
}

// unwatchWritten takes the files that change during a command's first run to be its output.
func (s *store) unwatchWritten(solver string) error {
	if !slices.Contains(s.watch.Solvers, solver) || s.watch.hasRun[solver] {
		return nil
	}
	s.watch.hasRun[solver] = true
	changed := s.watch.Files.Changed()
	if changed == nil {
		return nil
	}
	s.watch.Written = append(s.watch.Written, changed...)
	return s.writeWatch()
}

func (s *store) writeWatch() error {
	for _, path := range s.watch.Written {
		delete(s.watch.Files, path)
	}
	data, err := json.Marshal(s.watch)
	if err != nil {
		return err
	}
	return s.folder.Write(watchName, data)
}

func (s *store) endWatch() error {
	s.watch = watch{}
	if s.folder == nil {
		return nil
	}
	return s.folder.Remove(watchName)
}
