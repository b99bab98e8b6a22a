package text

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
)

// Line is a line of a file that is not blank.
type Line struct {
	Number int
	Words  []string
	// AfterBlank says that the line before it is blank.
	AfterBlank bool
}

// Lines yields the lines of a text that have words. A # starts a comment. Commas and
// semicolons part words too, as a spreadsheet writes them.
func Lines(content string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		var line Line
		for raw := range strings.Lines(content) {
			raw, _, _ = strings.Cut(raw, "#")
			line.Number, line.Words = line.Number+1, strings.FieldsFunc(raw, isSeparator)
			if len(line.Words) > 0 && !yield(line) {
				return
			}
			line.AfterBlank = len(line.Words) == 0
		}
	}
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }

// Expected returns the error for a line that is not what the format calls for.
func (l Line) Expected(want string) error {
	return Expected(l.Number, want, strings.Join(l.Words, " "))
}

// Ints reads the line as whole numbers, exactly count of them unless that is zero.
// None is further from zero than a billion, so that sums of a few cannot overflow.
func (l Line) Ints(count int, want string) ([]int, error) {
	if count > 0 && len(l.Words) != count {
		return nil, l.Expected(want)
	}
	numbers := make([]int, len(l.Words))
	for i, word := range l.Words {
		n, err := strconv.Atoi(word)
		if err != nil || n < -1e9 || n > 1e9 {
			return nil, Expected(l.Number, want, word)
		}
		numbers[i] = n
	}
	return numbers, nil
}
