package tangram

import (
	"cmp"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

// tangramCase is pieces where they lie. The shape is their union.
type tangramCase struct {
	pieces    []casePiece
	allowance float64
	// mayPinch allows a shape that is in parts, touches itself or has fine details, as a user's own may.
	mayPinch bool
}

type casePiece struct {
	lying polygon
	listing
}

// listing is how the problem writes a piece. The zero value has it as it lies, moved to the axes.
type listing struct {
	flip  bool
	angle float64
	// start is the corner that comes first.
	start       int
	isClockwise bool
	offset      complex128
}

func (k tangram) caseOf(pieces ...polygon) tangramCase {
	c := tangramCase{allowance: k.allowance}
	for _, p := range pieces {
		c.pieces = append(c.pieces, casePiece{lying: p})
	}
	return c
}

// CaseSizing implements kind.CaseMaker.
func (tangram) CaseSizing() kind.CaseSizing { return kind.CaseSizing{Least: 120, Default: 2000} }

// CornerCases implements kind.CaseMaker.
func (k tangram) CornerCases() (corners []kind.Case) {
	square, scalene, ell := polygon{0, 1, 1 + 1i, 1i}, polygon{0, 2, 1i}, polygon{0, 2, 2 + 1i, 1 + 1i, 1 + 2i, 2i}
	layouts := []tangramCase{
		k.caseOf(square), k.caseOf(scalene), k.caseOf(ell), k.caseOf(polygon{0, 2, 3 + 1i, 1 + 1i}),
		k.caseOf(square, square.moved(1, 1)), k.caseOf(polygon{0, 1, 1i}, polygon{1, 1 + 1i, 1i}),
		k.caseOf(scalene, polygon{0, 1i, -1}), k.caseOf(ell, square.moved(1, 1+1i)),
		k.caseOf(polygon{0, 3, 3 + 1i, 1i}, square.moved(1, 1+1i)),
		// a corner on an edge
		k.caseOf(polygon{0, 3, 3 + 2i, 2 + 2i, 2 + 1i, 1 + 1i, 1 + 2i, 2i}, polygon{2i, 3 + 2i, 3 + 3i, 3i}), // a hole
		k.caseOf(polygon{0, 50, 1i}, polygon{50, 50 + 1i, 1i}),
	}
	for _, l := range []listing{
		{}, {angle: math.Pi / 2}, {flip: true}, {angle: math.Pi / 4}, {angle: 1, start: 1}, {offset: -3 - 2i},
	} {
		for _, c := range layouts {
			c.pieces = slices.Clone(c.pieces)
			c.pieces[0].listing = l
			corners = append(corners, c)
		}
	}
	pair := layouts[6]
	return append(corners, pair.moved(1, -5-5i), pair.moved(1, 1e5), pair.moved(1000, 0), pair.moved(0.1, 0),
		pair.moved(cmplx.Rect(1, 1), 0), k.caseOf(figure([]uint64{1, 2, 3, 4, 5, 6, 7}, false)...))
}

// moved turns, scales and shifts the shape.
func (c tangramCase) moved(factor, shift complex128) tangramCase {
	c.pieces = slices.Clone(c.pieces)
	for i, p := range c.pieces {
		c.pieces[i].lying = p.lying.moved(factor, shift)
	}
	return c
}

// DrawCase implements kind.CaseMaker.
func (k tangram) DrawCase(size int, rng *rand.Rand) kind.Case {
	const pieceSize = 130 // with its share of the shape, at nine decimals
	count := min(max(size/pieceSize, 1)+rng.IntN(2), mostPieces)
	style, genes := dissection, make([]uint64, count+rng.IntN(2))
	if rng.IntN(3) == 0 {
		style, genes = []kind.Style{classic, holed}[rng.IntN(2)], make([]uint64, len(classicSet()))
	}
	for i := range genes {
		genes[i] = rng.Uint64()
	}
	pieces, _, _ := recipe{style, genes}.lay()
	c := k.caseOf(pieces[:min(count, len(pieces))]...)
	rng.Shuffle(len(c.pieces), func(i, j int) { c.pieces[i], c.pieces[j] = c.pieces[j], c.pieces[i] })
	for i := range c.pieces {
		c.pieces[i].listing = randomListing(rng)
	}
	return c
}

func randomListing(rng *rand.Rand) listing {
	l := listing{flip: rng.IntN(3) == 0, angle: math.Pi / 2 * float64(rng.IntN(4)), start: rng.IntN(12)}
	if rng.IntN(3) == 0 {
		l.angle = []float64{math.Pi / 4, 2 * math.Pi * rng.Float64()}[rng.IntN(2)]
	}
	return l
}

// CaseOf implements kind.CaseMaker.
func (k tangram) CaseOf(given kind.Problem, key string) (kind.Case, error) {
	p, isOwn := given.(*problem)
	if !isOwn {
		return nil, kind.ErrForeign
	}
	placed, err := p.placed(key)
	c := k.caseOf(placed...)
	c.mayPinch = true
	for i, lying := range placed {
		at, _ := fit(lying, p.pieces[i], tolerance) // they are congruent
		low, _ := planar.Bounds(p.pieces[i])
		c.pieces[i].listing = listing{flip: at.flip, angle: -at.rotate, offset: low}
	}
	return c, err
}

// listed returns the piece as the problem has it, but counterclockwise.
func (p casePiece) listed() polygon {
	turned := placement{flip: p.flip, rotate: -p.angle}.apply(p.lying)
	low, _ := planar.Bounds(turned)
	start := p.start % len(turned)
	return slices.Concat(turned[start:], turned[:start]).moved(1, p.offset-low).rounded()
}

func (c tangramCase) layout() (l []polygon) {
	for _, p := range c.pieces {
		l = append(l, p.lying)
	}
	return l
}

// problem returns nil if the pieces make no shape.
func (c tangramCase) problem() (p *problem, key []placement) {
	if len(c.pieces) == 0 {
		return nil, nil
	}
	rings := union(c.layout())
	if rings == nil && c.mayPinch {
		rings = boundaryOf(c.layout()).loops()
	}
	slices.SortStableFunc(rings, func(a, b polygon) int { return cmp.Compare(planar.Area(b), planar.Area(a)) })
	p = &problem{perCoordinate: c.allowance}
	for i, ring := range rings {
		p.rings = append(p.rings, ring.tidied())
		if i > 0 && planar.Area(ring) > 0 {
			p.moreParts++
		}
	}
	if rings == nil || p.moreParts > 0 && !c.mayPinch {
		return nil, nil
	}
	for _, piece := range c.pieces {
		listed := piece.listed()
		at, _ := fit(listed, piece.lying, tolerance) // the caller checks the key
		if piece.isClockwise {
			listed = listed.reversed()
		}
		p.pieces, key = append(p.pieces, listed), append(key, at)
	}
	return p, key
}

func (c tangramCase) Write() (problem, key string) {
	p, placements := c.problem()
	if p == nil {
		return "", ""
	}
	return p.String(), write(placements)
}

func (c tangramCase) Traits() []kind.Trait { return adapter.Traits(c.TraitTable()) }

func (c tangramCase) TraitTable() map[kind.Trait]bool {
	p, _ := c.problem()
	if p == nil {
		return nil
	}
	signatures := map[string]bool{}
	for _, piece := range c.pieces {
		signatures[piece.lying.signature()] = true
	}
	some := func(holds func(casePiece) bool) bool { return slices.ContainsFunc(c.pieces, holds) }
	low, high := planar.Bounds(p.rings[0])
	return map[kind.Trait]bool{
		"several pieces":               len(c.pieces) > 1,
		"equal pieces":                 len(signatures) < len(c.pieces),
		"a hole":                       len(p.rings) > 1+p.moreParts,
		"a concave piece":              some(func(p casePiece) bool { return len(convexParts(p.lying)) > 1 }),
		"a flipped piece":              some(func(p casePiece) bool { return p.flip }),
		"a turned piece":               some(func(p casePiece) bool { return p.angle != 0 }),
		"a piece written clockwise":    some(func(p casePiece) bool { return p.isClockwise }),
		"a piece written off the axes": some(func(p casePiece) bool { return p.offset != 0 }),
		"negative coordinates":         min(real(low), imag(low)) < 0,
		"large coordinates":            max(real(high), imag(high)) >= 100,
	}
}

// Mutate cuts, joins, drops or moves a piece, or writes one differently.
func (c tangramCase) Mutate(_ int, rng *rand.Rand) kind.Case {
	if len(c.pieces) == 0 {
		return c
	}
	c.pieces = slices.Clone(c.pieces)
	i, j := rng.IntN(len(c.pieces)), rng.IntN(len(c.pieces))
	switch choice := rng.IntN(16); {
	case choice < 4:
		for range 30 {
			if a, b := cut(c.pieces[i].lying, rng.IntN(4) > 0, rng); isWellShaped(a) && isWellShaped(b) {
				c.pieces[i].lying = a
				c.pieces = append(c.pieces, casePiece{b, randomListing(rng)})
				break
			}
		}
	case choice < 6:
		return c.merged(i, j)
	case choice < 9:
		// A piece, or a copy of one, is laid against another.
		other := c.pieces[j].lying
		laid := layAlongEdge(c.pieces[i].lying, other.reversed().side(rng.IntN(len(other))), rng)
		if choice == 6 {
			i, c.pieces = len(c.pieces), append(c.pieces, c.pieces[i])
		}
		c.pieces[i].lying = laid
	case choice == 9:
		c.pieces = slices.Delete(c.pieces, i, i+1)
	case choice < 12:
		c.pieces[i], c.pieces[j] = c.pieces[j], c.pieces[i]
	case choice == 12:
		return c.moved(1i, 0).atOrigin()
	case choice == 13 && rng.IntN(4) == 0:
		c.pieces[i].isClockwise = !c.pieces[i].isClockwise
	default:
		c.pieces[i].listing = randomListing(rng)
	}
	return c
}
