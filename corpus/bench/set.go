package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/kind"
)

// set is the problems of a corpus, a published round or a plain folder.
type set struct {
	problems []problem
	isCorpus bool
}

// readSet reads every problem once, so that all bad files are named before the run starts.
func (b *benchmark) readSet(ctx context.Context) (set, error) {
	dir, k := b.Dir, b.Kind
	c, err := corpus.Open(dir)
	s := set{isCorpus: err == nil}
	switch {
	case b.Challenges:
		s.problems, err = b.challenges(ctx)
	case s.isCorpus:
		s.problems, err = corpusProblems(c, k)
	case errors.Is(err, corpus.ErrNotCorpus):
		s.problems, err = folderProblems(dir, k)
	}
	if err != nil {
		return s, err
	}
	var faults []error
	for i := range s.problems {
		p := &s.problems[i]
		_, parsed, err := p.read(k)
		if ctx.Err() != nil {
			return s, ctx.Err()
		} else if err != nil {
			faults = append(faults, err)
			continue
		}
		p.Number, p.Hash = i, corpus.IDOf(parsed.String())
		p.File, _ = filepath.Rel(dir, p.path) // the path was made from dir
		if board, ok := parsed.(interface{ Sides() (width, height int) }); ok {
			p.Board[0], p.Board[1] = board.Sides()
		}
	}
	return s, errors.Join(faults...)
}

func corpusProblems(c *corpus.Corpus, k kind.Handle) ([]problem, error) {
	var problems []problem
	isListed := map[corpus.ID]bool{}
	for _, e := range c.Entries {
		if isListed[e.ID] {
			return nil, c.CheckIndex()
		}
		isListed[e.ID] = true
		problems = append(problems, problem{
			Name: string(e.ID), Title: e.Title, Level: e.Level, Style: e.Style,
			KeySize: e.SolutionSize, Axes: e.Axes, path: c.Paths(k, e).Problem,
		})
	}
	if problems == nil {
		return nil, fmt.Errorf("%s has no puzzles", c.Dir)
	}
	return problems, nil
}

func folderProblems(dir string, k kind.Handle) ([]problem, error) {
	if !files.IsDir(dir) {
		return nil, fmt.Errorf("%s is a file: give a corpus, or a folder of problems", dir)
	}
	round, err := corpus.RoundAround(dir)
	if err != nil {
		return nil, err
	}
	if inner := filepath.Join(dir, "problems"); files.IsDir(inner) {
		dir = inner
	}
	published := map[string]corpus.RoundProblem{}
	if round != nil {
		for _, p := range round.Problems {
			published[p.File] = p
		}
	}
	paths, err := files.List(dir, k.Describe().ProblemExtensions()...)
	var problems []problem
	for _, path := range paths {
		known := published[filepath.Base(path)]
		problems = append(problems, problem{
			Name: files.Stem(path), Title: known.Title, Level: known.Level, Style: known.Style,
			KeySize: known.SolutionSize, Axes: known.Axes, path: path,
		})
	}
	return problems, err
}
