package skeleton

import (
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/paper"
)

// Sides is a set of sides of a sheet.
type Sides uint8

// The sides of a sheet.
const (
	Bottom Sides = 1 << iota
	Right
	Top
	Left
)

// Sheet is the rectangle of paper that a search fills. Pleating the square down to
// it, and then folding it, folds the square.
type Sheet struct {
	// Far is the corner opposite the origin.
	Far      Shadow
	exactFar geom.Point
}

// Sheet returns the sheet with the given far corner, unless the prime divides a denominator.
func (s *Skeleton) Sheet(far geom.Point) (Sheet, bool) {
	shadow, ok := s.Shadow(far)
	return Sheet{shadow, far}, ok
}

// Copies returns how many times the sheet goes into the square.
func (s *Sheet) Copies() float64 { return 1 / (real(s.Far.Float) * imag(s.Far.Float)) }

// Beyond reports whether the floats alone show p to be off the sheet.
func (s *Sheet) Beyond(p complex128) bool {
	return real(p) < -Slack || imag(p) < -Slack || real(p) > real(s.Far.Float)+Slack || imag(p) > imag(s.Far.Float)+Slack
}

// Locate returns the sides that p lies on. If p is too near a side to tell
// whether it is on the sheet, sure is false and the caller must ask Holds.
func (s *Sheet) Locate(p Shadow) (on Sides, sure bool) {
	sure = true
	for i, side := range [4]struct {
		gap float64
		on  bool
	}{
		{imag(p.Float), p.Mod.Y == 0},
		{real(s.Far.Float - p.Float), p.Mod.X == s.Far.Mod.X},
		{imag(s.Far.Float - p.Float), p.Mod.Y == s.Far.Mod.Y},
		{real(p.Float), p.Mod.X == 0},
	} {
		if side.on {
			on |= 1 << i
		} else if side.gap < Slack {
			sure = false
		}
	}
	return on, sure
}

// Holds reports exactly whether p is on the sheet.
func (s *Sheet) Holds(p geom.Point) bool {
	return p.X.Sign() >= 0 && p.Y.Sign() >= 0 && p.X.Cmp(s.exactFar.X) <= 0 && p.Y.Cmp(s.exactFar.Y) <= 0
}

// Whole mirrors a folding of the sheet out to the whole square.
func (s *Sheet) Whole(m paper.Mesh) paper.Mesh { return m.MirrorOut(s.exactFar) }
