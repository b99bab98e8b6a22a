package text

import (
	"fmt"
	"strconv"
	"strings"
)

// Expected returns the error for a word that is not what the format calls for.
// An empty word is the end of the file.
func Expected(line int, want, found string) error {
	if found == "" {
		return fmt.Errorf("line %d: expected %s, found the end of the file", line, want)
	}
	return fmt.Errorf("line %d: expected %s, found %s", line, want, Quote(found))
}

// LineAt returns the line, from 1, of the last of so many bytes. A reader of JSON tells an error by that count.
func LineAt(content string, bytesRead int64) int {
	before := max(min(int(bytesRead), len(content))-1, 0)
	return 1 + strings.Count(content[:before], "\n")
}

// Quote returns the start of a user's text, safe to print.
func Quote(s string) string { return strconv.Quote(Clip(s, 40)) }

// Clip cuts s down to n characters.
func Clip(s string, n int) string {
	for i := range s {
		n--
		if n < 0 {
			return s[:i] + "…"
		}
	}
	return s
}

// Count writes a number with its noun: "1 puzzle", "2 puzzles".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
