package stump

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

// save adds the new cases to the suite, with the solver's answers, and writes the report. A search that finds
// nothing new changes no file, so that a gate leaves a checkout clean.
func (s *session) save(ctx context.Context, report Report) error {
	if s.Out == "" || !slices.ContainsFunc(s.kept, func(f finding) bool { return !f.isEarlier }) {
		return nil
	}
	w, err := corpus.OpenWriter(s.Out, s.handle, func(existing *corpus.Corpus) (corpus.Manifest, error) {
		if existing != nil {
			return existing.Manifest, checkSuite(existing, s.handle)
		}
		return corpus.PickedManifest(s.handle), nil
	})
	if err != nil {
		return err
	}
	for _, f := range s.kept {
		id := corpus.IDOf(f.text)
		if err == nil && !slices.ContainsFunc(w.Entries, func(e corpus.Entry) bool { return e.ID == id }) {
			err = s.add(ctx, w, f)
		}
	}
	if err == nil {
		err = s.writePage(report)
	}
	return errors.Join(err, w.Close())
}

func (s *session) add(ctx context.Context, w *corpus.Writer, f finding) (err error) {
	entry := corpus.Entry{Level: kind.AnyLevel, Shape: string(corpus.IDOf(f.text))}
	if whole, ok := s.Kind.(kind.Kind); ok {
		if entry, err = generate.Assess(ctx, whole, kind.Puzzle{Problem: f.problem, Key: kind.Text(f.key)}); err != nil {
			return err
		}
	}
	entry.Slot, entry.Style, entry.GuessableSeed = w.NextSlot(), style, s.isGuessable
	if w.Manifest.Version != version.Current {
		entry.GradedBy = version.Current
	}
	if !f.isSteady() {
		entry.FailureRate = f.rate()
	}
	puzzle, err := corpus.NewPuzzle(s.handle, entry, f.text, f.key)
	if err != nil {
		return err
	}
	answer := filepath.Join(s.Out, outputs.CorpusAnswers, string(puzzle.ID)+s.handle.Describe().Extension)
	return errors.Join(w.Append(puzzle), files.Write(answer, []byte(f.result.Answer)))
}
