package text

import (
	"fmt"
	"slices"
	"strings"
)

// Alternatives lists words as "a, b or c".
func Alternatives[Word ~string](words []Word) string {
	var parts []string
	for _, word := range words {
		parts = append(parts, string(word))
	}
	if len(parts) <= 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " or " + parts[len(parts)-1]
}

// Some lists the first few of many names, and counts the rest.
func Some(names []string) string {
	const shown = 12
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Spelled returns the one of some words that was typed, in any case.
func Spelled[W ~string](typed string, words []W) (W, bool) {
	if i := slices.IndexFunc(words, func(w W) bool { return strings.EqualFold(string(w), typed) }); i >= 0 {
		return words[i], true
	}
	return W(typed), false
}
