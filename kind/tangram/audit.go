package tangram

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/kind/internal/own"

	"github.com/stumper/stumper/internal/budget"
)

// Audit also makes sure that the key's pieces are among the solver's moves, one after another.
func (p *problem) Audit(key string) error {
	if err := own.Verdict(p, key).Flaw(); err != nil {
		return err
	}
	placed, _ := p.placed(key)
	s := newSolver(p, budget.New(context.Background(), 0), rand.New(rand.NewPCG(0, 0)))
	at := move{rest: regionOf(p.rings...)}
	at.loops = at.rest.loops()
	for range p.pieces {
		moves := s.moves(at)
		i := slices.IndexFunc(moves, func(m move) bool {
			return slices.ContainsFunc(placed, m.outline.coincides)
		})
		if i < 0 {
			return errors.New("the solver's rules refuse a piece of the key")
		}
		at = moves[i]
		s.groups[at.group].left--
	}
	return nil
}

// coincides compares corners in their order, as concave polygons can differ by that alone.
func (p polygon) coincides(q polygon) bool {
	start := slices.IndexFunc(q, func(v complex128) bool { return same(v, p[0]) })
	return start >= 0 && slices.EqualFunc(p, slices.Concat(q[start:], q[:start]), same)
}
