package tangram

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

// Score rests on Knuth's estimate of the size of the solver's tree.
func (p *problem) Score(int) kind.Score {
	const probes = 6
	s := newSolver(p.scaled(p.zoom()), budget.New(context.Background(), 200*budget.Millisecond),
		rand.New(rand.NewPCG(1, 1)))
	start := s.start()
	nodes, made := s.probe(start), 1
	for ; made < probes && !s.meter.Over(); made++ {
		nodes += s.probe(start)
	}
	nodes /= float64(made)
	return kind.Score{Hardness: adapter.TreeHardness(nodes, 2), Features: kind.Numbers{
		"pieces": float64(len(p.pieces)), "distinct_pieces": float64(len(s.groups)),
		"holes":    float64(len(p.rings) - 1 - p.moreParts),
		"vertices": float64(len(slices.Concat(p.rings...))), "log10_search_nodes": stats.Round(math.Log10(nodes), 4),
	}}
}

// probe walks down one random branch, and sums the products of the choices on the way.
func (s *solver) probe(at move) float64 {
	nodes, width := 1.0, 1.0
	for moves := s.moves(at); len(moves) > 0 && width < 1e200; moves = s.moves(at) {
		width *= float64(len(moves))
		nodes, at = nodes+width, moves[s.rng.IntN(len(moves))]
		s.groups[at.group].left--
	}
	for g := range s.groups {
		s.groups[g].left = len(s.groups[g].pieces)
	}
	return nodes
}
