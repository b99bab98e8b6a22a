package language

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/internal/text"
)

// sort is the type of a value, as an error names it.
type sort string

const (
	number  sort = "a number"
	boolean sort = "#t or #f"
	word    sort = "a word such as Left or Ahead"
	message sort = "a string"
	code    sort = "code"
)

// value is known while compiling. Equal values are ==.
type value struct {
	sort   sort
	number int
	text   string
	code   *closure
}

func truth(holds bool) value {
	if holds {
		return value{sort: boolean, text: "#t"}
	}
	return value{sort: boolean, text: "#f"}
}

// holds follows Scheme, where all but #f is true.
func (v value) holds() bool { return v != truth(false) }

func (v value) String() string {
	switch v.sort {
	case number:
		return strconv.Itoa(v.number)
	case code:
		return fmt.Sprintf("<code at %d:%d>", v.code.form.Line, v.code.form.Column)
	default:
		return v.text
	}
}

func (v value) appendKey(key []byte) []byte {
	if v.sort == code {
		return fmt.Appendf(key, "c%d ", v.code.id)
	}
	return fmt.Appendf(key, "%d%q ", len(v.sort), v.String())
}

const (
	many = 1 << 30
	// largest keeps the product of two numbers within an int of 64 bits.
	largest = 1<<31 - 1
)

// arguments returns those of a list, which must have from least to most.
func (f *form) arguments(least, most int) []*form {
	args := f.items[1:]
	switch wanted := text.Count(least, "argument"); {
	case len(args) >= least && len(args) <= most:
	case least == most:
		f.fail(fmt.Sprintf("%s takes %s, not %d", f.head(), wanted, len(args)))
	case most == many:
		f.fail(fmt.Sprintf("%s takes at least %s", f.head(), wanted))
	default:
		f.fail(fmt.Sprintf("%s takes %d or %d arguments, not %d", f.head(), least, most, len(args)))
	}
	return args
}

// evaluate works out a constant, and wraps anything else as code.
func (c *compiler) evaluate(f *form, s scope) value {
	c.spend(f)
	_, isOperator := operators[f.head()]
	switch {
	case f.isString:
		return value{sort: message, text: f.word}
	case !f.isList:
		return c.atom(f, s)
	case f.head() == "if":
		if branch := c.branch(f, s); branch != nil {
			return c.evaluate(branch, s)
		}
		return truth(false)
	case isOperator && c.functions[f.head()] == nil:
		return c.operate(f, s)
	}
	return c.enclose(f, s)
}

// branch returns the one that an if takes, or nil.
func (c *compiler) branch(f *form, s scope) *form {
	args := append(slices.Clone(f.arguments(2, 3)), nil)
	if c.constant(args[0], s).holds() {
		return args[1]
	}
	return args[2]
}

func (c *compiler) atom(f *form, s scope) value {
	if v, isBound := s.lookUp(f.word); isBound {
		return v
	}
	if v, isDefined := c.constants[f.word]; isDefined {
		return v
	}
	if f.word == "#t" || f.word == "#f" {
		return truth(f.word == "#t")
	}
	if n, err := strconv.Atoi(f.word); err == nil {
		return bounded(f, n)
	}
	w, isWord := text.Spelled(f.word, slices.Concat(ants.Places(), ants.Ways(), ants.Conditions()))
	if !isWord && c.functions[f.word] != nil {
		f.fail(fmt.Sprintf("%s is a function: call it as (%[1]s)", f.word))
	} else if !isWord {
		f.fail("there is no parameter, constant or word " + text.Quote(f.word))
	}
	return value{sort: word, text: string(w)}
}

func bounded(f *form, n int) value {
	if n < -largest || n > largest {
		f.fail(fmt.Sprintf("a number may be at most %d from zero", largest))
	}
	return value{sort: number, number: n}
}

func (c *compiler) constant(f *form, s scope) value {
	v := c.evaluate(f, s)
	if v.sort == code {
		f.fail("this is code, where a value is needed while compiling. To test the world, use sense")
	}
	return v
}

func (c *compiler) expect(f *form, s scope, want sort) value {
	v := c.evaluate(f, s)
	if v.sort != want {
		f.fail(fmt.Sprintf("expected %s, found %s", want, text.Clip(v.String(), 40)))
	}
	return v
}
