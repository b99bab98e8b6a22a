package exact

import "math/big"

// Sum adds many products without working them out. A sum of unrelated fractions is
// as long as all of them together, and reducing it takes quadratic time.
type Sum struct{ terms [][2]Rat }

// AddProduct adds a × b to the sum.
func (s *Sum) AddProduct(a, b Rat) { s.terms = append(s.terms, [2]Rat{a, b}) }

// Share returns s/whole × scale, rounded down. Neither sum may be negative, and the
// whole not zero. It is exact: bounds settle nearly every case, and fractions the rest.
func (s *Sum) Share(whole *Sum, scale int64) int64 {
	low, high := s.bounds()
	wholeLow, wholeHigh := whole.bounds()
	share := func(num, den *big.Int) *big.Int { return num.Div(num.Mul(num, big.NewInt(scale)), den) }
	if wholeLow.Sign() > 0 {
		if least := share(low, wholeHigh); least.Cmp(share(high, wholeLow)) == 0 {
			return least.Int64()
		}
	}
	num, den := total(s.terms)
	wholeNum, wholeDen := total(whole.terms)
	return share(num.Mul(num, wholeDen), den.Mul(den, wholeNum)).Int64()
}

// bounds returns integers around the sum times 2^256. Each term is rounded down by less than one.
func (s *Sum) bounds() (low, high *big.Int) {
	low = new(big.Int)
	for i := range s.terms {
		num, den := total(s.terms[i : i+1])
		low.Add(low, num.Div(num.Lsh(num, 256), den))
	}
	return low, new(big.Int).Add(low, big.NewInt(int64(len(s.terms))))
}

// total adds by halves, so that the factors of each product are of like length.
func total(terms [][2]Rat) (num, den *big.Int) {
	switch len(terms) {
	case 0:
		return new(big.Int), big.NewInt(1)
	case 1:
		a, b := terms[0][0].view(), terms[0][1].view()
		return new(big.Int).Mul(a.Num(), b.Num()), new(big.Int).Mul(a.Denom(), b.Denom())
	}
	an, ad := total(terms[:len(terms)/2])
	bn, bd := total(terms[len(terms)/2:])
	return an.Add(an.Mul(an, bd), bn.Mul(bn, ad)), ad.Mul(ad, bd)
}
