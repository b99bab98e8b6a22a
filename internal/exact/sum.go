package exact

import "math/big"

// Sum adds many rationals without reducing the total. Reducing takes quadratic
// time, and a sum of unrelated fractions is as long as all of them together.
type Sum struct{ terms []Rat }

// Add adds a to the sum.
func (s *Sum) Add(a Rat) {
	if last := len(s.terms) - 1; last >= 0 && s.terms[last].wide == nil {
		s.terms[last] = s.terms[last].Add(a)
		return
	}
	s.terms = append(s.terms, a)
}

// Share returns s/whole × scale, rounded down. The whole must be positive.
func (s *Sum) Share(whole *Sum, scale int64) int64 {
	num, den := total(s.terms)
	wholeNum, wholeDen := total(whole.terms)
	num.Mul(num, wholeDen).Mul(num, big.NewInt(scale))
	return num.Div(num, den.Mul(den, wholeNum)).Int64()
}

// total adds by halves, so that the factors of each product are of like length.
func total(terms []Rat) (num, den *big.Int) {
	switch len(terms) {
	case 0:
		return new(big.Int), big.NewInt(1)
	case 1:
		r := terms[0].view()
		return new(big.Int).Set(r.Num()), new(big.Int).Set(r.Denom())
	}
	an, ad := total(terms[:len(terms)/2])
	bn, bd := total(terms[len(terms)/2:])
	return an.Add(an.Mul(an, bd), bn.Mul(bn, ad)), ad.Mul(ad, bd)
}
