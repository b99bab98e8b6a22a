package stump

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

// style is that of the entries of a suite.
const style kind.Style = "shrunk"

// openSuite returns the earlier cases in a folder, or nil if it is new or empty.
func openSuite(dir string, k kind.Handle) (*corpus.Corpus, error) {
	if dir == "" {
		return nil, nil
	}
	if err := outputs.Corpus.Check(dir); err != nil {
		return nil, err
	}
	c, err := corpus.Open(dir)
	if errors.Is(err, corpus.ErrNotCorpus) || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return c, checkSuite(c, k)
}

// checkSuite returns an error unless more cases of a kind may join a corpus.
func checkSuite(c *corpus.Corpus, k kind.Handle) error {
	d := k.Describe()
	isOther := func(e corpus.Entry) bool { return e.Style != style }
	switch {
	case c.Manifest.Seed != "" || slices.ContainsFunc(c.Entries, isOther):
		return setting.Errorf("%s holds a corpus that is not from stump or shrink: choose another folder with {out}", c.Dir)
	case c.Manifest.Kind != d.Name ||
		!maps.Equal(d.For(kind.Judging, c.Manifest.Settings.Options), d.For(kind.Judging, d.Values)):
		return setting.Errorf("%s holds cases of the kind %s, or under other rules: choose another folder with {out}",
			c.Dir, c.Manifest.Kind)
	}
	return c.CheckIndex()
}

// runEarlier runs every case of the suite, whatever the budget, and keeps those that fail as they are.
func (s *session) runEarlier(ctx context.Context) error {
	if s.earlier == nil {
		return nil
	}
	for _, e := range s.earlier.Entries {
		problem, key, err := s.earlier.Read(s.handle, e)
		if err != nil {
			return err
		}
		c, err := s.candidateOf(ctx, problem, key)
		if err != nil {
			return fmt.Errorf("the case %s of %s: %w", e.ID, s.Out, err)
		}
		if isInScope, err := s.isInScope(ctx, c); err != nil {
			return err
		} else if !isInScope {
			continue
		}
		if err := s.runEarlierCase(ctx, c, runsToShow(e.FailureRate)); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) runEarlierCase(ctx context.Context, c candidate, runs int) error {
	t, err := s.tryUntilFailure(ctx, c, s.Timeout, runs)
	for tries := 0; err == nil && isUnfair(t.result); tries++ { // a gate must not pass on a run that told nothing
		if tries == steadyRuns {
			return errors.New("other programs keep this machine too busy to run the earlier cases fairly")
		}
		t, err = s.tryUntilFailure(ctx, c, s.Timeout, runs)
	}
	if err != nil || !t.fault.isFailure() {
		return err
	}
	f := findingOf(t)
	if t.fault.isSlow() {
		err = s.proveStart(ctx)
	} else {
		f, err = s.measure(ctx, t, steadyRuns)
	}
	if f.isEarlier = true; err == nil {
		s.kept = append(s.kept, f)
	}
	return err
}
