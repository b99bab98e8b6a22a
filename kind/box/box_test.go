package box

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/internal/cells"
)

func mustRead(t testing.TB, text string, orientations int) *problem {
	t.Helper()
	p, err := read(text, orientations)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestKnownCounts(t *testing.T) {
	for _, c := range []struct {
		name         string
		orientations int
		want         int64
	}{{"assignment-5x5", 4, 120}, {"assignment-5x5", 8, 368}, {"pentominoes-6x10", 8, 9356}, {"pentominoes-3x20", 8, 8},
		{"one-sided-3x30", 4, 184}} {
		got, _ := mustRead(t, shared.Read(t, "pieces/box/"+c.name+".txt"), c.orientations).Count(t.Context(), 0)
		if got != c.want {
			t.Errorf("%s has %d packings, want %d", c.name, got, c.want)
		}
	}
}

func TestCountsOfDominoes(t *testing.T) {
	for text, want := range map[string]int64{
		"4 4\n" + strings.Repeat("0 0 1 0\n", 8): 36, "3 3\n0 0 1 0\n": 12, "3 2\n0 0 2 0\n": 2, "2 2\n0 0 1 0 2 0\n": 0,
	} {
		if got, _ := mustRead(t, text, 4).Count(t.Context(), 0); got != want {
			t.Errorf("%q has %d packings, want %d", text, got, want)
		}
	}
}

func BenchmarkCountPentominoes(b *testing.B) {
	p := mustRead(b, shared.Read(b, "pieces/box/pentominoes-6x10.txt"), 8)
	for b.Loop() {
		p.Count(b.Context(), 0)
	}
}

// bruteForce returns the worth of the best packing, by the checker's rules alone.
func bruteForce(p *problem, laid []placement, item int) int {
	if item == len(p.items) {
		worth := 0
		for _, at := range laid {
			worth += 100 + len(p.items[at.item])
		}
		return worth
	}
	best := bruteForce(p, laid, item+1)
	for i := range 4 * p.Area() {
		next := append(laid[:len(laid):len(laid)], placement{item, i % 4, p.Cell(i / 4)})
		if adapter.Verdict(p, write(next)).Valid {
			best = max(best, bruteForce(p, next, item+1))
		}
	}
	return best
}

func TestPlacesTheMostItemsAndThenTheMostCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 25 {
		p := &problem{Board: cells.Board{Width: 2 + rng.IntN(3), Height: 2}, orientations: 4}
		for range 3 {
			var item cells.Shape
			for _, i := range rng.Perm(6)[:2+rng.IntN(3)] {
				item = append(item, cells.Cell{X: i % 3, Y: i / 3})
			}
			p.items = append(p.items, item.Oriented(0))
		}
		a := p.Solve(t.Context(), kind.Effort{Steps: budget.Second})
		laid, err := p.placements(a.Answer)
		want := bruteForce(p, nil, 0)
		if err != nil || bruteForce(p, laid, len(p.items)) != want || a.Refuted == a.Verdict.Exact {
			t.Fatalf("%sgot %+v, want a worth of %d", p, a, want)
		}
	}
}

func TestCheck(t *testing.T) {
	const text = "3 2\n#item 0\n0 0 1 0 2 0 0 1\n0 0 1 0\n"
	for answer, want := range map[string]string{
		"0 0 0 0\n1 0 1 1\n": "", "0 2 0 0\n1 2 0 0\n": "", "0 0 0 0\n1 0 0 1\n": "line 2: item 1 overlaps item 0 at 0 1",
		"0 1 0 0\n": "sticks out",
		"0 4 0 0\n": "needs --mirror", "1 0 0 0\n1 0 0 1\n": "placed twice", "2 0 0 0\n": "no item 2",
		"0 0 0\n": "expected ITEM ORIENTATION X Y",
	} {
		if v := adapter.Verdict(mustRead(t, text, 4), answer); v.Exact != (want == "") || !strings.Contains(v.Reason, want) {
			t.Errorf("%q: got %+v, want %q", answer, v, want)
		}
	}
	if !adapter.Verdict(mustRead(t, text, 8), "0 4 0 0\n1 0 0 1\n").Exact {
		t.Error("orientation 4 does not negate x")
	}
}
