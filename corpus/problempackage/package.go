// Package problempackage writes a corpus in the Problem Package Format, which DOMjudge, Kattis and their tools load.
// Each puzzle is a secret test. docs/packages.md says which judge needs what.
package problempackage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/external"
)

const (
	manifestName = "problem.yaml"
	// inputValidatorDir tells a package that Stumper wrote from a user's own.
	inputValidatorDir = "input_validators/stumper"
	// mostFileBytes stays below the 16 MB that DOMjudge's database takes at once by default.
	mostFileBytes = 15_000_000
)

var layout = outputs.WithSecrets(outputs.Layout{
	Noun: "problem package", Parts: []string{manifestName, "data", "submissions"},
	Holds: func(dir string) bool {
		return files.Exists(filepath.Join(dir, manifestName)) && files.Exists(filepath.Join(dir, inputValidatorDir))
	},
})

// Format is a version of the Problem Package Format.
type Format string

// The formats.
const (
	// Current is for DOMjudge 9 and BAPCtools.
	Current Format = "2025-09"
	// Legacy is for DOMjudge 8, Kattis and problemtools.
	Legacy Format = "legacy"
)

// Options say how to write a package.
type Options struct {
	// Title is the problem's name. The default is the kind's.
	Title string
	// TimeLimit is for each test. The default is 10 s.
	TimeLimit time.Duration
	// Format is Current by default.
	Format Format
	// Validator is the path of a stumper that was built for the judge's Linux. A kind that is written in Go needs it.
	Validator string
	// Note, if set, is told what the user should know of the package.
	Note func(string)
}

// file is a part of the package. Its path has slashes.
type file struct {
	path         string
	content      []byte
	isExecutable bool
}

// test is a problem and its key, under a path without an extension.
type test struct{ path, problem, key string }

// builder makes one package.
type builder struct {
	Options
	corpus      *corpus.Corpus
	kind        kind.Handle
	description kind.Description
	// tests has the sample first, if there is one.
	tests []test
	// source is nil for a kind that is written in Go.
	source *external.Source
	runner *runner.Runner
}

// Write writes the package as a folder, which must be new or empty, or as a zip if the path ends so. It first runs the
// validators as a judge would. The caller should ask Corpus.CheckSeed, as entrants may get to see the tests.
func Write(ctx context.Context, c *corpus.Corpus, k kind.Handle, out string, o Options) (err error) {
	b := &builder{Options: o, corpus: c, kind: k, description: k.Describe()}
	if err := b.prepare(out); err != nil {
		return err
	}
	b.runner = runner.New(runner.Options{IsTrusted: true})
	defer b.runner.Close()
	if b.tests, err = b.readTests(ctx); err != nil {
		return err
	}
	parts, err := b.parts(ctx)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(parts, func(f file) bool { return len(f.content) > mostFileBytes }); i >= 0 {
		return fmt.Errorf("%s would have more than 15 MB, which DOMjudge cannot store by default", parts[i].path)
	}
	if err := b.tryValidators(ctx, parts); err != nil {
		return err
	}
	if runner.IsArchive(out) {
		return writeZip(out, parts)
	}
	return writeFolder(out, parts)
}

// prepare fills in the defaults, and makes every check that needs no work.
func (b *builder) prepare(out string) error {
	c := b.corpus
	if err := c.CheckKind(b.kind); err != nil {
		return err
	}
	name := []rune(string(b.description.Name))
	b.Title = cmp.Or(strings.TrimSpace(text.Printable(b.Title)), strings.ToUpper(string(name[:1]))+string(name[1:]))
	b.TimeLimit, b.Format = cmp.Or(b.TimeLimit, 10*time.Second).Round(time.Millisecond), cmp.Or(b.Format, Current)
	if b.Note == nil {
		b.Note = func(string) {}
	}
	switch {
	case b.Format != Current && b.Format != Legacy:
		return setting.Errorf("{format} must be %s or %s, not %q", Current, Legacy, b.Format)
	case b.TimeLimit <= 0:
		return setting.Errorf("{timeout} must be at least 1ms")
	case len(c.Entries) == 0:
		return fmt.Errorf("%s has no puzzles", c.Dir)
	}
	if err := errors.Join(c.CheckIndex(), checkOut(out, c.Dir)); err != nil {
		return err
	}
	if b.description.IsExternal() {
		source, err := external.SourceOf(b.kind.Rules())
		if b.source = &source; err != nil {
			return err
		}
	}
	if b.description.Scores != "" {
		b.Note("This is a problem of the type scoring. Kattis takes those, but DOMjudge 9 and BAPCtools do not.")
	}
	if faults := c.Verify(b.kind); faults != nil {
		return fmt.Errorf("%s is %w: %s", c.Dir, corpus.ErrDamaged, faults[0])
	}
	return nil
}

