package tangram

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind/internal/adapter"
)

// Audit also makes sure that the key's pieces are among the solver's moves, one after another.
func (p *problem) Audit(key string) error {
	if err := adapter.Verdict(p, key).Flaw(); err != nil {
		return err
	}
	placed, _ := p.placed(key)
	if !p.isTight(placed) {
		return nil // the search would come near it, and polish that
	}
	s := newSolver(p, budget.New(context.Background(), 0), rand.New(rand.NewPCG(0, 0)))
	at := p.start()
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

// isTight reports whether an assembly is far better than it need be, as a planted one is.
func (p *problem) isTight(placed []polygon) bool {
	const closer = 100
	loose, _ := p.scaled(closer).looseEdge(context.Background(), allScaled(placed, closer))
	return loose < 0
}

// coincides compares corners in their order, as concave polygons can differ by that alone.
func (p polygon) coincides(q polygon) bool {
	start := slices.IndexFunc(q, func(v complex128) bool { return same(v, p[0]) })
	return start >= 0 && slices.EqualFunc(p, slices.Concat(q[start:], q[:start]), same)
}
