package language

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind/ants"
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
	return value{sort: boolean, text: map[bool]string{true: "#t", false: "#f"}[holds]}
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

// operators work on constants. Each takes at least so many arguments, and at most so many.
var operators = map[string][2]int{
	"+": {0, many}, "-": {1, many}, "*": {0, many}, "min": {1, many}, "max": {1, many},
	"quotient": {2, 2}, "remainder": {2, 2}, "modulo": {2, 2}, "abs": {1, 1},
	"=": {2, 2}, "<": {2, 2}, ">": {2, 2}, "<=": {2, 2}, ">=": {2, 2}, "eq?": {2, 2}, "equal?": {2, 2},
	"zero?": {1, 1}, "even?": {1, 1}, "odd?": {1, 1}, "not": {1, 1}, "and": {0, many}, "or": {0, many},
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
	w, isWord := ants.Spelled(f.word, slices.Concat(ants.Places(), ants.Ways(), ants.Conditions()))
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

func (c *compiler) operate(f *form, s scope) value {
	name := f.head()
	args := f.arguments(operators[name][0], operators[name][1])
	switch name {
	case "not":
		return truth(!c.constant(args[0], s).holds())
	case "eq?", "equal?":
		return truth(c.evaluate(args[0], s) == c.evaluate(args[1], s))
	case "and", "or":
		v := truth(name == "and")
		for i := 0; i < len(args) && v.holds() == (name == "and"); i++ {
			v = c.constant(args[i], s)
		}
		return v
	}
	var numbers []int
	for _, arg := range args {
		numbers = append(numbers, c.expect(arg, s, number).number)
	}
	return arithmetic(f, numbers)
}

func arithmetic(f *form, n []int) value {
	name := f.head()
	if name == "+" || name == "-" && len(n) == 1 {
		n = append([]int{0}, n...)
	} else if name == "*" {
		n = append([]int{1}, n...)
	}
	a, b := n[0], n[len(n)-1]
	tests := map[string]bool{
		"=": a == b, "<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b, "zero?": a == 0, "even?": a%2 == 0, "odd?": a%2 != 0,
	}
	if holds, isTest := tests[name]; isTest {
		return truth(holds)
	}
	if name == "abs" {
		return bounded(f, max(a, -a))
	}
	for _, b := range n[1:] {
		a = bounded(f, combine(f, a, b)).number
	}
	return bounded(f, a)
}

func combine(f *form, a, b int) int {
	switch f.head() {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "min":
		return min(a, b)
	case "max":
		return max(a, b)
	}
	if b == 0 {
		f.fail("this divides by zero")
	}
	return map[string]int{"quotient": a / b, "remainder": a % b, "modulo": (a%b + b) % b}[f.head()]
}
