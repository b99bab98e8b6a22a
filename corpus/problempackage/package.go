// Package problempackage writes a corpus in the Problem Package Format, version 2025-09, which DOMjudge
// and BAPCtools load. Each puzzle is a secret test, and the validators call a copy of stumper.
package problempackage

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

const manifestName = "problem.yaml"

var layout = outputs.WithSecrets(outputs.Layout{
	Noun: "problem package", Parts: []string{manifestName, "data", "submissions"},
	Holds: func(dir string) bool { return files.Exists(filepath.Join(dir, manifestName)) },
})

// Options say how to write a package.
type Options struct {
	// Title is the problem's name. The default is the kind's.
	Title string
	// TimeLimit is for each test. The default is 10 s.
	TimeLimit time.Duration
	// Validator is the path of a stumper that was built for the judge's Linux. It must be set.
	Validator string
}

// file is a part of the package. Only programs are executable.
type file struct {
	path      string
	content   []byte
	isProgram bool
}

// Write writes the package into a folder, which must be new or empty. The caller should first
// ask Corpus.CheckSeed, as entrants may get to see the tests.
func Write(c *corpus.Corpus, k kind.Handle, dir string, o Options) error {
	if err := cmp.Or(c.CheckIndex(), c.CheckKind(k)); err != nil {
		return err
	}
	if len(c.Entries) == 0 {
		return fmt.Errorf("%s has no puzzles", c.Dir)
	}
	if err := layout.Check(dir, c.Dir); err != nil {
		return err
	}
	if isVacant, err := files.IsVacant(dir); err != nil || !isVacant {
		return cmp.Or(err, setting.Errorf("%s holds a package already: choose a new folder with {out}", dir))
	}
	if faults := c.Verify(k); faults != nil {
		return fmt.Errorf("%s is %w: %s", c.Dir, corpus.ErrDamaged, faults[0])
	}
	validators, validatorErr := validatorFiles(k.Describe(), o.Validator)
	tests, err := testsOf(c, k)
	if err := cmp.Or(validatorErr, err); err != nil {
		return err
	}
	parts := append(validators, file{path: "statement/problem.en.md", content: statement(k.Describe())})
	for _, t := range tests {
		parts = append(parts, file{path: t.path + ".in", content: []byte(t.problem)},
			file{path: t.path + ".ans", content: []byte(t.key)})
	}
	keys := keysProgram(tests)
	// The manifest comes last, so that no judge loads a package that was cut short.
	for _, f := range append(parts,
		file{path: "submissions/accepted/keys.py", content: keys},
		file{path: "submissions/wrong_answer/nonsense.py", content: []byte("print(\"no answer\")\n")},
		file{path: manifestName, content: manifest(c, k.Describe(), o, len(keys))},
	) {
		if err := f.writeIn(dir); err != nil {
			return err
		}
	}
	return nil
}

func (f file) writeIn(dir string) error {
	path := filepath.Join(dir, filepath.FromSlash(f.path))
	if err := files.Write(path, f.content); err != nil || !f.isProgram {
		return err
	}
	return os.Chmod(path, 0o755)
}

// test is a problem and its key, under a path without an extension.
type test struct{ path, problem, key string }

// testsOf has the kind's example as the sample, so that no secret test is given away.
func testsOf(c *corpus.Corpus, k kind.Handle) ([]test, error) {
	example := k.Describe().Example
	if example.Problem == "" {
		return nil, errors.New("the kind has no example to be the sample")
	}
	tests := []test{{"data/sample/1", asLines(example.Problem), asLines(example.Answer)}}
	digits := len(fmt.Sprint(len(c.Entries)))
	for i, e := range c.Entries {
		problem, key, err := c.Read(k, e)
		if err != nil {
			return nil, err
		}
		tests = append(tests, test{fmt.Sprintf("data/secret/%0*d-%s", digits, i+1, e.ID), asLines(problem), asLines(key)})
	}
	return tests, nil
}

// asLines ends every line with a line feed alone, as the format demands.
func asLines(text string) string {
	return strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n") + "\n"
}

func manifest(c *corpus.Corpus, d kind.Description, o Options, codeBytes int) []byte {
	name, _ := json.Marshal(cmp.Or(strings.TrimSpace(o.Title), strings.ToUpper(string(d.Name[:1]))+string(d.Name[1:])))
	// The first puzzle stays when a corpus is extended, so the id does too.
	id := uuid.NewSHA1(uuid.NameSpaceOID, []byte(c.Entries[0].ProblemSHA256))
	const format = "problem_format_version: 2025-09\ntype: pass-fail\nname: %s\nuuid: %s\n" +
		"limits:\n  time_limit: %s\n  output: %d\n  code: %d\n"
	const usualOutputMiB, usualCodeKiB = 8, 128
	seconds := strconv.FormatFloat(cmp.Or(o.TimeLimit, 10*time.Second).Seconds(), 'f', 3, 64)
	return fmt.Appendf(nil, format, name, id, seconds, max(d.FileLimit>>20, usualOutputMiB),
		max(codeBytes>>10+1, usualCodeKiB))
}

func statement(d kind.Description) []byte {
	var page bytes.Buffer
	fmt.Fprintf(&page, "%s\n\n## Input\n\nOne problem, on standard input.\n\n## Output\n\n", d.Task)
	page.WriteString("An exact solution, on standard output. If there are several, any is accepted.\n\n## Rules\n\n")
	// Entrants have no stumper to judge with.
	rules := regexp.MustCompile(`To judge an answer:\n\n.*\n\n?`).ReplaceAllString(d.Rules, "")
	for line := range strings.Lines(asLines(rules)) {
		page.WriteString(strings.TrimRight("    "+line, " \n") + "\n")
	}
	if d.Example.Note != "" {
		fmt.Fprintf(&page, "\n## The sample\n\n%s\n", d.Example.Note)
	}
	return page.Bytes()
}
