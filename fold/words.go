package fold

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/stumper/stumper/internal/text"
)

// words walks through a text, a word at a time.
type words struct {
	rest string
	line int // of the last word taken
}

func wordsOf(s string) *words { return &words{rest: s, line: 1} }

// next returns the next word, or "" at the end.
func (w *words) next() string {
	start := strings.TrimLeftFunc(w.rest, unicode.IsSpace)
	if start != "" {
		w.line += strings.Count(w.rest[:len(w.rest)-len(start)], "\n")
	}
	end := strings.IndexFunc(start, unicode.IsSpace)
	if end < 0 {
		end = len(start)
	}
	w.rest = start[end:]
	return start[:end]
}

// nextSpaced returns the next word, closing up spaces around a comma or slash.
func (w *words) nextSpaced() string {
	const joiners = ",/"
	word := w.next()
	for range 6 { // 1 / 2 , 1 / 2 is seven words
		ahead := strings.TrimLeft(w.rest, " \t\u00a0")
		if word == "" || ahead == "" || ahead[0] == '\r' || ahead[0] == '\n' ||
			!strings.Contains(joiners, word[len(word)-1:]) && !strings.Contains(joiners, ahead[:1]) {
			break
		}
		word += w.next()
	}
	return word
}

// count reads a whole number that is not negative. The format describes what it counts.
func (w *words) count(format string, about ...int) (int, error) {
	word := w.next()
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 {
		return 0, text.Expected(w.line, describe(format, about...), word)
	}
	return n, nil
}

// end checks that nothing follows the last part of a file.
func (w *words) end(last string) error {
	if word := w.next(); word != "" {
		return text.Expected(w.line, "the end of the file after the "+last, word)
	}
	return nil
}

// describe fills the numbers into format. Readers call it only to word an error.
func describe(format string, numbers ...int) string {
	switch len(numbers) {
	case 0:
		return format
	case 1:
		return fmt.Sprintf(format, numbers[0])
	}
	return fmt.Sprintf(format, numbers[0], numbers[1])
}

// opening tells the two kinds of file apart by their first words: a problem
// begins with two counts and a point, and a solution with one count and a point.
func opening(s string) (countsBeforePoint int) {
	w := wordsOf(s)
	for ; countsBeforePoint < 3; countsBeforePoint++ {
		word := w.nextSpaced()
		if strings.Contains(word, ",") {
			return countsBeforePoint
		}
		if _, err := strconv.Atoi(word); err != nil {
			break
		}
	}
	return 0
}
