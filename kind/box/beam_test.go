package box

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/cells"
)

// polyominoes returns one of each shape of some size, up to the given orientations.
func polyominoes(size, orientations int) []cells.Shape {
	shapes := []cells.Shape{{{}}}
	for range size - 1 {
		var grown []cells.Shape
		for _, s := range shapes {
			for _, c := range s {
				for _, n := range c.Neighbours() {
					if !slices.Contains(s, n) {
						grown = append(grown, append(slices.Clone(s), n).Least(orientations))
					}
				}
			}
		}
		slices.SortFunc(grown, cells.CompareShapes)
		shapes = slices.CompactFunc(grown, slices.Equal)
	}
	return shapes
}

func hexominoBoard(width, height, orientations int, isBlocked func(x, y int) bool) *problem {
	p := &problem{Board: cells.Board{Width: width, Height: height}, orientations: orientations}
	p.items = polyominoes(6, orientations)
	for i := range p.Area() {
		if c := p.Cell(i); isBlocked != nil && isBlocked(c.X, c.Y) {
			p.blocked = append(p.blocked, c)
		}
	}
	return p
}

func hexominoBoards() []*problem {
	return []*problem{
		hexominoBoard(20, 20, 8, func(x, y int) bool { return x > y }),
		hexominoBoard(19, 12, 8, func(x, y int) bool { return y == 11 && x != 9 }),
		hexominoBoard(17, 15, 8, func(x, y int) bool { return 4 <= x && x < 13 && 5 <= y && y < 10 }),
		hexominoBoard(24, 15, 4, nil), hexominoBoard(30, 12, 4, nil), hexominoBoard(45, 8, 4, nil),
		hexominoBoard(19, 19, 4, func(x, y int) bool { return x == 9 && y == 9 }),
	}
}

func TestTheHexominoesFillATriangle(t *testing.T) {
	if a := hexominoBoards()[0].Solve(t.Context(), kind.Effort{Steps: 5_000_000}); !a.Verdict.Exact ||
		a.Strategy != "beam" {
		t.Errorf("%s found %s", a.Strategy, a.Verdict.Summary)
	}
}

func BenchmarkHexominoes(b *testing.B) {
	for _, p := range hexominoBoards() {
		b.Run(fmt.Sprintf("%d-in-%s", len(p.items), p.Board), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
				if a := p.Solve(ctx, kind.Effort{Seed: seed}); !a.Verdict.Exact {
					b.Error(a.Verdict.Summary)
				}
				cancel()
			}
		})
	}
}