func checkOut(out, input string) error {
	if runner.IsArchive(out) {
		return outputs.Named(out, input)
	}
	if err := layout.Check(out, input); err != nil {
		return err
	}
	isVacant, err := files.IsVacant(out)
	if err == nil && !isVacant {
		return setting.Errorf("%s holds a package already: choose a new folder with {out}", out)
	}
	return err
}

// readTests writes each problem as its kind does today, which is what the input validator demands.
func (b *builder) readTests(ctx context.Context) (tests []test, err error) {
	digits := len(fmt.Sprint(len(b.corpus.Entries)))
	for i, e := range b.corpus.Entries {
		content, key, err := b.corpus.Read(b.kind, e)
		if err != nil {
			return nil, err
		}
		p, err := b.kind.Read(content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.ID, err)
		}
		tests = append(tests, test{fmt.Sprintf("data/secret/%0*d-%s", digits, i+1, e.ID), p.String(), asLines(key)})
	}
	problem, key, err := b.sample(ctx, tests)
	if err != nil || problem == "" {
		return tests, err
	}
	p, err := b.kind.Read(problem)
	if err != nil {
		return nil, err
	}
	return slices.Insert(tests, 0, test{"data/sample/1", p.String(), asLines(key)}), nil
}

// sample returns the kind's example, or else a small case that gives no secret test away. It may find none.
func (b *builder) sample(ctx context.Context, secret []test) (problem, key string, err error) {
	const draws, size = 8, 120
	maker, canMake := b.kind.Rules().(kind.CaseMaker)
	preparer, canPrepare := b.kind.Rules().(kind.CasePreparer)
	if example := b.description.Example; example.Problem != "" || !canMake || !canPrepare {
		return example.Problem, example.Answer, nil
	}
	corners, rng := maker.CornerCases(), rand.New(rand.NewPCG(1, 1))
	// The plainest case may be too plain to explain anything, so this takes the largest that is still small.
	for i := range draws {
		c := maker.DrawCase(size, rng)
		if i < min(len(corners), draws/2) {
			c = corners[i]
		}
		c, why, err := preparer.Prepare(ctx, c)
		if err != nil {
			return "", "", err
		} else if why != "" {
			continue
		}
		text, answer := c.Write()
		isSecret := slices.ContainsFunc(secret, func(t test) bool { return t.problem == text })
		isBetter := problem == "" || len(problem) > 2*size && len(text) < len(problem) ||
			len(problem) < len(text) && len(text) <= 2*size
		if !isSecret && isBetter {
			problem, key = text, answer
		}
	}
	return problem, key, nil
}

// asLines ends every line with a line feed alone, as the format demands.
func asLines(text string) string {
	if text = strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n"); text == "" {
		return ""
	}
	return text + "\n"
}

// parts has the manifest last, so that no judge loads a folder that was cut short.
func (b *builder) parts(ctx context.Context) (parts []file, err error) {
	if b.source != nil {
		parts, err = b.ownValidators()
	} else {
		parts, err = b.bundledValidators()
	}
	if err != nil {
		return nil, err
	}
	for _, t := range b.tests {
		parts = append(parts, file{path: t.path + ".in", content: []byte(t.problem)},
			file{path: t.path + ".ans", content: []byte(t.key)})
	}
	submissions, err := b.submissions(ctx)
	if err != nil {
		return nil, err
	}
	statements, err := b.statements()
	return slices.Concat(parts, submissions, statements, b.settings(submissions)), err
}

func (b *builder) outputValidatorDir() string {
	if b.Format == Legacy {
		return "output_validators/stumper"
	}
	return "output_validator"
}
