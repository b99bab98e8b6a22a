package stump

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

// candidate is a case with its texts. Those of an outside program are empty until it is ready.
type candidate struct {
	source    kind.Case
	text, key string
	// problem is nil until the candidate is ready.
	problem kind.Problem
	// size is what MaxSize bounds, and totalSize counts both texts.
	size, totalSize int
	// family is the same for cases that descend from one draw.
	family int
}

// compare puts the smaller first. Texts break ties, so that one fault tends to shrink to one case.
func (c candidate) compare(other candidate) int {
	return cmp.Or(c.size-other.size, c.totalSize-other.totalSize, strings.Compare(c.text, other.text))
}

// written returns a case's texts, not yet checked.
func (s *session) written(source kind.Case) candidate {
	text, key := source.Write()
	return s.withTexts(source, text, key)
}

func (s *session) withTexts(source kind.Case, text, key string) candidate {
	c := candidate{source: source, text: text, key: key, size: kind.KeySize(text)}
	c.totalSize = c.size + kind.KeySize(key)
	switch sizing := s.maker.CaseSizing(); {
	case sizing.OfBoth:
		c.size = c.totalSize
	case sizing.OfKey:
		c.size = kind.KeySize(key)
	}
	return c
}

// ready returns a candidate whose key is exact, and which is within the size and the solver's scope. It returns
// false for any other, and for one that is not wanted once its texts are known.
func (s *session) ready(ctx context.Context, c candidate, isWanted func(candidate) bool) (candidate, bool, error) {
	if c.problem != nil {
		return c, isWanted(c), nil
	}
	if s.preparer != nil {
		prepared, why, err := s.preparer.Prepare(ctx, c.source)
		if err != nil || why != "" {
			s.tally.leaveOut(why)
			return c, false, err
		}
		family := c.family
		c = s.written(prepared)
		c.family = family
	}
	if max(c.size, kind.KeySize(c.key)) > s.MaxSize || c.text == "" && s.preparer == nil || !isWanted(c) {
		return c, false, nil
	}
	p, err := s.handle.Read(c.text)
	if err != nil {
		return c, false, nil //nolint:nilerr // a change to a case may make nonsense
	}
	c.problem = kind.WithKey(p, c.key)
	if s.preparer == nil {
		if verdict, err := c.problem.Check(ctx, c.key); err != nil || !verdict.Exact {
			return c, false, err
		}
	}
	isInScope, err := s.isInScope(ctx, c)
	return c, isInScope, err
}

func (s *session) isInScope(ctx context.Context, c candidate) (isIn bool, err error) {
	isIn = !s.ignored.hasTraitOf(c.source)
	if isIn && s.Where != "" {
		isIn, err = s.tester.accepts(ctx, s.Where, c.text)
	}
	if err != nil {
		return false, setting.Errorf("the command of {where} cannot be used: %w", err)
	}
	if !isIn {
		s.tally.leaveOut(outOfScope)
	}
	return isIn, nil
}

// textSet remembers problems by their ids. It is safe for concurrent use.
type textSet struct{ ids sync.Map }

func (t *textSet) has(text string) bool {
	_, isThere := t.ids.Load(corpus.IDOf(text))
	return isThere && text != ""
}

// add reports whether the text is new.
func (t *textSet) add(text string) bool {
	_, wasThere := t.ids.LoadOrStore(corpus.IDOf(text), true)
	return !wasThere
}

// keyFirst is a problem whose key has been checked, so that an answer which equals it needs no judge.
type keyFirst struct {
	kind.Problem
	key string
}

func (p keyFirst) Check(ctx context.Context, answer string) (kind.Verdict, error) {
	if answer == p.key {
		return kind.Verdict{Valid: true, Exact: true, Quality: 1}, nil
	}
	return p.Problem.Check(ctx, answer)
}
