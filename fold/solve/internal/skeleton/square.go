package skeleton

import (
	"math/bits"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Sides is a set of sides of the paper.
type Sides uint8

// The sides of the paper.
const (
	Bottom Sides = 1 << iota
	Right
	Top
	Left
)

// IsCorner reports whether the set has two sides.
func (s Sides) IsCorner() bool { return s&(s-1) != 0 }

// StartQuarter returns where the paper starts around a point on these sides, going counterclockwise, in
// quarter turns from the x axis. The set must not be empty.
func (s Sides) StartQuarter() int {
	if s == Bottom|Left {
		return 0
	}
	return bits.Len8(uint8(s)) - 1
}

// Centre is the middle of the paper.
const Centre = 0.5 + 0.5i

// OffPaper reports whether the floats alone show p to be off the paper.
func OffPaper(p complex128) bool {
	return real(p) < -Slack || imag(p) < -Slack || real(p) > 1+Slack || imag(p) > 1+Slack
}

// Locate returns the sides that p lies on. If p is too near a side to tell
// whether it is on the paper, sure is false and the caller must ask OnPaper.
func Locate(p FastPoint) (on Sides, sure bool) {
	sure = true
	for i, side := range [4]struct {
		gap float64
		on  bool
	}{
		{imag(p.Float), p.Mod.Y == 0},
		{1 - real(p.Float), p.Mod.X == 1},
		{1 - imag(p.Float), p.Mod.Y == 1},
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

// OnPaper reports exactly whether p is on the paper.
func OnPaper(p geom.Point) bool {
	one := exact.Int(1)
	return p.X.Sign() >= 0 && p.Y.Sign() >= 0 && p.X.Cmp(one) <= 0 && p.Y.Cmp(one) <= 0
}
