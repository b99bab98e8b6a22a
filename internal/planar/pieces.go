package planar

import "slices"

// straight is the cross product, relative to the lengths, below which a corner counts as none.
const straight = 1e-9

func bend(a, b, c complex128) float64 { return Cross(b-a, c-b) / (Abs(b-a)*Abs(c-b) + 1e-300) }

// ConvexPieces cuts a simple counterclockwise polygon into convex ones, and returns
// the indices of their corners. It returns nil if the polygon is not simple.
//
// It clips ears, at a cost that is cubic in the corners at worst.
func ConvexPieces(polygon []complex128) [][]int {
	rest := make([]int, len(polygon))
	for i := range rest {
		rest[i] = i
	}
	at := func(i int) complex128 { return polygon[rest[(i+len(rest))%len(rest)]] }
	pieces := [][]int{}
	for len(rest) >= 3 {
		flat, ear, reflex := -1, -1, false
		for i := range rest {
			switch b := bend(at(i-1), at(i), at(i+1)); {
			case b < -straight:
				reflex = true
			case b <= straight:
				flat = i
			case ear < 0 && isEar(polygon, rest, at(i-1), at(i), at(i+1)):
				ear = i
			}
		}
		switch {
		case flat >= 0:
			rest = slices.Delete(rest, flat, flat+1)
		case !reflex:
			return append(pieces, rest)
		case ear < 0:
			return nil
		default:
			pieces = append(pieces, []int{rest[(ear+len(rest)-1)%len(rest)], rest[ear], rest[(ear+1)%len(rest)]})
			rest = slices.Delete(rest, ear, ear+1)
		}
	}
	return pieces
}

func isEar(polygon []complex128, rest []int, a, b, c complex128) bool {
	return !slices.ContainsFunc(rest, func(i int) bool {
		p := polygon[i]
		isCorner := p == a || p == b || p == c
		return !isCorner && bend(a, b, p) > -straight && bend(b, c, p) > -straight && bend(c, a, p) > -straight
	})
}
