package problempackage

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"debug/elf"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// A judge builds each validator's folder alone. DOMjudge takes no folder within it, keeps only build and run
// executable, and runs build as a user who does not own the files. So all else travels in an archive, and
// build unpacks new files from that.

//go:embed scripts
var scripts embed.FS

func script(name string, pairs ...string) []byte {
	content, _ := scripts.ReadFile("scripts/" + name) // a test reads every one
	return []byte(strings.NewReplacer(pairs...).Replace(string(content)))
}

// packed compresses some data into files that are small enough, named so that they sort in order.
func packed(name string, data []byte) (parts []file, err error) {
	compressed, err := files.Bytes(func(w io.Writer) error {
		z := gzip.NewWriter(w)
		_, err := z.Write(data)
		return errors.Join(err, z.Close())
	})
	for part := range slices.Chunk(compressed, mostFileBytes) {
		parts = append(parts, file{path: fmt.Sprintf("%s.%02d.gz", name, len(parts)), content: part})
	}
	return parts, err
}

func within(dir string, parts ...file) (moved []file) {
	for _, f := range parts {
		f.path = dir + "/" + f.path
		moved = append(moved, f)
	}
	return moved
}

// bundledValidators call a copy of stumper.
func (b *builder) bundledValidators() ([]file, error) {
	if b.Validator == "" {
		return nil, fmt.Errorf("the kind %s cannot be packaged without a stumper that knows it", b.kind)
	}
	program, err := os.ReadFile(b.Validator)
	if err != nil {
		return nil, err
	}
	if program, err = stripped(program); err != nil {
		return nil, setting.Errorf("judges run Linux, and %s is no program for that: set {validator} to a stumper that is",
			b.Validator)
	}
	parts, err := packed("stumper", program)
	parts = append(parts, file{"build", script("build-stumper.sh"), true})
	d := b.description
	run := func(name string) file {
		return file{"run", script(name, "FLAGS", kind.RuleFlags(string(d.Name), d.For(kind.Judging, d.Values))), true}
	}
	return slices.Concat(within(b.outputValidatorDir(), append(slices.Clip(parts), run("check-stumper.sh"))...),
		within(inputValidatorDir, append(slices.Clip(parts), run("validate-stumper.sh"))...)), err
}

// stripped cuts off what follows a program's segments, which only a debugger reads, and is a third of it.
func stripped(program []byte) ([]byte, error) {
	f, err := elf.NewFile(bytes.NewReader(program))
	if err != nil || f.Class != elf.ELFCLASS64 {
		return program, err
	}
	// These are where a 64-bit header tells of the sections, and its length.
	const tableAt, countAt, headerEnd = 0x28, 0x3c, 0x40
	end := uint64(headerEnd)
	for _, segment := range f.Progs {
		end = max(end, segment.Off+segment.Filesz)
	}
	program = slices.Clone(program[:min(end, uint64(len(program)))])
	clear(program[tableAt : tableAt+8])
	clear(program[countAt:headerEnd])
	return program, nil
}

// judgeSettings is what judge.py needs to know of a user's puzzle.
type judgeSettings struct {
	Check    string         `json:"check"`
	Validate string         `json:"validate"`
	Scores   kind.Direction `json:"scores"`
	// ScoreFile is the one in which the format wants a share of the test's points.
	ScoreFile string `json:"score_file"`
	// Tests has the hashes of the problems, where there is no validator to tell what else is allowed.
	Tests []string `json:"tests"`
	// Forbidden has patterns of layout that no test has, and that a lenient validator might pass.
	Forbidden map[string]string `json:"forbidden"`
}

// layoutFlaws are patterns that Go and Python read alike.
var layoutFlaws = map[string]string{
	"a carriage return": `\r`, "a tab": `\t`, "two spaces in a row": `  `, "a space at the start of a line": `(?m)^ `,
	"a space at the end of a line": `(?m) $`, "an empty line": `(^|\n)\n`, "a letter that is not ASCII": `[^\x00-\x7f]`,
	"a number with a leading zero or a plus sign": `(^|\s)(0[0-9]|\+[0-9])`,
}

// ownValidators hold a copy of the puzzle's folder, and call its programs.
func (b *builder) ownValidators() ([]file, error) {
	s := judgeSettings{
		Check: b.source.Check, Validate: b.source.Validate, Scores: b.description.Scores, Forbidden: map[string]string{},
		ScoreFile: map[Format]string{Current: "score_multiplier.txt", Legacy: "score.txt"}[b.Format],
	}
	for flaw, pattern := range layoutFlaws {
		has := regexp.MustCompile(pattern).MatchString
		if !slices.ContainsFunc(b.tests, func(t test) bool { return has(t.problem) }) {
			s.Forbidden[flaw] = pattern
		}
	}
	if s.Validate == "" {
		b.Note("The puzzle has no validator, so the package's own passes only the tests that are in it.")
		for _, t := range b.tests {
			s.Tests = append(s.Tests, fmt.Sprintf("%x", sha256.Sum256([]byte(t.problem))))
		}
	}
	settings, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return nil, err
	}
	archive, err := files.Bytes(b.writeSource)
	if err != nil {
		return nil, err
	}
	folder, err := packed("puzzle.tar", archive)
	validator := func(dir, job string, needsFolder bool) []file {
		parts := []file{
			{path: "judge.py", content: script("judge.py")}, {path: "judge.json", content: append(settings, '\n')},
			{"run", script("run-own.sh", "JOB", job), true},
		}
		if !needsFolder {
			return within(dir, append(parts, file{"build", []byte("#!/bin/sh\n# There is nothing to build.\n"), true})...)
		}
		build := file{"build", script("build-own.sh", "BUILD", text.ShellWord(b.source.Build)), true}
		return within(dir, slices.Concat(parts, folder, []file{build})...)
	}
	return slices.Concat(validator(b.outputValidatorDir(), "check", s.Check != ""),
		validator(inputValidatorDir, "validate", s.Validate != "")), err
}

func (b *builder) writeSource(out io.Writer) error {
	archive := tar.NewWriter(out)
	for _, f := range b.source.Files {
		mode := file{isExecutable: f.IsExecutable}.mode()
		if err := archive.WriteHeader(&tar.Header{Name: f.Name, Mode: int64(mode), Size: int64(len(f.Content))}); err != nil {
			return err
		}
		if _, err := archive.Write(f.Content); err != nil {
			return err
		}
	}
	return archive.Close()
}
