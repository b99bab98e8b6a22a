package text

import (
	"strings"
	"testing"
)

// FuzzNames wants names to have an order, and a key that does not change when it is taken again.
func FuzzNames(f *testing.F) {
	f.Add("a2", "a10", "A\u200b02")
	f.Add("Zoe\u0308", "99999999999999999999", "\x1b[31mx")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		ab, bc := CompareNames(a, b), CompareNames(b, c)
		if (ab == 0) != (a == b) || ab*CompareNames(b, a) > 0 || ab < 0 && bc < 0 && CompareNames(a, c) >= 0 {
			t.Errorf("%q, %q and %q have no order", a, b, c)
		}
		if key := NameKey(a); NameKey(key) != key {
			t.Errorf("%q has the key %q, which has %q", a, key, NameKey(key))
		}
		if !strings.Contains(c, "\x1b") && WithoutEscapes("\x1b[1;31m"+c+"\x1b[0m") != c {
			t.Errorf("%q is changed", c)
		}
	})
}
