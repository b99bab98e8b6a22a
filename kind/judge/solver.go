package judge

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind"
)

// Bundled is the name of a kind's own solver.
const Bundled = "stumper"

// Solver is a line for the shell or, without one, the built-in solver of that name: Bundled or a baseline.
type Solver struct{ Name, Command string }

// String writes the solver as ParseSolver reads it.
func (s Solver) String() string {
	if s.Command == "" || s.Command == s.Name {
		return s.Name
	}
	return s.Name + "=" + s.Command
}

// ParseSolver reads the name of a built-in solver, NAME=COMMAND, or a command alone, which is then its own name.
// A variable before a command, as in OMP_NUM_THREADS=1 ./solve, is part of the command.
func ParseSolver(k kind.Handle, typed string) (Solver, error) {
	name, command, hasName := strings.Cut(typed, "=")
	switch {
	case builtIn(k, typed) != nil:
		return Solver{Name: typed}, nil
	case strings.TrimSpace(typed) == "" || hasName && name == "":
		return Solver{}, fmt.Errorf("the solver %q needs a name before the =, or a command alone", typed)
	case hasName && strings.TrimSpace(command) == "":
		return Solver{}, fmt.Errorf("the solver %q has no command after the =", typed)
	case hasName && isName(name) && !isVariable(name, command):
		return Solver{Name: name, Command: command}, nil
	case regexp.MustCompile(`^[\pL\d_-]+$`).MatchString(typed) && !isProgram(typed):
		return Solver{}, fmt.Errorf("no solver %q is built in for the kind %s, and there is no such program: "+
			"for your own, write NAME=COMMAND", typed, k)
	}
	return Solver{Name: typed, Command: typed}, nil
}

// isName tells a name, which may have spaces, from the start of a command such as ./solve --depth=3.
func isName(name string) bool {
	words := strings.Fields(name)
	return len(words) == 1 && !strings.HasPrefix(name, "./") ||
		len(words) > 1 && !isProgram(words[0]) && !strings.Contains(words[0], "/") &&
			!strings.HasPrefix(words[len(words)-1], "-")
}

// isVariable is for NAME=WORD MORE. It is a variable if the word is a plain one that cannot start a command,
// and either the name is in capitals or the word is a number.
func isVariable(name, rest string) bool {
	words := strings.Fields(rest)
	isPlain := regexp.MustCompile(`^[\w./:,+-]+$`).MatchString(words[0])
	isCustomary := regexp.MustCompile(`^[A-Z_][A-Z\d_]*$`).MatchString(name) || strings.Trim(words[0], "0123456789") == ""
	return len(words) > 1 && isPlain && isCustomary && !isProgram(words[0])
}

func isProgram(word string) bool {
	const shellWords = "if for while until case cd exec time ulimit export set . : exit read trap umask unset eval source"
	return slices.Contains(strings.Fields(shellWords), word) || runner.FindProgram(word) != ""
}

// missingScript returns the script of a plain command such as python3 -u solve.py, if there is no such file.
func missingScript(command string) string {
	words := strings.Fields(command)
	for i := 1; i < len(words) && !strings.ContainsAny(command, `;&|'"$~*`); i++ {
		isScript := slices.Contains([]string{".py", ".sh", ".js", ".rb", ".pl", ".jar"}, filepath.Ext(words[i]))
		if !strings.HasPrefix(words[i], "-") && isScript && !files.Exists(words[i]) {
			return words[i]
		}
	}
	return ""
}
