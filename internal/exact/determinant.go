package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync"
)

// Diff is the difference Diff[0] - Diff[1], not yet computed.
type Diff [2]Rat

// DetSign returns the sign of a×b - c×d. It is always exact, and tries floats,
// then machine words, then big integers. No tier reduces a fraction.
func DetSign(a, b, c, d *Diff) int {
	if sign, ok := floatDetSign(a, b, c, d); ok {
		return sign
	}
	left, right := a.sign()*b.sign(), c.sign()*d.sign()
	switch {
	case left != right || left == 0:
		return cmp.Compare(left, right)
	case a.short() && b.short() && c.short() && d.short():
		return left * compareInWords(a, b, c, d)
	}
	return left * compareInBigs(a, b, c, d)
}

// floatDetSign answers when the floats leave no doubt. With e = floatError, a
// difference x-y is off by at most 1.25e(|x|+|y|), so a product is off by 2.75e
// times the product of those sums, and the last subtraction adds 0.25e. An
// infinity or NaN fails the comparison.
func floatDetSign(a, b, c, d *Diff) (int, bool) {
	av, am := a.float()
	bv, bm := b.float()
	cv, cm := c.float()
	dv, dm := d.float()
	det := av*bv - cv*dv
	return cmp.Compare(det, 0), math.Abs(det) > 4*floatError*(am*bm+cm*dm)+underflow
}

// float returns the difference and the sum of its terms' magnitudes, which is
// raised enough to cover a term that underflowed.
func (d *Diff) float() (value, scale float64) {
	x, y := d[0].Float64(), d[1].Float64()
	return x - y, math.Abs(x) + math.Abs(y) + 0x1p-900
}

func (d *Diff) sign() int { return d[0].Cmp(d[1]) }

// short reports whether the unreduced difference fits in words.
func (d *Diff) short() bool { return Bits(d[0])+Bits(d[1]) <= 62 }

func (d *Diff) words() (num, den uint64) {
	p, q := d[0].den1+1, d[1].den1+1
	return magnitude(d[0].num*q - d[1].num*p), uint64(p * q)
}

// compareInWords compares |a×b| with |c×d|.
func compareInWords(a, b, c, d *Diff) int {
	an, ad := a.words()
	bn, bd := b.words()
	cn, cd := c.words()
	dn, dd := d.words()
	left, right := product(an, bn, cd, dd), product(cn, dn, ad, bd)
	return slices.Compare(left[:], right[:])
}

// product multiplies four words into 256 bits, the most significant first.
func product(factors ...uint64) [4]uint64 {
	p := [4]uint64{3: 1}
	for _, factor := range factors {
		var carry uint64
		for i := 3; i >= 0; i-- {
			hi, lo := bits.Mul64(p[i], factor)
			p[i], carry = bits.Add64(lo, carry, 0)
			carry += hi
		}
	}
	return p
}

type detScratch struct {
	num, den [4]big.Int
	part     [4]big.Int
	t        [4]big.Int
}

var detScratches = sync.Pool{New: func() any { return new(detScratch) }}

// compareInBigs compares |a×b| with |c×d|.
func compareInBigs(a, b, c, d *Diff) int {
	s := detScratches.Get().(*detScratch)
	defer detScratches.Put(s)
	for i, diff := range [4]*Diff{a, b, c, d} {
		xn, xd := diff[0].parts(&s.part[0], &s.part[1])
		yn, yd := diff[1].parts(&s.part[2], &s.part[3])
		s.num[i].Sub(s.t[0].Mul(xn, yd), s.t[1].Mul(yn, xd))
		s.den[i].Mul(xd, yd)
	}
	s.t[2].Mul(s.t[0].Mul(&s.num[0], &s.num[1]), s.t[1].Mul(&s.den[2], &s.den[3]))
	s.t[3].Mul(s.t[0].Mul(&s.num[2], &s.num[3]), s.t[1].Mul(&s.den[0], &s.den[1]))
	return s.t[2].CmpAbs(&s.t[3])
}

// parts returns a's numerator and denominator, in num and den if it needs room.
func (a Rat) parts(num, den *big.Int) (*big.Int, *big.Int) {
	if a.wide != nil {
		return a.wide.Num(), a.wide.Denom()
	}
	return num.SetInt64(a.num), den.SetInt64(a.den1 + 1)
}
