// Package exact provides rational numbers that stay in machine words while they
// are small and grow without limit, and their residues modulo a prime.
package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Rat is an immutable rational number. The zero value is 0.
//
// Every value has one representation: lowest terms, and in words whenever both
// parts fit. Compare with Equal or Cmp, not with ==.
type Rat struct {
	num  int64    // never math.MinInt64, so that it can be negated
	den1 int64    // the denominator less one
	wide *big.Rat // set, and never changed, when the words are too short
}

// Int returns n as a rational.
func Int(n int64) Rat { return Frac(n, 1) }

// Frac returns num/den. It panics if den is zero.
func Frac(num, den int64) Rat {
	if den == 0 || num == math.MinInt64 || den == math.MinInt64 {
		return adopt(big.NewRat(num, den))
	}
	if den < 0 {
		num, den = -num, -den
	}
	g := gcd(num, den)
	return Rat{num: num / g, den1: den/g - 1}
}

// FromBig returns the value of r.
func FromBig(r *big.Rat) Rat { return adopt(new(big.Rat).Set(r)) }

// adopt takes ownership of r.
func adopt(r *big.Rat) Rat {
	if r.Num().BitLen() < 64 && r.Denom().BitLen() < 64 {
		return Rat{num: r.Num().Int64(), den1: r.Denom().Int64() - 1}
	}
	return Rat{wide: r}
}

// Big returns a new big.Rat with the value of a.
func (a Rat) Big() *big.Rat {
	if a.wide != nil {
		return new(big.Rat).Set(a.wide)
	}
	return a.view()
}

// view returns a as a big.Rat that must not be changed.
func (a Rat) view() *big.Rat {
	if a.wide != nil {
		return a.wide
	}
	// Setting the denominator in place skips a reduction that would find nothing.
	r := new(big.Rat).SetInt64(a.num)
	r.Denom().SetInt64(a.den1 + 1)
	return r
}

// Add returns a + b.
func (a Rat) Add(b Rat) Rat {
	switch {
	case b.Sign() == 0:
		return a
	case a.Sign() == 0:
		return b
	case a.wide == nil && b.wide == nil:
		if sum, ok := addWords(a, b); ok {
			return sum
		}
	}
	return adopt(new(big.Rat).Add(a.view(), b.view()))
}

// addWords adds by Knuth's method, which keeps the intermediate values short.
func addWords(a, b Rat) (Rat, bool) {
	ad, bd := a.den1+1, b.den1+1
	g := gcd(ad, bd)
	left, ok1 := mulWords(a.num, bd/g)
	right, ok2 := mulWords(b.num, ad/g)
	num := left + right
	if !ok1 || !ok2 || (left^num)&(right^num) < 0 || num == math.MinInt64 {
		return Rat{}, false
	}
	if num == 0 {
		return Rat{}, true
	}
	h := gcd(num, g)
	den, ok := mulWords(ad/g, bd/h)
	return Rat{num: num / h, den1: den - 1}, ok
}

// Sub returns a - b.
func (a Rat) Sub(b Rat) Rat {
	if b.wide != nil {
		return adopt(new(big.Rat).Sub(a.view(), b.wide))
	}
	return a.Add(b.Neg())
}

// Neg returns -a.
func (a Rat) Neg() Rat {
	if a.wide != nil {
		return Rat{wide: new(big.Rat).Neg(a.wide)}
	}
	return Rat{num: -a.num, den1: a.den1}
}

// Mul returns a × b.
func (a Rat) Mul(b Rat) Rat {
	if a.Sign() == 0 || b.Sign() == 0 {
		return Rat{}
	}
	if a.wide == nil && b.wide == nil {
		g, h := gcd(a.num, b.den1+1), gcd(b.num, a.den1+1)
		num, ok1 := mulWords(a.num/g, b.num/h)
		den, ok2 := mulWords((a.den1+1)/h, (b.den1+1)/g)
		if ok1 && ok2 {
			return Rat{num: num, den1: den - 1}
		}
	}
	return adopt(new(big.Rat).Mul(a.view(), b.view()))
}

