package exact

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomBig favours the lengths at which a number stops fitting a word.
func randomBig(rng *rand.Rand) *big.Rat {
	part := func() *big.Int {
		bits := []uint{1, 3, 15, 30, 31, 32, 61, 62, 63, 64, 65, 200, 1500}[rng.IntN(13)]
		n := new(big.Int).Lsh(big.NewInt(1), bits)
		if rng.IntN(3) > 0 {
			n.Mul(n, big.NewInt(rng.Int64())).Rsh(n, 63)
		}
		return n.Sub(n, big.NewInt(rng.Int64N(2))).Abs(n)
	}
	num, den := part(), part()
	if rng.IntN(2) == 0 {
		num.Neg(num)
	}
	return new(big.Rat).SetFrac(num, den.Add(den, big.NewInt(1)))
}

func TestArithmeticAgreesWithMathBig(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		x, y := randomBig(rng), randomBig(rng)
		a, b := FromBig(x), FromBig(y)
		check := func(op string, got Rat, want *big.Rat) {
			// Equal also holds the result to its one representation.
			if !got.Equal(FromBig(want)) || got.String() != want.RatString() || Hash(got) != Hash(FromBig(want)) {
				t.Fatalf("%s %s %s = %s, want %s", x, op, y, got, want)
			}
		}
		check("+", a.Add(b), new(big.Rat).Add(x, y))
		check("-", a.Sub(b), new(big.Rat).Sub(x, y))
		check("*", a.Mul(b), new(big.Rat).Mul(x, y))
		if y.Sign() != 0 {
			check("/", a.Div(b), new(big.Rat).Quo(x, y))
		}
		if root, ok := Sqrt(a.Mul(a)); !ok || !root.Equal(Abs(a)) {
			t.Fatalf("Sqrt of %s squared = %s, %v", x, root, ok)
		}
		if _, ok := Sqrt(a.Mul(a).Mul(Int(2))); ok && x.Sign() != 0 {
			t.Fatalf("twice the square of %s has a rational root", x)
		}
		if a.Cmp(b) != x.Cmp(y) {
			t.Fatalf("Cmp(%s, %s) = %d", x, y, a.Cmp(b))
		}
		if want, _ := x.Float64(); math.Abs(a.Float64()-want) > floatError*math.Abs(want)+underflow {
			t.Fatalf("Float64(%s) = %g, want %g", x, a.Float64(), want)
		}
	}
}

func TestDetSignIsExactAtAndNearZero(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 10000 {
		draw := func() Rat { return FromBig(randomBig(rng)) }
		if limit := int64(1) << (1 + rng.IntN(15)); rng.IntN(2) == 0 {
			draw = func() Rat { return Frac(rng.Int64N(limit)-limit/2, 1+rng.Int64N(limit)) }
		}
		a, b, c := Diff{draw(), draw()}, Diff{draw(), draw()}, Diff{draw(), draw()}
		value := func(d Diff) Rat { return d[0].Sub(d[1]) }
		if value(c).Sign() == 0 {
			continue
		}
		nudge := Frac(rng.Int64N(3)-1, math.MaxInt64)
		d := Diff{value(a).Mul(value(b)).Div(value(c)).Add(nudge)}
		if got, want := DetSign(&a, &b, &c, &d), -nudge.Sign()*value(c).Sign(); got != want {
			t.Fatalf("DetSign(%v, %v, %v, %v) = %d, want %d", a, b, c, d, got, want)
		}
	}
}

func TestResiduesFollowTheArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, f := range Fields() {
		if prime := new(big.Int).SetUint64(f.prime); !prime.ProbablyPrime(0) || f.prime%4 != 3 {
			t.Errorf("%d is not a prime that is 3 modulo 4", f.prime)
		}
		if _, ok := f.Of(Frac(1, int64(f.prime))); ok {
			t.Errorf("1/%d has a residue modulo that prime", f.prime)
		}
		for range 1000 {
			a, b := FromBig(randomBig(rng)), FromBig(randomBig(rng))
			x, okA := f.Of(a)
			y, okB := f.Of(b)
			if want, _ := f.Of(a.Mul(b).Add(a).Sub(b)); okA && okB && f.Sub(f.Add(f.Mul(x, y), x), y) != want {
				t.Fatalf("the residues of %s and %s disagree with them", a, b)
			}
		}
	}
}

func TestParse(t *testing.T) {
	longest := strings.Repeat("7", MaxDigits)
	for text, want := range map[string]string{
		"7": "7", "-6/8": "-3/4", "+0.50": "1/2", ".5": "1/2", "-0": "0", "010": "10", longest + "/" + longest: "1",
	} {
		if got, err := Parse(text); err != nil || got.String() != want {
			t.Errorf("Parse(%.20q) = %v, %v, want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]error{
		"": ErrSyntax, "1e999999999": ErrSyntax, "1/-2": ErrSyntax, "0x10": ErrSyntax, "1_0": ErrSyntax, "1.5/2": ErrSyntax,
		"--1": ErrSyntax,
		"1/0": ErrZeroDen, longest + "7": ErrTooLong,
	} {
		if _, err := Parse(text); !errors.Is(err, want) {
			t.Errorf("Parse(%.20q) gives %v, want %v", text, err, want)
		}
	}
}

func TestGCD(t *testing.T) {
	for _, c := range [][3]Rat{
		{Frac(3, 4), Frac(5, 6), Frac(1, 12)},
		{Frac(-2, 5), Frac(4, 15), Frac(2, 15)},
		{{}, Frac(-3, 7), Frac(3, 7)},
		{{}, {}, {}},
	} {
		if got := GCD(c[0], c[1]); !got.Equal(c[2]) {
			t.Errorf("GCD(%v, %v) = %v, want %v", c[0], c[1], got, c[2])
		}
	}
}

func TestTextLenCountsTheText(t *testing.T) {
	huge := Int(1 << 62).Mul(Frac(-1<<62, 7))
	for _, a := range []Rat{{}, Int(9), Int(-10), Frac(99, 100), Frac(-1000, 999), Int(1<<63 - 1), huge} {
		if got := TextLen(a); got != len(a.String()) {
			t.Errorf("TextLen(%v) = %d", a, got)
		}
	}
}
