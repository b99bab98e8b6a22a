// Package language compiles a small functional language to the brains of package ants. It follows
// the account that Castillo, Forero Cuervo and Garcia gave of theirs. docs/ants.md describes it.
package language

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stumper/stumper/ants"
	"github.com/stumper/stumper/internal/text"
)

// Limits that stop an endless expansion within a few seconds.
const (
	maxNodes = 200_000
	// maxDepth lets a count go down from 10,000, with a few forms to each call.
	maxDepth = 60_000
	maxWork  = 12_000_000
)

// Options say how to compile.
type Options struct {
	// Debug keeps asserts and traces.
	Debug bool
	// NoMerge keeps states that act alike apart.
	NoMerge bool
}

type function struct {
	name       string
	parameters []string
	body       []*form
	form       *form
}

type compiler struct {
	Options
	functions map[string]*function
	constants map[string]value

	mentioned map[*form]map[string]bool
	closures  map[string]*closure
	calls     map[string]*call
	// stale has the calls whose outcomes may have grown.
	stale []*call

	nodes    []node
	expanded map[string]label
	// chain has the calls that are being looked into, the outermost first.
	chain       []*call
	depth, work int
}

// Compile returns the brain of a source. Its errors are an Error.
func Compile(source string, o Options) (b ants.Brain, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case Error:
			b, err = nil, failure
		default:
			panic(failure)
		}
	}()
	c := &compiler{
		Options: o, functions: map[string]*function{}, constants: map[string]value{}, expanded: map[string]label{},
		mentioned: map[*form]map[string]bool{}, closures: map[string]*closure{}, calls: map[string]*call{},
	}
	for _, f := range parse(source) {
		c.declare(f)
	}
	main := c.functions["main"]
	if main == nil {
		return nil, Error{Position{1, 1}, "there is no (function (main) ...) to start from"}
	}
	return c.finish(main.form, c.brain(c.expandMain(main))), nil
}

// Load takes a source or a brain. Without Debug, it leaves a brain's own asserts and traces as they are.
func Load(content string, o Options) (ants.Brain, error) {
	if isSource(content) {
		return Compile(content, o)
	}
	return ants.ReadBrain(content)
}

func (c *compiler) declare(f *form) {
	isName := func(f *form) bool { return !f.isList && !f.isString }
	switch {
	case f.head() == "define" && len(f.items) == 3 && isName(f.items[1]):
		if _, isTaken := c.constants[f.items[1].word]; isTaken {
			f.fail(f.items[1].word + " is defined twice")
		}
		c.constants[f.items[1].word] = c.constant(f.items[2], scope{})
		return
	case f.head() != "function" || len(f.items) < 2 || f.items[1].head() == "":
		f.fail("expected (function (NAME PARAMETER ...) CODE ...) or (define NAME VALUE)")
	}
	fn := &function{name: f.items[1].head(), body: f.items[2:], form: f}
	if c.functions[fn.name] != nil || isBuiltIn(fn.name) {
		f.items[1].fail(fmt.Sprintf("there is a %s already", text.Quote(fn.name)))
	}
	const mostParameters = 100
	for _, p := range f.items[1].items[1:] {
		if !isName(p) || slices.Contains(fn.parameters, p.word) || len(fn.parameters) == mostParameters {
			p.fail(fmt.Sprintf("a function may have %d parameters, each with a name of its own", mostParameters))
		}
		fn.parameters = append(fn.parameters, p.word)
	}
	c.functions[fn.name] = fn
}

// expandMain starts it again if it returns.
func (c *compiler) expandMain(main *function) label {
	if len(main.parameters) > 0 {
		main.form.fail("main can have no parameters")
	}
	k, _ := c.callOf(main.form.items[1], scope{})
	c.analyse(k)
	again := c.add(main.form, node{next: [2]label{nowhere, nowhere}})
	return c.settle(main.form, again, c.expandCall(main.form, k, []label{again}))
}

func (c *compiler) finish(main *form, b ants.Brain) ants.Brain {
	if state := b.IdleLoop(); state >= 0 {
		panic(Error{Position{b[state].Line, 1}, "this goes round for ever without an instruction that takes a turn"})
	}
	if !c.NoMerge {
		b = merged(b)
	}
	if err := b.Validate(); err != nil {
		main.fail(fmt.Sprintf("the brain would have %d states, and may have %d", len(b), ants.MaxStates))
	}
	return b
}

func (c *compiler) spend(f *form) {
	c.work++
	if c.work > maxWork {
		c.endless(f)
	}
}

// descend and enter return what undoes them.
func (c *compiler) descend(f *form) func() {
	c.depth++
	if c.depth > maxDepth {
		c.endless(f)
	}
	return func() { c.depth-- }
}

func (c *compiler) enter(k *call) func() {
	c.chain = append(c.chain, k)
	return func() { c.chain = c.chain[:len(c.chain)-1] }
}

// endless shows both ends of the chain of calls.
func (c *compiler) endless(f *form) {
	const shown = 5
	var lines []string
	for i, k := range c.chain {
		switch {
		case i < shown || i >= len(c.chain)-shown:
			lines = append(lines, fmt.Sprintf("  %s, defined at line %d", text.Clip(k.String(), 100), k.function.form.Line))
		case i == shown:
			lines = append(lines, "  … "+text.Count(len(c.chain)-2*shown, "more call"))
		}
	}
	f.fail("the expansion is endless, or too large. A function that calls itself must run out of arguments, " +
		"or do so last, or never return. The chain of calls is:\n" + strings.Join(lines, "\n"))
}
