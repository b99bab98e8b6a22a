package text

import "strings"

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
