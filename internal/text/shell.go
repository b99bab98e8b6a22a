package text

import (
	"regexp"
	"runtime"
	"strings"
	"sync"
	"unicode"
)

// ShellWord returns s as one word for this system's shell.
func ShellWord(s string) string {
	if s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") == "" {
		return s
	}
	if runtime.GOOS == "windows" {
		return `"` + s + `"` // a Windows path cannot hold a quote
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Printable keeps a user's text on one line, and from driving the terminal or turning the text around it.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// escapeCodes matches what a terminal takes as an order: a colour, a move of the cursor, a title or a link.
var escapeCodes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[ -/]*[0-~])`)
})

// WithoutEscapes returns what a program printed, less its colours and other orders to a terminal.
func WithoutEscapes(s string) string { return escapeCodes().ReplaceAllString(s, "") }
