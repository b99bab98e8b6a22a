package studio

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// puzzleList is the corpus for a kind.
type puzzleList struct {
	Dir string `json:"dir"`
	// Puzzles has an id and a label for each.
	Puzzles [][2]string `json:"puzzles"`
	// Saved says where the design of the request is in it. It is empty if that is not there.
	Saved string `json:"saved"`
}

func nameOf(e corpus.Entry) string {
	if e.Title == "" {
		return string(e.ID)
	}
	return fmt.Sprintf("%s (%s)", e.Title, e.ID)
}

func (s *studio) list(_ context.Context, c call) error {
	dir, home, err := s.corpusFor(c.kind)
	if err != nil {
		return err
	}
	listed := puzzleList{Dir: dir, Puzzles: [][2]string{}}
	for i := 0; home != nil && i < len(home.Entries); i++ {
		e := home.Entries[i]
		listed.Puzzles = append(listed.Puzzles, [2]string{string(e.ID), nameOf(e) + ", " + string(e.Level)})
	}
	if e, isSaved := savedAs(c, home); isSaved {
		listed.Saved = fmt.Sprintf("Saved in %s as %s, at the level %s.", dir, nameOf(e), e.Level)
	}
	c.send(reply{Shelf: &listed})
	return nil
}

// savedAs finds the puzzle of a call's design in a corpus, which may be nil. A congruent one counts, as Save refuses a
// second.
func savedAs(c call, home *corpus.Corpus) (corpus.Entry, bool) {
	if home == nil {
		return corpus.Entry{}, false
	}
	puzzle, err := c.kind.Assemble(c.Design)
	if err != nil || puzzle.Problem == nil {
		return corpus.Entry{}, false
	}
	id, shape := corpus.IDOf(puzzle.Problem.String()), corpus.IDOf(c.kind.Fingerprint(puzzle.Problem))
	for _, e := range home.Entries {
		if e.ID == id || e.Shape == string(shape) {
			return e, true
		}
	}
	return corpus.Entry{}, false
}

func (s *studio) open(_ context.Context, c call) error {
	dir, home, err := s.corpusFor(c.kind)
	if err != nil {
		return err
	}
	i := -1
	if home != nil {
		i = slices.IndexFunc(home.Entries, func(e corpus.Entry) bool { return e.ID == c.ID })
	}
	if i < 0 {
		return fmt.Errorf("%s has no puzzle %s", dir, text.Quote(string(c.ID)))
	}
	e := home.Entries[i]
	content, key, err := home.Read(kind.HandleOf(c.kind), e)
	if err != nil {
		return err
	}
	p, err := c.kind.Read(content)
	if err != nil {
		return err
	}
	d, err := c.kind.Open(p, key, e.Recipe)
	if err != nil {
		return err
	}
	return c.sendDesign(d, reply{
		Message: "Opened " + nameOf(e) + ". Save adds a changed puzzle beside it.", Title: &e.Title,
	})
}

// corpusFor returns the folder for puzzles of a kind, and the corpus that is there, if any.
func (s *studio) corpusFor(k editable) (string, *corpus.Corpus, error) {
	name := k.Describe().Name
	own := s.dir + "-" + string(name)
	c, err := corpus.Open(s.dir)
	isNew := isAbsent(err)
	switch {
	case err != nil && !isNew:
		return s.dir, nil, err
	case !isNew && c.Manifest.Kind == name:
		return s.dir, c, nil
	}
	if c, err = corpus.Open(own); !isAbsent(err) {
		return own, c, err
	}
	if isNew {
		return s.dir, nil, nil
	}
	return own, nil, nil
}

// isAbsent reports whether opening a corpus failed because there is none yet.
func isAbsent(err error) bool {
	return errors.Is(err, corpus.ErrNotCorpus) || errors.Is(err, fs.ErrNotExist)
}
