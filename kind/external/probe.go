package external

import (
	"context"
	"math/rand/v2"
	"path/filepath"

	"github.com/stumper/stumper/kind"
)

// keyFactor is how many times the least effort the solver gets, where the key has to come from it.
const keyFactor = 12

func (p *puzzle) Probe(ctx context.Context, aim kind.Aim, rng *rand.Rand) (out kind.Probe, err error) {
	c, family := p.search.next(p, aim, rng)
	if c, out.Rejection, err = p.admit(ctx, c); err != nil {
		return out, err
	}
	if out.Rejection == "" && aim.IsPlain() {
		c, out.Rejection, err = p.withAnyKey(ctx, c)
	} else if out.Rejection == "" {
		c, out, err = p.timeCase(ctx, c, aim)
	}
	if err != nil {
		return out, err
	}
	isWanted := c.hasKey && (out.Rejection == "" || aim.Samples || p.search.isEarly())
	if isWanted {
		why, err := p.checkKeyOf(ctx, c)
		if err != nil {
			return out, err
		} else if why != "" {
			out.Rejection, isWanted = why, false
		}
	}
	if out.Recipe = c.recipe(); c.draw != nil {
		out.Axes = c.draw.axes()
	}
	if isWanted {
		out.Problem, out.Key = c.problem(), kind.Text(c.key)
	}
	p.search.learn(c, family, aim, out)
	return out, nil
}

// timeCase runs the solver on a case for as long as it takes to tell whether that meets the aim.
func (p *puzzle) timeCase(ctx context.Context, c testCase, aim kind.Aim) (_ testCase, out kind.Probe, err error) {
	limit := aim.Most
	if limit == 0 {
		if limit = aim.Least; !c.hasKey {
			limit *= keyFactor
		}
	}
	s, err := p.timeSolver(ctx, c.text(), limit)
	if err != nil {
		return c, out, err
	}
	out.Steps, out.IsSolved = s.steps, !s.isCut
	if !c.hasKey {
		c, out.Rejection, err = p.takeKey(c, s)
	} else if !s.isCut && (!s.hasAnswer() || p.search.isEarly()) { // a wrong solver would seem quick
		_, err = p.judgeSolver(ctx, c.problem(), s)
	}
	switch {
	case aim.Most > 0 && (s.isCut || s.steps > aim.Most):
		out.Rejection = kind.TooHard
	case out.Rejection == "" && !s.isCut && s.steps < aim.Least:
		out.Rejection = kind.TooEasy
	}
	return c, out, err
}

// recipe tells the setter where a case came from.
func (c testCase) recipe() kind.Recipe {
	switch {
	case c.draw != nil:
		return c.draw.recipe()
	case c.sample != nil:
		return kind.Recipe("sample " + filepath.Base(c.sample.name))
	}
	return "changed at random"
}
