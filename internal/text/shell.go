package text

import (
	"runtime"
	"strings"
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
