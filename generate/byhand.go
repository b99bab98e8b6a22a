package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/internal/version"
	"github.com/stumper/stumper/kind"
)

// Grading is how a problem stood up to the solver.
type Grading struct {
	Level  kind.Level
	Effort corpus.Effort
	// Answer is an exact one that the solver found blind, or empty if the problem held.
	Answer string
}

// Grade gives a problem the level that pick would. It does not try for brutal, which takes minutes.
func Grade(ctx context.Context, k kind.Kind, p kind.Problem) (g Grading, err error) {
	if k == nil || p == nil {
		return g, kind.ErrNoKind
	}
	a := newAttacker(k, p, 0)
	g.Level, g.Effort, err = a.classify(ctx, "")
	g.Answer = a.answer
	return g, err
}

// Assess scores and grades a puzzle, and returns its entry but for what corpus.NewPuzzle fills in.
func Assess(ctx context.Context, k kind.Kind, p kind.Puzzle) (corpus.Entry, error) {
	if p.Key == nil {
		return corpus.Entry{}, errors.New("a puzzle to assess needs a key")
	}
	g, err := Grade(ctx, k, p.Problem)
	if err != nil {
		return corpus.Entry{}, err
	}
	return describe(kind.HandleOf(k), p, corpus.Entry{Level: g.Level, Solver: g.Effort}).entry, nil
}

// Add verifies and grades a hand-made puzzle, and appends it to the corpus in dir, which it
// starts if need be. It refuses one that is congruent to a puzzle there.
func Add(ctx context.Context, dir string, k kind.Kind, p kind.Puzzle, title string) (corpus.Entry, error) {
	if k == nil || p.Problem == nil || p.Key == nil {
		return corpus.Entry{}, errors.New("a puzzle to add needs a kind, a problem and a key")
	}
	handle := kind.HandleOf(k)
	entry := corpus.Entry{Style: corpus.HandMade, Recipe: p.Recipe, Title: text.Printable(strings.TrimSpace(title))}
	d, err := candidate{draft: draft{entry, p.Problem.String(), p.Key.String()}}.rescore(ctx, handle)
	if err != nil {
		return corpus.Entry{}, fmt.Errorf("its solution %w", err)
	}
	drafts := []draft{d}
	if err := gradeDrafts(ctx, handle, drafts, Selection{Jobs: 1}); err != nil {
		return corpus.Entry{}, err
	}
	d = drafts[0]
	w, err := corpus.OpenWriter(dir, handle, func(existing *corpus.Corpus) (corpus.Manifest, error) {
		return manifestToJoin(k, d.entry, existing)
	})
	if err != nil {
		return corpus.Entry{}, err
	}
	d.entry.Slot = w.NextSlot()
	if w.Manifest.Version != version.Current {
		d.entry.GradedBy = version.Current
	}
	puzzle, err := d.finish(handle)
	if err == nil {
		err = w.Append(puzzle)
	}
	return puzzle.Entry, errors.Join(err, w.Close())
}

// manifestToJoin returns the manifest of the corpus that an entry may join.
func manifestToJoin(designer kind.Kind, e corpus.Entry, existing *corpus.Corpus) (corpus.Manifest, error) {
	k := kind.HandleOf(designer)
	if existing == nil {
		return corpus.PickedManifest(k), nil
	}
	m := existing.Manifest
	if err := existing.CheckKind(k); err != nil {
		return m, err
	}
	d := k.Describe()
	for _, o := range d.Options {
		had := cmp.Or(m.Settings.Options[o.Name], "false")
		wanted := cmp.Or(d.Values[o.Name], "false")
		if o.Use&kind.Judging != 0 && had != wanted {
			return m, setting.Errorf("%s has another {%s}, and a corpus has one set of rules. Start the studio on that folder",
				existing.Dir, o.Name)
		}
	}
	if m.Shard.Of > 0 {
		return m, fmt.Errorf("%s is a shard: merge it first", existing.Dir)
	}
	for _, other := range existing.Entries {
		if m.Version != version.Current { // shapes compare only within a version
			content, _, _ := existing.Read(k, other) // one that is damaged keeps its recorded shape
			if p, err := k.Read(content); err == nil {
				other.Shape = string(corpus.IDOf(designer.Fingerprint(p)))
			}
		}
		if other.Shape == e.Shape {
			return m, fmt.Errorf("%s has this puzzle already, as %s", existing.Dir, cmp.Or(other.Title, string(other.ID)))
		}
	}
	return m, nil
}
