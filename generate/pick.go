package generate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

// Selection says what to pick.
type Selection struct {
	// Sources are corpora, their rejected folders, files of a corpus, rounds that were
	// published with solutions, and other files or folders of them: hand-made designs, or
	// problems with their solutions.
	Sources []string
	// Kind and Options are for hand-made files and for scoring. A corpus knows its own kind.
	Kind    kind.Name
	Options kind.Values
	// Custom, if set, is the caller's own kind, which the sources must have.
	Custom kind.Rules
	// IDs, if any, are all to pick, in order; they may name rejects too. Drop are
	// left out. A prefix that is unique will do for an id.
	IDs, Drop []string
	// Titles names puzzles by their ids, or unique prefixes. An empty title takes one away.
	// A hand-made puzzle otherwise has the name of its file.
	Titles map[string]string
	// Top, if not zero, keeps that many: the hardest by level, and then by expected points or score.
	Top int
	// Regrade gives every puzzle the level that it holds against this version's solver.
	// Only one that was brutal is attacked for as long as that level takes.
	Regrade bool
	// Jobs is the number of cores for the attacks, or 0 for all.
	Jobs int
	// Progress, if set, is called at the start of the attacks and after each.
	Progress func(done, wanted int)
}

// Picked is the result of Pick.
type Picked struct {
	Corpus *corpus.Corpus
	// Refused says which puzzles were left out as congruent to which others.
	Refused []string
}

// Pick builds a new corpus in the folder out. It judges and scores every puzzle
// again, and attacks those that have no level yet. It writes nothing unless all are sound.
func Pick(ctx context.Context, s Selection, out string) (Picked, error) {
	if out == "" {
		return Picked{}, errors.New("the picked corpus needs a folder")
	}
	if err := outputs.Corpus.Check(out, s.Sources...); err != nil {
		return Picked{}, err
	}
	k, candidates, err := gather(ctx, s)
	if err != nil {
		return Picked{}, err
	}
	if err := applyTitles(candidates, s.Titles); err != nil {
		return Picked{}, err
	}
	if candidates, err = choose(candidates, s.IDs, s.Drop); err != nil {
		return Picked{}, err
	}
	var picked Picked
	var drafts []draft
	first := map[string]string{}
	for _, o := range candidates {
		d, err := o.rescore(ctx, k)
		if err != nil {
			return picked, fmt.Errorf("%s: %w", o.origin, err)
		}
		if original, isCopy := first[d.entry.Shape]; isCopy {
			picked.Refused = append(picked.Refused, o.origin+" is congruent to "+original)
			continue
		}
		first[d.entry.Shape], drafts = o.origin, append(drafts, d)
	}
	if len(drafts) == 0 {
		return picked, errors.New("there is nothing to pick")
	}
	if err := gradeDrafts(ctx, k, drafts, s); err != nil {
		return picked, err
	}
	picked.Corpus, err = writePicked(out, k, top(drafts, s.Top))
	return picked, err
}

// find returns the one puzzle whose id starts so.
func find(candidates []candidate, prefix string) (candidate, error) {
	var matches []candidate
	for _, o := range candidates {
		isAnother := matches == nil || o.entry.ID != matches[0].entry.ID
		if isAnother && strings.HasPrefix(string(o.entry.ID), strings.ToLower(prefix)) {
			matches = append(matches, o)
		}
	}
	switch len(matches) {
	case 0:
		return candidate{}, fmt.Errorf("no puzzle's id starts with %q", prefix)
	case 1:
		return matches[0], nil
	}
	return candidate{}, fmt.Errorf("%q is the start of both %s and %s: give more of the id",
		prefix, matches[0].entry.ID, matches[1].entry.ID)
}

func applyTitles(candidates []candidate, titles map[string]string) error {
	for _, prefix := range slices.Sorted(maps.Keys(titles)) {
		named, err := find(candidates, prefix)
		if err != nil {
			return err
		}
		for i := range candidates {
			if e := &candidates[i].entry; e.ID == named.entry.ID {
				e.Title = strings.TrimSpace(titles[prefix])
			}
		}
	}
	return nil
}

func choose(candidates []candidate, ids, drop []string) ([]candidate, error) {
	var chosen []candidate
	if len(ids) == 0 {
		chosen = slices.DeleteFunc(slices.Clone(candidates), func(o candidate) bool { return o.onlyByID })
	}
	for i, prefix := range slices.Concat(ids, drop) {
		o, err := find(candidates, prefix)
		if err != nil {
			return nil, err
		}
		chosen = slices.DeleteFunc(chosen, func(c candidate) bool { return c.entry.ID == o.entry.ID })
		if i < len(ids) {
			chosen = append(chosen, o)
		}
	}
	return chosen, nil
}

// top keeps the highest levels and, within one, the most expected points or else the hardest.
func top(drafts []draft, n int) []draft {
	if n <= 0 {
		return drafts
	}
	slices.SortStableFunc(drafts, func(a, b draft) int { return corpus.CompareHardness(b.entry, a.entry) })
	return drafts[:min(n, len(drafts))]
}

// gradeDrafts attacks the puzzles that have no level yet, or all if the selection says so.
func gradeDrafts(ctx context.Context, k kind.Handle, drafts []draft, s Selection) error {
	var due []*draft
	for i := range drafts {
		if s.Regrade || drafts[i].entry.Level == "" {
			due = append(due, &drafts[i])
		}
	}
	return newBatch(len(due), s.Jobs, s.Progress).Do(ctx, func(ctx context.Context, i int) error {
		p, err := k.Read(due[i].problem)
		if err != nil {
			return err
		}
		e := &due[i].entry
		e.GradedBy = ""
		solver, hasSolver := k.Rules().(solving)
		if !hasSolver {
			e.Level = kind.AnyLevel
			return nil
		}
		e.Level, e.Solver, err = newAttacker(solver, kind.WithKey(p, due[i].key), 0).classify(ctx, e.Level)
		return err
	})
}

// isWritten reports whether an entry is that of a draft, with the same title and grade.
func isWritten(e corpus.Entry, d draft) bool {
	return e.ID == d.entry.ID && e.Title == d.entry.Title && e.Level == d.entry.Level && e.GradedBy == d.entry.GradedBy
}

func writePicked(out string, k kind.Handle, drafts []draft) (*corpus.Corpus, error) {
	w, err := corpus.OpenWriter(out, k, func(existing *corpus.Corpus) (corpus.Manifest, error) {
		m := corpus.PickedManifest(k)
		// The same pick may carry on where it was stopped.
		if existing != nil && (differences(existing.Manifest, m) != nil || len(existing.Entries) > len(drafts) ||
			!slices.EqualFunc(existing.Entries, drafts[:len(existing.Entries)], isWritten)) {
			return m, setting.Errorf("%s holds a different corpus: choose a new folder with {out}", out)
		}
		return m, nil
	})
	if err != nil {
		return nil, err
	}
	for _, d := range drafts[len(w.Entries):] {
		d.entry.Slot, d.entry.Attempt = w.NextSlot(), 0
		var p corpus.Puzzle
		if p, err = d.finish(k); err == nil {
			err = w.Append(p)
		}
		if err != nil {
			break
		}
	}
	return &w.Corpus, errors.Join(err, w.Close())
}
