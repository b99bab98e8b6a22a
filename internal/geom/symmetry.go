package geom

import (
	"slices"

	"github.com/stumper/stumper/internal/exact"
)

// Symmetries returns the isometries, but for the identity, that take a set of segments onto itself. No
// segment may be a single point.
//
// Each must take a longest segment onto a longest segment, in one of four ways. Those are tried on all the
// others, up to the first that lands on none. For S segments, of which L are longest, that is O(L S) at
// worst, and about O(S) where there is no symmetry.
func Symmetries(segments []Segment) []Isometry {
	var ends PointSet
	var longest []Segment
	var length exact.Rat
	isSegment := make(map[[2]int]bool, 2*len(segments))
	for _, s := range segments {
		a, _ := ends.Add(s.A)
		b, _ := ends.Add(s.B)
		isSegment[[2]int{a, b}], isSegment[[2]int{b, a}] = true, true
		switch d := Distance2(s.A, s.B); d.Cmp(length) {
		case 1:
			longest, length = []Segment{s}, d
		case 0:
			longest = append(longest, s)
		}
	}
	keepsAll := func(m Isometry) bool {
		return !slices.ContainsFunc(segments, func(s Segment) bool {
			a, hasA := ends.Find(m.Apply(s.A))
			b, hasB := ends.Find(m.Apply(s.B))
			return !hasA || !hasB || !isSegment[[2]int{a, b}]
		})
	}
	var found []Isometry
	for _, target := range longest {
		for _, to := range []Segment{target, {target.B, target.A}} {
			for _, isMirror := range []bool{false, true} {
				m := Carry(longest[0].A, longest[0].B, to.A, to.B, isMirror)
				if (m.Mirror || !m.Turn.Equal(Pt(1, 0))) && keepsAll(m) {
					found = append(found, m)
				}
			}
		}
	}
	return found
}

// IsHalfTurn reports whether m turns by 180°.
func (m Isometry) IsHalfTurn() bool { return !m.Mirror && m.Turn.Equal(Pt(-1, 0)) }

// IsQuarterTurn reports whether m turns by 90° counterclockwise.
func (m Isometry) IsQuarterTurn() bool { return !m.Mirror && m.Turn.Equal(Pt(0, 1)) }

// Every symmetry of the unit square is one of these, or is like one once the square has been turned over or round.
var (
	// SquareMirror swaps the left and right sides, and SquareDiagonal swaps x and y.
	SquareMirror   = Isometry{Mirror: true, Turn: Pt(-1, 0), Shift: Pt(1, 0)}
	SquareDiagonal = Isometry{Mirror: true, Turn: Pt(0, 1)}
	SquareHalf     = Isometry{Turn: Pt(-1, 0), Shift: Pt(1, 1)}
	SquareQuarter  = Isometry{Turn: Pt(0, 1), Shift: Pt(1, 0)}
)
