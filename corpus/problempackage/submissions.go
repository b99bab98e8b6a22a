package problempackage

import (
	"compress/zlib"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/external"
	"github.com/stumper/stumper/kind/judge"
)

// submissions has the accepted one that the format demands, a wrong one, and the puzzle's reference solver.
func (b *builder) submissions(ctx context.Context) ([]file, error) {
	parts := []file{{path: "submissions/wrong_answer/nonsense.py", content: []byte("print(\"no answer\")\n")}}
	reference, isAccepted, err := b.reference(ctx)
	if err != nil || isAccepted {
		return append(parts, within("submissions/accepted", reference...)...), err
	}
	if reference != nil && b.Format == Current {
		const expected = "reference:\n  permitted: [AC, TLE]\n  use_for_time_limit: false\n"
		parts = append(parts, file{path: "submissions/submissions.yaml", content: []byte(expected)})
	}
	keys, err := b.keysProgram()
	parts = append(parts, file{path: "submissions/accepted/keys.py", content: keys})
	return append(parts, within("submissions/reference", reference...)...), err
}

// keysProgram stands in for a solver, as hard puzzles have none that is accepted.
func (b *builder) keysProgram() ([]byte, error) {
	keys := map[string]string{}
	for _, t := range b.tests {
		words := strings.FieldsFunc(t.problem, func(r rune) bool { return strings.ContainsRune(" \t\n\r\v\f", r) })
		keys[fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(words, " "))))] = t.key
	}
	compressed, err := files.Bytes(func(w io.Writer) error {
		z := zlib.NewWriter(w)
		return errors.Join(json.NewEncoder(z).Encode(keys), z.Close())
	})
	return script("keys.py", "PACKED", base64.StdEncoding.EncodeToString(compressed)), err
}

// reference returns the reference solver as a submission, if it works as one. It is accepted if it solves every test
// in half of the time limit, which is the margin that the format asks for.
func (b *builder) reference(ctx context.Context) (parts []file, isAccepted bool, err error) {
	if b.source == nil || b.source.Solve == "" {
		return nil, false, nil
	}
	leaveOut := func(why string) { b.Note("The reference solver is not among the submissions, as " + why + ".") }
	if parts = solverFiles(*b.source); parts == nil {
		leaveOut("solve names no source file in Python, C, C++, Go or Java, and no program with the name of one")
		return nil, false, nil
	}
	dir, err := os.MkdirTemp("", "stumper-submission-")
	if err != nil {
		return nil, false, err
	}
	defer os.RemoveAll(dir)
	if err := writeFolder(dir, parts); err != nil {
		return nil, false, err
	}
	j := judge.New(b.kind, judge.Options{})
	defer j.Close()
	const memory = 2 << 30
	program, err := j.Build(ctx, dir, memory)
	if err != nil {
		return nil, false, err
	}
	for _, t := range b.tests {
		p, err := b.kind.Read(t.problem)
		if err != nil {
			return nil, false, err
		}
		limits := judge.Limits{Timeout: b.TimeLimit / 2, Memory: memory}
		r, err := j.Run(ctx, judge.Task{Program: program, Problem: kind.WithKey(p, t.key), Limits: limits})
		switch {
		case err != nil:
			return nil, false, err
		case r.Time >= limits.Timeout:
			b.Note("The reference solver needs more than half of the time limit, so it is in submissions/reference.")
			return parts, false, nil
		case !r.Judged.Valid || r.Reason != "":
			leaveOut("it does not work by itself, with the problem on standard input: " + r.Reason)
			return nil, false, nil
		}
	}
	return parts, true, nil
}

var (
	sourceExtensions = []string{".py", ".cpp", ".cc", ".cxx", ".c", ".go", ".java"}
	// inclusion matches a line that names another file of a program in Python, C or C++.
	inclusion = regexp.MustCompile(`(?m)^\s*(?:#\s*include\s*"|import |from ).*`)
)

// solverFiles returns the source that solve names, or that has the name of a program which it names, with the files
// beside it that it includes or imports. Several files get a folder.
func solverFiles(s external.Source) []file {
	first := -1
	for word := range strings.FieldsSeq(s.Solve) {
		word = path.Clean(strings.Trim(word, `"'`))
		if first = slices.IndexFunc(s.Files, func(f external.SourceFile) bool {
			return slices.Contains(sourceExtensions, path.Ext(f.Name)) &&
				(f.Name == word || files.Stem(f.Name) == path.Base(word))
		}); first >= 0 {
			break
		}
	}
	if first < 0 {
		return nil
	}
	main := s.Files[first]
	parts := []file{{path: path.Base(main.Name), content: main.Content}}
	for i := 0; i < len(parts); i++ {
		named := strings.FieldsFunc(strings.Join(inclusion.FindAllString(string(parts[i].content), -1), " "),
			func(r rune) bool { return strings.ContainsRune(" \t\r\n\",", r) })
		for _, f := range s.Files {
			name := path.Base(f.Name)
			isNamed := slices.Contains(named, strings.TrimSuffix(name, ".py")) && path.Ext(name) != ""
			isTaken := slices.ContainsFunc(parts, func(taken file) bool { return taken.path == name })
			if isNamed && !isTaken && path.Dir(f.Name) == path.Dir(main.Name) {
				parts = append(parts, file{path: name, content: f.Content})
			}
		}
	}
	if len(parts) == 1 {
		return parts
	}
	if path.Ext(main.Name) == ".py" {
		parts[0].path = "main.py"
	}
	return within(files.Stem(main.Name), parts...)
}
