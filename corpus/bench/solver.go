package bench

import (
	"encoding/json"

	"github.com/stumper/stumper/kind/judge"
)

// Solver is an entrant. Without a Source, its Name must be Bundled or that of a baseline of the kind.
type Solver struct {
	Name   string
	Source Source
}

// Source is where a solver's answers come from: a Command, Answers or a Program.
type Source interface{ isSource() }

type (
	// Command runs through the shell, once for each problem. docs/bench.md has its rules.
	Command string
	// Answers is a folder of files that were handed in, named like the problems.
	Answers string
	// Program is a folder or a zip with someone else's source code, which is built and run strictly confined.
	Program string
)

func (Command) isSource() {}
func (Answers) isSource() {}
func (Program) isSource() {}

// sourceAs returns a solver's source if that is of a type, and otherwise nothing.
func sourceAs[T Command | Answers | Program](s Solver) string {
	source, _ := s.Source.(T)
	return string(source)
}

func (s Solver) command() string { return sourceAs[Command](s) }
func (s Solver) answers() string { return sourceAs[Answers](s) }
func (s Solver) program() string { return sourceAs[Program](s) }

func (s Solver) isBuiltIn() bool { return !s.startsCommands() && s.answers() == "" }

func (s Solver) startsCommands() bool { return s.command() != "" || s.program() != "" }

func (s Solver) toRun() judge.Solver { return judge.Solver{Name: s.Name, Command: s.command()} }

// storedSolver is a Solver in bench.json.
type storedSolver struct {
	Name    string  `json:"name"`
	Command Command `json:"command,omitempty"`
	Answers Answers `json:"answers,omitempty"`
	Program Program `json:"program,omitempty"`
}

// MarshalJSON names the field of the source by its type.
func (s Solver) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedSolver{s.Name, Command(s.command()), Answers(s.answers()), Program(s.program())})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Solver) UnmarshalJSON(data []byte) error {
	var stored storedSolver
	err := json.Unmarshal(data, &stored)
	*s = Solver{Name: stored.Name}
	switch {
	case stored.Command != "":
		s.Source = stored.Command
	case stored.Answers != "":
		s.Source = stored.Answers
	case stored.Program != "":
		s.Source = stored.Program
	}
	return err
}
