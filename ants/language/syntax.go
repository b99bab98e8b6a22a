package language

import (
	"fmt"
	"strings"
	"unicode"
)

// maxNesting is far past what a person writes, and keeps the reader's stack small.
const maxNesting = 200

// Position is a place in a source, counted from 1.
type Position struct{ Line, Column int }

// Error is a fault in a source.
type Error struct {
	Position
	Message string
}

func (e Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// form is an atom, a string or a list.
type form struct {
	Position
	// id tells forms apart.
	id               int
	word             string
	isString, isList bool
	items            []*form
}

// fail ends the compilation. Compile turns it into an error.
func (f *form) fail(message string) { panic(Error{f.Position, message}) }

// head returns the name at the start of a list, or nothing.
func (f *form) head() string {
	if len(f.items) == 0 || f.items[0].isString {
		return ""
	}
	return f.items[0].word
}

type reader struct {
	rest  []rune
	at    Position
	forms int
}

func parse(source string) (forms []*form) {
	r := reader{rest: []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)), at: Position{1, 1}}
	for r.skip() {
		forms = append(forms, r.form(0))
	}
	return forms
}

func (r *reader) advance() {
	r.at.Column++
	if r.rest[0] == '\n' {
		r.at = Position{r.at.Line + 1, 1}
	}
	r.rest = r.rest[1:]
}

func (r *reader) takeUntil(ends func(rune) bool) string {
	start := r.rest
	for len(r.rest) > 0 && !ends(r.rest[0]) {
		r.advance()
	}
	return string(start[:len(start)-len(r.rest)])
}

// skip passes over spaces and comments, and reports whether anything is left.
func (r *reader) skip() bool {
	for {
		r.takeUntil(func(c rune) bool { return !unicode.IsSpace(c) })
		if len(r.rest) == 0 || r.rest[0] != ';' {
			return len(r.rest) > 0
		}
		r.takeUntil(func(c rune) bool { return c == '\n' })
	}
}

func (r *reader) form(depth int) *form {
	r.forms++
	f := &form{Position: r.at, id: r.forms}
	switch r.rest[0] {
	case ')':
		f.fail("this bracket closes nothing")
	case '(':
		if depth == maxNesting {
			f.fail(fmt.Sprintf("brackets may nest %d deep", maxNesting))
		}
		f.isList = true
		for r.advance(); r.skip() && r.rest[0] != ')'; {
			f.items = append(f.items, r.form(depth+1))
		}
		r.close(f, ')', "this bracket is never closed")
	case '"':
		r.advance()
		f.isString, f.word = true, r.takeUntil(func(c rune) bool { return c == '"' || c == '\n' })
		r.close(f, '"', "this string does not end on its line")
	default:
		f.word = r.takeUntil(func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`()";`, c) })
	}
	return f
}

func (r *reader) close(f *form, end rune, otherwise string) {
	if len(r.rest) == 0 || r.rest[0] != end {
		f.fail(otherwise)
	}
	r.advance()
}

// isSource reports whether a text is meant as a source, and not as a brain.
func isSource(content string) bool {
	r := reader{rest: []rune(strings.ReplaceAll(content, "\r", "\n"))}
	return r.skip() && r.rest[0] == '('
}
