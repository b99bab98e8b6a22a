package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

var errTwoStdins = errors.New("only one file can be standard input")

// input is a file or folder named on the command line, with the kind to read it as.
type input struct {
	path string
	// home is the corpus that it is in, and round the published round. Both may be nil.
	home   *corpus.Corpus
	round  *corpus.Round
	handle kind.Handle
	// suspect, if set, is an answer that is to be judged, and so cannot be the key.
	suspect string
	stdin   io.Reader
	stderr  io.Writer
}

func openInput(c *cli.Context, path string) (input, error) {
	in := input{path: path, stdin: c.App.Reader, stderr: c.App.ErrWriter}
	var err error
	if path != "-" {
		in.home, err = corpus.Around(path)
		if err == nil && in.home == nil {
			in.round, err = corpus.RoundAround(path)
		}
		// A damaged index need not keep anyone from a plain file beside it.
		if err != nil && (files.IsDir(path) || !files.Exists(path)) {
			return in, err
		}
	}
	switch {
	case in.home != nil:
		in.handle, err = kindFor(c, in.home.Dir, in.home)
	case in.round != nil:
		in.handle, err = kindFor(c, in.round.Dir, in.round)
	default:
		in.handle, err = kindFor(c, "", nil)
	}
	return in, err
}

// beside returns another file of the same kind.
func (in input) beside(path string) input {
	in.path = path
	return in
}

func (in input) name() string {
	if in.path == "-" {
		return "standard input"
	}
	return in.path
}

func (in input) text() (string, error) { return in.textUpTo(in.handle.Describe().FileLimit) }

func (in input) textUpTo(limit int) (string, error) {
	if in.path != "-" {
		if files.IsDir(in.path) {
			return "", fmt.Errorf("%s is a folder, where a file belongs", in.path)
		}
		return text.ReadFile(in.path, limit)
	}
	content, err := text.Read(in.stdin, limit)
	return content, in.blame(err)
}

// blame puts the file's name before an error about its content.
func (in input) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", in.name(), err)
}

func (in input) problem() (kind.Problem, error) {
	content, err := in.text()
	if err != nil {
		return nil, err
	}
	p, err := in.handle.Read(content)
	if noted, ok := p.(interface{ Notes() []string }); ok {
		for _, note := range noted.Notes() {
			fmt.Fprintf(in.stderr, "note: %s: %s\n", in.name(), note)
		}
	}
	if err != nil || in.path == "-" || files.Same(corpus.KeyBeside(in.path), in.suspect) && in.home == nil {
		return p, in.blame(kind.WithHint(err, content))
	}
	return corpus.WithKeyBeside(in.handle, p, in.path)
}

// entry returns the puzzle of its corpus that the file belongs to.
func (in input) entry() (corpus.Entry, bool) {
	if in.home != nil {
		if entries := in.home.Under(in.handle, in.path); len(entries) > 0 {
			return entries[0], true
		}
	}
	return corpus.Entry{}, false
}

// member is a problem file, and its entry if it is in a corpus.
type member struct {
	input
	entry *corpus.Entry
}

// keySize returns the size of the problem's key, or 0 if that is not known.
func (m member) keySize() int {
	if m.entry != nil {
		return m.entry.SolutionSize
	}
	if m.round != nil {
		published, _ := m.round.Find(m.path)
		return published.SolutionSize
	}
	return 0
}

// members returns the problems that a path stands for: itself, those in a folder,
// or those of a corpus. In a folder, it also takes the files that have one of the given extensions.
func (in input) members(extensions ...string) ([]member, error) {
	var members []member
	if !files.IsDir(in.path) {
		m := member{input: in}
		if e, ok := in.entry(); ok {
			m.entry = &e
		}
		return append(members, m), nil
	}
	if in.home == nil {
		if in.round != nil {
			in.path = filepath.Join(in.round.Dir, "problems")
		}
		paths, err := files.List(in.path, append(in.handle.Describe().ProblemExtensions(), extensions...)...)
		for _, path := range paths {
			members = append(members, member{input: in.beside(path)})
		}
		return members, err
	}
	for _, e := range in.home.Under(in.handle, in.path) {
		members = append(members, member{in.beside(in.home.Paths(in.handle, e).Problem), &e})
	}
	if members == nil {
		return nil, fmt.Errorf("%s has no puzzles", in.path)
	}
	return members, nil
}

// validAnswer reads the file as an answer to p. One that is not valid is a negative.
func (in input) validAnswer(ctx context.Context, p kind.Problem) (string, kind.Verdict, error) {
	answer, err := in.text()
	if err != nil {
		return "", kind.Verdict{}, err
	}
	verdict, err := p.Check(ctx, answer)
	if err == nil && !verdict.Valid {
		err = negative{in.blame(errors.New(verdict.Reason))}
	}
	return answer, verdict, err
}

// openCorpus opens the one corpus that a command is given.
func openCorpus(c *cli.Context) (*corpus.Corpus, kind.Handle, error) {
	args, err := operands(c, 1, 1)
	if err != nil {
		return nil, kind.Handle{}, err
	}
	home, err := corpus.Open(args[0])
	if err != nil {
		return nil, kind.Handle{}, err
	}
	k, err := kindFor(c, home.Dir, home)
	return home, k, err
}

// openToShow is openCorpus for a command that can do without the kind.
func openToShow(c *cli.Context) (*corpus.Corpus, kind.Handle, error) {
	home, k, err := openCorpus(c)
	if errors.Is(err, kind.ErrUnknown) {
		return home, home.StoredKind(), nil
	}
	return home, k, err
}
