// Package fold holds the origami puzzle of the ICFP Programming Contest 2016: its
// problems and solutions, their text formats, and the judge. Every verdict is exact.
package fold

import (
	"math/big"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

type (
	// Rat is an immutable rational number, whose zero value is 0. Its methods are
	// Add, Sub, Mul, Div, Neg, Sign, Cmp, Equal, Float64, Big and String.
	Rat = exact.Rat
	// Point has the Rat fields X and Y. Its methods are Add, Sub, Scale, Equal and String.
	Point = geom.Point
	// Segment has the Point fields A and B.
	Segment = geom.Segment
	// Ring is a slice of Points whose last joins its first.
	Ring = geom.Ring
)

// NewRat returns num/den. It panics if den is zero.
func NewRat(num, den int64) Rat { return exact.Frac(num, den) }

// RatFromBig returns the value of r.
func RatFromBig(r *big.Rat) Rat { return exact.FromBig(r) }
