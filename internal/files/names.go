package files

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// ReadableNames returns, for each of some different names, the stem of a file that any system takes and that is as
// like the name as can be. Stems that a file system could take for one get a hash of their names.
func ReadableNames(names []string) []string {
	const mostLetters = 48 // of up to four bytes each
	stems, uses, folded := make([]string, len(names)), map[string]int{}, cases.Fold()
	for i, name := range names {
		letters := []rune(strings.Map(fileLetter, norm.NFC.String(name)))
		stems[i] = strings.Trim(string(letters[:min(len(letters), mostLetters)]), " .-")
		uses[folded.String(stems[i])]++
	}
	for i, stem := range stems {
		first, _, _ := strings.Cut(strings.ToLower(stem), ".")
		hash := sha256.Sum256([]byte(names[i]))
		if stem == "" || IsDevice(strings.TrimSpace(first)) {
			stems[i] = fmt.Sprintf("%x_%s", hash[:6], stem)
		} else if uses[folded.String(stem)] > 1 {
			stems[i] = fmt.Sprintf("%s_%x", stem, hash[:6])
		}
	}
	return stems
}

func fileLetter(r rune) rune {
	if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) || strings.ContainsRune(" ._", r) {
		return r
	}
	return '-'
}

// IsDevice reports whether Windows keeps a name in lower case for itself, whatever its extension.
func IsDevice(name string) bool {
	isPort := len(name) == 4 && '0' <= name[3] && name[3] <= '9' && (name[:3] == "com" || name[:3] == "lpt")
	return isPort || slices.Contains([]string{"aux", "con", "nul", "prn"}, name)
}
