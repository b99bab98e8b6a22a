package language

import (
	"fmt"
	"slices"
	"strconv"
)

// exit is a way out of a call. Exit 0 is the call's own return. The others are those of its
// callers that the code among its arguments can take, numbered as they first appear there.
// So two calls are the same whoever makes them, if only their arguments look alike.
type exit int

const (
	ownReturn exit = 0
	noReturn  exit = -1
	// mostExits leaves a bit of an outcomes for going on.
	mostExits = 62
)

// scope has what names and return mean in some code.
type scope struct {
	names  []string
	values []value
	// returns is the exit that a return takes.
	returns exit
}

func (s scope) lookUp(name string) (value, bool) {
	if i := slices.Index(s.names, name); i >= 0 {
		return s.values[i], true
	}
	return value{}, false
}

// closure is code that is passed by name, with just the part of its scope that it uses.
type closure struct {
	id   int
	form *form
	scope
	// canExit says that it, or code in its scope, has a return.
	canExit bool
}

// mentions returns all the atoms of a form.
func (c *compiler) mentions(f *form) map[string]bool {
	if c.mentioned[f] == nil {
		c.mentioned[f] = map[string]bool{}
		for todo := []*form{f}; len(todo) > 0; todo = append(todo[1:], todo[0].items...) {
			c.spend(f)
			c.mentioned[f][todo[0].word] = true
		}
	}
	return c.mentioned[f]
}

func (c *compiler) enclose(f *form, s scope) value {
	used, own := c.mentions(f), scope{returns: noReturn}
	if used["return"] {
		own.returns = s.returns
	}
	for i, name := range s.names {
		if used[name] {
			own.names = append(own.names, name)
			own.values = append(own.values, s.values[i])
		}
	}
	return c.intern(f, own)
}

func (c *compiler) intern(f *form, s scope) value {
	key, canExit := fmt.Appendf(nil, "%d %d ", f.id, s.returns), s.returns != noReturn
	for _, v := range s.values {
		c.spend(f)
		key, canExit = v.appendKey(key), canExit || v.sort == code && v.code.canExit
	}
	if c.closures[string(key)] == nil {
		c.closures[string(key)] = &closure{len(c.closures), f, s, canExit}
	}
	return value{sort: code, code: c.closures[string(key)]}
}

// renumbering takes the exits of a caller to those of the function that it calls.
type renumbering struct {
	*compiler
	// callers has the caller's exit for each of the function's, from exit 1.
	callers []exit
	done    map[*closure]value
}

func (r *renumbering) of(v value) value {
	if v.sort != code || !v.code.canExit {
		return v
	}
	if known, isDone := r.done[v.code]; isDone {
		return known
	}
	s := scope{names: v.code.names, returns: noReturn}
	if old := v.code.returns; old != noReturn {
		if !slices.Contains(r.callers, old) {
			r.callers = append(r.callers, old)
		}
		s.returns = exit(slices.Index(r.callers, old) + 1)
		if s.returns > mostExits {
			r.endless(v.code.form)
		}
	}
	for _, inner := range v.code.values {
		s.values = append(s.values, r.of(inner))
	}
	r.done[v.code] = r.intern(v.code.form, s)
	return r.done[v.code]
}

// call is a function with its arguments.
type call struct {
	id       int
	function *function
	scope
	// outcomes only grows, as more is found. dependants are the calls to look at again when it does.
	outcomes   outcomes
	isBegun    bool
	dependants map[*call]bool
}

// callOf also returns the caller's exit for each of the call's, from exit 1.
func (c *compiler) callOf(f *form, s scope) (*call, []exit) {
	fn := c.functions[f.head()]
	r := renumbering{compiler: c, done: map[*closure]value{}}
	inner, key := scope{names: fn.parameters, returns: ownReturn}, strconv.AppendQuote(nil, fn.name)
	for _, arg := range f.arguments(len(fn.parameters), len(fn.parameters)) {
		v := r.of(c.evaluate(arg, s))
		inner.values, key = append(inner.values, v), v.appendKey(key)
	}
	if c.calls[string(key)] == nil {
		c.calls[string(key)] = &call{id: len(c.calls), function: fn, scope: inner, dependants: map[*call]bool{}}
	}
	return c.calls[string(key)], r.callers
}

func (k *call) String() string {
	written := "(" + k.function.name
	for _, v := range k.values {
		written += " " + v.String()
	}
	return written + ")"
}
