package box

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

// packingsByBruteForce collects the complete packings by the checker's rules alone, each as its sorted sets of cells.
func packingsByBruteForce(p *problem, laid []placement, found map[string]bool) {
	if len(laid) == len(p.items) {
		var covered []string
		for _, at := range laid {
			covered = append(covered, fmt.Sprint(p.covered(at)))
		}
		found[fmt.Sprint(slices.Sorted(slices.Values(covered)))] = true
		return
	}
	for i := range p.orientations * p.Area() {
		next := append(slices.Clip(laid), placement{len(laid), i % p.orientations, p.Cell(i / p.orientations)})
		if adapter.Verdict(p, write(next)).Valid {
			packingsByBruteForce(p, next, found)
		}
	}
}

// The count rests on the tables of forms that fit, the bound of the search and the symmetries of the box.
func TestCountAgreesWithBruteForce(t *testing.T) {
	shared.SkipIfShort(t)
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 40 {
		r := recipe{style: ragged, board: cells.Board{Width: 3 + rng.IntN(2), Height: 3}, size: 4}
		packed := r.cut(rng)
		if round%3 == 0 && len(packed) > 2 { // leaves room to spare
			packed = packed[1:]
		}
		p, _ := fromPacking(r.board, packed, 4+4*(round%2))
		want := map[string]bool{}
		packingsByBruteForce(p, nil, want)
		if got, _ := p.Count(t.Context(), 0); got != int64(len(want)) || got == 0 {
			t.Fatalf("%shas %d packings, want %d", p, got, len(want))
		}
	}
}
