package external

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/kind"
)

// Source is a puzzle as its user wrote it, for a package that is to judge without Stumper.
type Source struct {
	// These are lines for the shell, with their placeholders. Each may be empty.
	Build, Validate, Check, Solve string
	Files                         []SourceFile
}

// SourceFile is one of a puzzle's folder. Its name has slashes.
type SourceFile struct {
	Name         string
	Content      []byte
	IsExecutable bool
}

// SourceOf reads the folder of a kind that Open has made from a puzzle.yaml.
func SourceOf(k kind.Rules) (s Source, err error) {
	p, isOwn := k.(*puzzle)
	if withSolver, ok := k.(solvable); ok {
		p, isOwn = withSolver.puzzle, true
	}
	if !isOwn {
		return s, kind.ErrForeign
	} else if p.runRules.MustEndWell {
		return s, fmt.Errorf("%s is a problem package already: copy the problems and their solutions into its data/secret, "+
			"as NAME.in and NAME.ans", p.path)
	}
	s = Source{Build: p.buildLine, Validate: p.validate, Check: p.check, Solve: p.solve}
	l := listing{root: files.Resolve(p.path)}
	if err := l.add(""); err != nil {
		return s, err
	}
	for _, f := range l.files {
		if f.info.IsDir() {
			return s, fmt.Errorf("%s cannot be packaged, as a judge cannot use what is installed in %s", p.path, f.name)
		}
		content, err := os.ReadFile(filepath.Join(l.root, f.name))
		if err != nil {
			return s, err
		}
		s.Files = append(s.Files, SourceFile{filepath.ToSlash(f.name), content, f.info.Mode()&0o100 != 0})
	}
	return s, nil
}
