package text

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// NameKey is the same for names that a reader takes for one: it has no case, spaces or invisible letters.
func NameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point,
			unicode.Variation_Selector) ||
			r == blankBraille {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKC.String(name)))
}

const blankBraille = '\u2800'

// CompareNames orders names as people do: in any case, and with 2 before 10.
func CompareNames(a, b string) int {
	for x, y := strings.ToLower(a), strings.ToLower(b); x != "" || y != ""; {
		xDigits, yDigits := leadingDigits(x), leadingDigits(y)
		order := cmp.Compare(x[:min(len(x), 1)], y[:min(len(y), 1)])
		if xDigits == "" || yDigits == "" {
			xDigits, yDigits = x[:min(len(x), 1)], y[:min(len(y), 1)]
		} else {
			m, n := strings.TrimLeft(xDigits, "0"), strings.TrimLeft(yDigits, "0")
			order = cmp.Or(len(m)-len(n), cmp.Compare(m, n))
		}
		if order != 0 {
			return order
		}
		x, y = x[len(xDigits):], y[len(yDigits):]
	}
	return cmp.Compare(a, b)
}

func leadingDigits(s string) string { return s[:len(s)-len(strings.TrimLeft(s, "0123456789"))] }
