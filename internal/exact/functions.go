package exact

import (
	"math"
	"math/big"
	"math/bits"
)

// Abs returns |a|.
func Abs(a Rat) Rat {
	if a.Sign() < 0 {
		return a.Neg()
	}
	return a
}

// Max returns the greater of a and b.
func Max(a, b Rat) Rat {
	if a.Cmp(b) < 0 {
		return b
	}
	return a
}

// Min returns the lesser of a and b.
func Min(a, b Rat) Rat {
	if a.Cmp(b) > 0 {
		return b
	}
	return a
}

// Sqrt returns the square root of a, if that is rational.
func Sqrt(a Rat) (Rat, bool) {
	if a.Sign() < 0 {
		return Rat{}, false
	}
	if a.wide == nil {
		num := int64(math.Round(math.Sqrt(float64(a.num))))
		den := int64(math.Round(math.Sqrt(float64(a.den1 + 1))))
		return Rat{num: num, den1: den - 1}, num*num == a.num && den*den == a.den1+1
	}
	var roots [2]big.Int
	for i, part := range []*big.Int{a.wide.Num(), a.wide.Denom()} {
		roots[i].Sqrt(part)
		if new(big.Int).Mul(&roots[i], &roots[i]).Cmp(part) != 0 {
			return Rat{}, false
		}
	}
	return adopt(new(big.Rat).SetFrac(&roots[0], &roots[1])), true
}

// Floor returns the greatest integer that is at most a.
func Floor(a Rat) Rat {
	r := a.view()
	return adopt(new(big.Rat).SetInt(new(big.Int).Div(r.Num(), r.Denom())))
}

// Bits returns the length of the longer of a's numerator and denominator.
func Bits(a Rat) int {
	if a.wide != nil {
		return max(a.wide.Num().BitLen(), a.wide.Denom().BitLen())
	}
	return bits.Len64(magnitude(a.num) | uint64(a.den1+1))
}

// Hash returns a number that equal rationals share.
func Hash(a Rat) uint64 {
	num, den := uint64(a.num), uint64(a.den1)
	if a.wide != nil {
		num, den = uint64(a.wide.Sign()), 0
		for _, word := range a.wide.Num().Bits() {
			num = Mix(num, uint64(word))
		}
		for _, word := range a.wide.Denom().Bits() {
			den = Mix(den, uint64(word))
		}
	}
	return Mix(num, den)
}

// Mix combines two words into a hash. It is the same in every run, so searches
// that are keyed by it repeat.
func Mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	h := (hi ^ lo) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// GCD returns the greatest rational of which both a and b are whole multiples. It is
// zero only if both are.
func GCD(a, b Rat) Rat {
	x, y := a.view(), b.view()
	left := new(big.Int).Mul(x.Num(), y.Denom())
	right := new(big.Int).Mul(y.Num(), x.Denom())
	common := new(big.Int).Mul(x.Denom(), y.Denom())
	return adopt(new(big.Rat).SetFrac(new(big.Int).GCD(nil, nil, left, right), common))
}
