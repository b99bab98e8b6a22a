package exact

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// MaxDigits is the most digits that Parse accepts on either side of a slash or point.
const MaxDigits = 5000

// Errors of Parse.
var (
	ErrSyntax  = errors.New("not a number")
	ErrTooLong = fmt.Errorf("a number may have at most %d digits", MaxDigits)
	ErrZeroDen = errors.New("the denominator is zero")
)

// Parse reads an integer, a fraction such as -3/4 or a decimal such as 0.5.
// It takes no exponent, so that a short text is never a huge number.
func Parse(s string) (Rat, error) {
	body, negative := strings.CutPrefix(s, "-")
	if !negative {
		body = strings.TrimPrefix(s, "+")
	}
	num, den, isFraction := strings.Cut(body, "/")
	whole, decimals, isDecimal := strings.Cut(num, ".")
	if max(len(whole), len(decimals), len(den)) > MaxDigits {
		return Rat{}, ErrTooLong
	}
	if !isFraction {
		num, den = whole+decimals, "1"+strings.Repeat("0", len(decimals))
	}
	if isFraction && isDecimal || !allDigits(num) || !allDigits(den) {
		return Rat{}, ErrSyntax
	}
	if strings.Trim(den, "0") == "" {
		return Rat{}, ErrZeroDen
	}
	value := fromDigits(num, den)
	if negative {
		value = value.Neg()
	}
	return value, nil
}

func allDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

func fromDigits(num, den string) Rat {
	if len(num) <= 18 && len(den) <= 18 {
		n, _ := strconv.ParseInt(num, 10, 64) // 18 digits always fit
		d, _ := strconv.ParseInt(den, 10, 64)
		return Frac(n, d)
	}
	n, _ := new(big.Int).SetString(num, 10)
	d, _ := new(big.Int).SetString(den, 10)
	return adopt(new(big.Rat).SetFrac(n, d))
}

// String writes a in lowest terms, as 7 or -3/4.
func (a Rat) String() string { return string(Append(nil, a)) }

// Append appends the text of a to buf.
func Append(buf []byte, a Rat) []byte {
	if a.wide != nil {
		return append(buf, a.wide.RatString()...)
	}
	buf = strconv.AppendInt(buf, a.num, 10)
	if a.den1 != 0 {
		buf = strconv.AppendInt(append(buf, '/'), a.den1+1, 10)
	}
	return buf
}

// TextLen returns the length of a.String().
func TextLen(a Rat) int {
	if a.wide != nil {
		return len(a.wide.RatString())
	}
	length := digits(magnitude(a.num))
	if a.num < 0 {
		length++
	}
	if a.den1 != 0 {
		length += 1 + digits(uint64(a.den1+1))
	}
	return length
}

func digits(n uint64) int {
	count := 1
	for ; n >= 10; n /= 10 {
		count++
	}
	return count
}
