package language

// operators work on constants. Each takes at least so many arguments, and at most so many.
var operators = map[string][2]int{
	"+": {0, many}, "-": {1, many}, "*": {0, many}, "min": {1, many}, "max": {1, many},
	"quotient": {2, 2}, "remainder": {2, 2}, "modulo": {2, 2}, "abs": {1, 1},
	"=": {2, 2}, "<": {2, 2}, ">": {2, 2}, "<=": {2, 2}, ">=": {2, 2}, "eq?": {2, 2}, "equal?": {2, 2},
	"zero?": {1, 1}, "even?": {1, 1}, "odd?": {1, 1}, "not": {1, 1}, "and": {0, many}, "or": {0, many},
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
	switch f.head() {
	case "quotient":
		return a / b
	case "remainder":
		return a % b
	}
	return (a%b + b) % b // modulo has the sign of b
}
