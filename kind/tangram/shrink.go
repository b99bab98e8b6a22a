package tangram

import (
	"iter"
	"math"
	"math/cmplx"
	"slices"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

func (c tangramCase) Smaller() iter.Seq[kind.Case] {
	if len(c.pieces) == 0 {
		return adapter.InTurn()
	}
	return adapter.InTurn(c.dropPieces, c.listPlainly, c.mergePieces, c.shortenNumbers, c.dropCorners)
}

func (c tangramCase) dropPieces(yield func(kind.Case) bool) bool {
	for start, end := range adapter.Ranges(len(c.pieces)) {
		without, only := c, c
		without.pieces, only.pieces = slices.Concat(c.pieces[:start], c.pieces[end:]), c.pieces[start:end]
		if !yield(only) || !yield(without) {
			return false
		}
	}
	return true
}

func (c tangramCase) listPlainly(yield func(kind.Case) bool) bool {
	for i, p := range c.pieces {
		square := p.listing
		square.angle = math.Round(p.angle/(math.Pi/2)) * math.Pi / 2
		for _, plainer := range []listing{
			{}, {flip: p.flip}, {angle: math.Pi / 2}, {isClockwise: p.isClockwise}, square,
			{angle: math.Atan2(3, 4)}, {angle: p.angle}, {flip: p.flip, angle: p.angle},
		} {
			smaller := c
			smaller.pieces = slices.Clone(c.pieces)
			smaller.pieces[i].listing = plainer
			if plainer != p.listing && !yield(smaller) {
				return false
			}
		}
	}
	return true
}

func (c tangramCase) mergePieces(yield func(kind.Case) bool) bool {
	for i := range c.pieces {
		for j := range i {
			if merged := c.merged(j, i); len(merged.pieces) < len(c.pieces) && !yield(merged) {
				return false
			}
		}
	}
	return true
}

// merged gives piece j to piece i, if they make one polygon.
func (c tangramCase) merged(i, j int) tangramCase {
	if i == j {
		return c
	}
	if rings := union([]polygon{c.pieces[i].lying, c.pieces[j].lying}); len(rings) == 1 {
		c.pieces = slices.Clone(c.pieces)
		c.pieces[i].lying = rings[0]
		c.pieces = slices.Delete(c.pieces, j, j+1)
	}
	return c
}

func (c tangramCase) atOrigin() tangramCase {
	low, _ := planar.Bounds(slices.Concat(c.layout()...))
	return c.moved(1, -low)
}

// shortenNumbers lays an edge along the x axis, makes it a unit long, and rounds.
func (c tangramCase) shortenNumbers(yield func(kind.Case) bool) bool {
	posed := []tangramCase{c, c.atOrigin(), c.moved(2, 0), c.moved(0.1, 0)}
	for _, e := range regionOf(c.pieces[0].lying) {
		along := e.to - e.from
		posed = append(posed, c.moved(cmplx.Rect(1, -cmplx.Phase(along)), 0).atOrigin(), c.moved(1/along, 0).atOrigin())
	}
	for _, whole := range posed {
		for _, scale := range []float64{1, 10, 1000, 1e9} {
			smaller := whole.moved(1, 0)
			for _, p := range smaller.pieces {
				for i, v := range p.lying {
					p.lying[i] = complex(rounded(real(v), scale), rounded(imag(v), scale))
				}
			}
			if smaller.isSound() && !yield(smaller) {
				return false
			}
		}
	}
	return true
}

func (c tangramCase) dropCorners(yield func(kind.Case) bool) bool {
	for i, p := range c.pieces {
		for corner := range p.lying {
			smaller := c
			smaller.pieces = slices.Clone(c.pieces)
			smaller.pieces[i].lying = slices.Concat(p.lying[:corner], p.lying[corner+1:]).corners()
			if smaller.isSound() && !yield(smaller) {
				return false
			}
		}
	}
	return true
}

// isSound reports whether no piece has collapsed.
func (c tangramCase) isSound() bool {
	return !slices.ContainsFunc(c.pieces, func(p casePiece) bool {
		return len(p.lying) < 3 || len(p.lying.corners()) < len(p.lying) || planar.Area(p.lying) < tolerance
	})
}