// Div returns a / b. It panics if b is zero.
func (a Rat) Div(b Rat) Rat {
	if b.wide != nil || b.num == 0 {
		return adopt(new(big.Rat).Quo(a.view(), b.view()))
	}
	return a.Mul(Rat{num: (b.den1 + 1) * int64(b.Sign()), den1: int64(magnitude(b.num)) - 1})
}

// Sign returns -1, 0 or 1.
func (a Rat) Sign() int {
	if a.wide != nil {
		return a.wide.Sign()
	}
	return cmp.Compare(a.num, 0)
}

// Equal reports whether a and b are the same number.
func (a Rat) Equal(b Rat) bool {
	if a.wide != nil && b.wide != nil {
		return a.wide.Num().Cmp(b.wide.Num()) == 0 && a.wide.Denom().Cmp(b.wide.Denom()) == 0
	}
	return a == b
}

// Cmp returns the sign of a - b.
func (a Rat) Cmp(b Rat) int {
	sign := a.Sign()
	if other := b.Sign(); sign != other {
		return cmp.Compare(sign, other)
	}
	if a.wide != nil || b.wide != nil {
		x, y := a.Float64(), b.Float64()
		switch {
		case math.Abs(x-y) > 2*floatError*(math.Abs(x)+math.Abs(y))+underflow:
			return cmp.Compare(x, y)
		case a.Equal(b):
			return 0
		}
		return a.view().Cmp(b.view())
	}
	hi1, lo1 := bits.Mul64(magnitude(a.num), uint64(b.den1+1))
	hi2, lo2 := bits.Mul64(magnitude(b.num), uint64(a.den1+1))
	if hi1 != hi2 {
		return sign * cmp.Compare(hi1, hi2)
	}
	return sign * cmp.Compare(lo1, lo2)
}

// floatError bounds the relative error of Float64: two conversions and a
// division round by 2^-53 each, and dropping low bits costs far less than one more.
const floatError = 0x1p-51

// underflow is more than any error that gradual underflow can cause.
const underflow = 0x1p-1000

// Float64 returns a to within a relative error of 2^-51, or an infinity or zero
// where a is out of range.
func (a Rat) Float64() float64 {
	if a.wide == nil {
		return float64(a.num) / float64(a.den1+1)
	}
	return quotient(a.wide.Num(), a.wide.Denom())
}

func quotient(num, den *big.Int) float64 {
	n, nShift := leading(num)
	d, dShift := leading(den)
	return float64(num.Sign()) * math.Ldexp(n/d, nShift-dShift)
}

// leading returns the first 64 bits of |x|, and how many bits follow them.
func leading(x *big.Int) (float64, int) {
	shift := max(x.BitLen()-64, 0)
	words := x.Bits()
	var top uint64
	for i := shift / bits.UintSize; i < len(words); i++ {
		if at := i*bits.UintSize - shift; at < 0 {
			top |= uint64(words[i]) >> -at
		} else {
			top |= uint64(words[i]) << at
		}
	}
	return float64(top), shift
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return uint64(-n)
	}
	return uint64(n)
}

// mulWords multiplies, and reports whether the product can be a part of a Rat.
func mulWords(a, b int64) (int64, bool) {
	hi, lo := bits.Mul64(magnitude(a), magnitude(b))
	return a * b, hi == 0 && lo <= math.MaxInt64
}

// gcd returns the greatest common divisor of |a| and b, for b > 0.
func gcd(a, b int64) int64 {
	u, v := magnitude(a), uint64(b)
	switch {
	case u == 1 || v == 1:
		return 1
	case u == 0 || u == v:
		return b
	}
	twos := bits.TrailingZeros64(u | v)
	u >>= bits.TrailingZeros64(u)
	for v != 0 {
		v >>= bits.TrailingZeros64(v)
		u, v = min(u, v), max(u, v)-min(u, v)
	}
	return int64(u << twos)
}
