package exact

import (
	"math/big"
	"math/bits"
)

// Residue is a rational number modulo the prime of a Field. Equal rationals
// have equal residues, and unequal ones share one about once in 2^61.
type Residue uint64

// Field is arithmetic modulo the prime 2^61 - gap.
type Field struct{ gap, prime uint64 }

// Fields lists the fields to try in turn, for when a prime divides a
// denominator. Each prime is 3 modulo 4, so x²+y² is zero only if x and y are.
func Fields() []Field {
	var fields []Field
	for _, gap := range []uint64{1, 45, 229, 465, 829, 985} {
		fields = append(fields, Field{gap, 1<<61 - gap})
	}
	return fields
}

// Of returns the residue of a, unless the prime divides its denominator.
func (f Field) Of(a Rat) (Residue, bool) {
	var num, den uint64
	if a.wide == nil {
		num, den = magnitude(a.num)%f.prime, uint64(a.den1+1)%f.prime
	} else {
		var rest big.Int
		prime := new(big.Int).SetUint64(f.prime)
		num = rest.Abs(rest.Rem(a.wide.Num(), prime)).Uint64()
		den = rest.Rem(a.wide.Denom(), prime).Uint64()
	}
	r := f.Mul(Residue(num), f.Inverse(Residue(den)))
	if a.Sign() < 0 {
		r = f.Sub(0, r)
	}
	return r, den != 0
}

// Add returns a + b.
func (f Field) Add(a, b Residue) Residue {
	sum := a + b
	return min(sum, sum-Residue(f.prime))
}

// Sub returns a - b.
func (f Field) Sub(a, b Residue) Residue {
	diff := a - b
	return min(diff, diff+Residue(f.prime))
}

// Mul returns a × b. As 2^61 is congruent to the gap, the bits above the 61st
// are folded down twice.
func (f Field) Mul(a, b Residue) Residue {
	const low = 1<<61 - 1
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	hi2, lo2 := bits.Mul64(hi<<3|lo>>61, f.gap)
	sum := lo&low + lo2&low + (hi2<<3|lo2>>61)*f.gap
	sum = min(sum, sum-f.prime)
	return Residue(min(sum, sum-f.prime))
}

// Inverse returns 1/a, or zero for zero.
func (f Field) Inverse(a Residue) Residue {
	prime := int64(f.prime)
	r, nextR, t, nextT := prime, int64(a), int64(0), int64(1)
	for nextR != 0 {
		q := r / nextR
		r, nextR, t, nextT = nextR, r-q*nextR, nextT, t-q*nextT
	}
	if t < 0 {
		t += prime
	}
	return Residue(t)
}
