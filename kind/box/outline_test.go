package box

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

func TestABoxMayHaveAnyOutline(t *testing.T) {
	p := mustRead(t, "3 2\nblocked 2 1\n0 0 1 0 2 0\n0 0 1 0\n", 4)
	if a := mustRead(t, p.String(), 4).Solve(t.Context(), kind.Effort{Steps: budget.Second}); !a.Verdict.Exact {
		t.Errorf("got %+v", a)
	}
	if v := adapter.Verdict(p, "0 0 0 1\n"); !strings.Contains(v.Reason, "blocked cell 2 1") {
		t.Errorf("got %+v", v)
	}
	drawn, _, err := box{orientations: 4}.Compile("BB*\nAAA\n")
	if err != nil || drawn.String() != p.String() {
		t.Errorf("got %v, %v", drawn, err)
	}
	turned := mustRead(t, "2 3\nblocked 0 2\n0 0 1 0 2 0\n0 0 1 0\n", 4)
	other := mustRead(t, "3 2\nblocked 1 1\n0 0 1 0 2 0\n0 0 1 0\n", 4)
	if p.Fingerprint() != turned.Fingerprint() || p.Fingerprint() == other.Fingerprint() {
		t.Error("the fingerprint does not follow the outline")
	}
}

func TestSymmetryChangesNoCount(t *testing.T) {
	rng, packable := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 300 {
		board := cells.Board{Width: 3 + rng.IntN(3), Height: 3 + rng.IntN(3)}
		items := recipe{style: ragged, board: board, size: 3 + 2*rng.Float64()}.cut(rng)
		var taken cells.Shape
		if len(items) > 2 && i%3 > 0 {
			items, taken = items[1:], items[0]
		}
		p, _ := fromPacking(board, items, 4+4*(i%2))
		if i%3 == 1 { // otherwise its cells stay empty
			p.blocked = slices.SortedFunc(slices.Values(taken), cells.Compare)
		}
		want, _ := newPacker(p, budget.New(t.Context(), 0)).countRest(p.itemCells())
		if got, _ := p.Count(t.Context(), 0); got != want {
			t.Fatalf("counted %d with symmetry and %d without, in %d orientations:\n%s", got, want, p.orientations, p)
		}
		if want > 0 {
			packable++
		}
	}
	if packable != 300 {
		t.Errorf("only %d boxes can be packed as they were cut", packable)
	}
}

func TestNoOrientationIsFavouredInAKey(t *testing.T) {
	k, _ := New(nil)
	rng, brief := rand.New(rand.NewPCG(1, 1)), kind.Brief{Style: chunky, Level: kind.Hard}
	var counts [4]float64
	total := 0.0
	for range 150 {
		puzzle, _ := k.Build(brief, k.Propose(brief, rng))
		p := puzzle.Problem.(*problem)
		key, _ := p.placements(puzzle.Key.String())
		for _, at := range key {
			if item := p.items[at.item]; !slices.Equal(item, item.Oriented(2)) { // a symmetric one has no single orientation
				counts[at.orientation]++
				total++
			}
		}
	}
	if share := slices.Max(counts[:]) / total; share > 0.29 {
		t.Errorf("the orientations have the counts %v", counts)
	}
}
