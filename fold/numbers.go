package fold

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/text"
)

type (
	// Rat is an immutable rational number, whose zero value is 0. Its methods are
	// Add, Sub, Mul, Div, Neg, Sign, Cmp, Equal, Float64, Big and String. Like those of
	// math/big, Div panics on zero. In JSON it is a string such as "-3/4".
	//
	// Compare with Equal or Cmp. Once a numerator or denominator passes 63 bits, == is false
	// for equal values, so neither a Rat nor a Point suits as the key of a map: use its String.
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

// RatFromBig returns the value of r, or 0 if r is nil.
func RatFromBig(r *big.Rat) Rat {
	if r == nil {
		return Rat{}
	}
	return exact.FromBig(r)
}

// Pt returns the point with the whole coordinates x and y.
func Pt(x, y int64) Point { return geom.Pt(x, y) }

// ParsePoint reads a point such as "1/2,-3" or "0.25, 1".
func ParsePoint(s string) (Point, error) {
	x, y, _ := strings.Cut(s, ",")
	p, err := parsePoint(strings.TrimSpace(x) + "," + strings.TrimSpace(y))
	if err != nil {
		return Point{}, fmt.Errorf("expected a point as x,y, found %s: %w", text.Quote(s), err)
	}
	return p, nil
}

func inSquare(p Point) bool {
	isShare := func(x Rat) bool { return x.Sign() >= 0 && x.Cmp(exact.Int(1)) <= 0 }
	return isShare(p.X) && isShare(p.Y)
}
