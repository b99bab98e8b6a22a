package language

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/internal/text"
)

// statement is a form with its constants worked out. It acts, or calls, or else runs its body.
type statement struct {
	// action, if it has an op, comes first. The body is then its exception.
	action ants.Action
	body   []*form
	scope  scope
	// returns says that the body ends in a return.
	returns bool
	call    *call
	exits   []exit
}

// isBuiltIn reports whether a name is one that no function may take.
func isBuiltIn(name string) bool {
	const names = "function define if unless progn return noop sense mark unmark pickup drop turn move flip assert trace"
	return slices.Contains(strings.Fields(names), name)
}

func (c *compiler) statement(f *form, s scope) statement {
	c.spend(f)
	name := f.head()
	_, isOperator := operators[name]
	switch _, isParameter := s.lookUp(name); {
	case c.functions[name] != nil:
		k, exits := c.callOf(f, s)
		return statement{call: k, exits: exits}
	case !f.isList || isOperator || name == "if":
		return c.run(f, s)
	case isParameter && len(f.items) == 1:
		return c.run(f.items[0], s)
	case name == "progn" || name == "return":
		return statement{body: f.items[1:], scope: s, returns: name == "return"}
	case name == "noop":
		return statement{body: f.arguments(0, 0)}
	case name == "unless" || name == "when":
		if args := f.arguments(1, many); c.constant(args[0], s).holds() == (name == "when") {
			return statement{body: args[1:], scope: s}
		}
		return statement{}
	}
	action, exception := c.primitive(f, s)
	if err := action.Validate(); err != nil {
		f.fail(err.Error())
	}
	return statement{action: action, body: exception, scope: s}
}

// run takes a form whose value must be code, or #f for none.
func (c *compiler) run(f *form, s scope) statement {
	v := c.evaluate(f, s)
	if v.sort == code {
		return statement{body: []*form{v.code.form}, scope: v.code.scope}
	}
	if v.holds() {
		f.fail(fmt.Sprintf("expected code or #f, found %s", text.Clip(v.String(), 40)))
	}
	return statement{}
}

func (c *compiler) primitive(f *form, s scope) (a ants.Action, exception []*form) {
	switch f.head() {
	case "sense":
		args := f.arguments(4, 4)
		return c.sensing(ants.Sense, args[:3], s), args[3:]
	case "assert":
		a = c.sensing(ants.Assert, f.arguments(2, 3), s)
		a.Line = f.Line
	case "trace":
		var words []string
		for _, arg := range f.arguments(1, many) {
			words = append(words, strings.Fields(c.constant(arg, s).String())...)
		}
		// A semicolon would start a comment in a brain.
		a = ants.Action{Op: ants.Trace, Message: strings.ReplaceAll(strings.Join(words, " "), ";", ","), Line: f.Line}
	case "mark":
		a = ants.Action{Op: ants.Mark, Number: c.expect(f.arguments(1, 1)[0], s, number).number}
	case "unmark":
		a = ants.Action{Op: ants.Unmark, Number: c.expect(f.arguments(1, 1)[0], s, number).number}
	case "turn":
		a = ants.Action{Op: ants.Turn, Where: ants.Word(c.expect(f.arguments(1, 1)[0], s, word).text)}
	case "drop":
		return ants.Action{Op: ants.Drop}, f.arguments(0, 0)
	case "pickup":
		return ants.Action{Op: ants.PickUp}, f.arguments(1, 1)
	case "move":
		return ants.Action{Op: ants.Move}, f.arguments(1, 1)
	case "flip":
		args := f.arguments(2, 2)
		return ants.Action{Op: ants.Flip, Number: c.expect(args[0], s, number).number}, args[1:]
	case "":
		f.fail("a list of code must start with a name. To group code, use progn")
	default:
		f.fail("there is no function " + text.Quote(f.head()))
	}
	return a, nil
}

// sensing takes a place, a condition, and a marker or #f.
func (c *compiler) sensing(op ants.Op, args []*form, s scope) ants.Action {
	a := ants.Action{Op: op, Where: ants.Word(c.expect(args[0], s, word).text)}
	a.Condition = ants.Word(c.expect(args[1], s, word).text)
	switch {
	case a.Condition == ants.Marker:
		a.Number = c.expect(args[len(args)-1], s, number).number
	case len(args) == 3 && c.evaluate(args[2], s).holds():
		args[2].fail("only Marker has a number: write #f here")
	}
	return a
}

// alwaysExcepts reports whether an action never goes on without its exception.
func alwaysExcepts(a ants.Action) bool { return a.Op == ants.Flip && a.Number == 1 }
