package language

import (
	"fmt"
	"slices"

	"github.com/stumper/stumper/ants"
)

// label is a place in the nodes.
type label int

// nowhere follows code that never ends.
const nowhere label = -1

// node is an instruction or, without an op, the start of a call. That stands for its first next, once that is known.
type node struct {
	ants.Action
	next [2]label
}

func (c *compiler) add(f *form, n node) label {
	if len(c.nodes) == maxNodes {
		c.endless(f)
	}
	c.nodes = append(c.nodes, n)
	return label(len(c.nodes) - 1)
}

func (c *compiler) resolve(l label) label {
	for l != nowhere && c.nodes[l].Op == "" && c.nodes[l].next[0] != nowhere {
		l = c.nodes[l].next[0]
	}
	return l
}

// expandBody works backwards, so that a call in tail position sees the very label that its caller was given.
func (c *compiler) expandBody(body []*form, s scope, exits []label, then label) label {
	body, _ = c.reached(body, s)
	for _, f := range slices.Backward(body) {
		then = c.expand(f, s, exits, then)
	}
	return then
}

// expand returns the start of some code, given where each of its exits leads and what follows it.
func (c *compiler) expand(f *form, s scope, exits []label, then label) label {
	defer c.descend(f)()
	st := c.statement(f, s)
	if st.call != nil {
		own := []label{then}
		for _, callers := range st.exits {
			own = append(own, exits[callers])
		}
		return c.expandCall(f, st.call, own)
	}
	after := then
	if st.returns {
		after = exits[st.scope.returns]
	}
	body := c.expandBody(st.body, st.scope, exits, after)
	switch op := st.action.Op; {
	case op == "" || !op.TakesTurn() && !c.Debug:
		return body
	case op == ants.Move || op == ants.PickUp:
		return c.add(f, node{st.action, [2]label{then, body}})
	case alwaysExcepts(st.action):
		then = body
	}
	return c.add(f, node{st.action, [2]label{body, then}})
}

// expandCall does so once for each set of places that the call can go on to.
func (c *compiler) expandCall(f *form, k *call, exits []label) label {
	for i := range exits {
		exits[i] = c.resolve(exits[i])
		if isTaken := k.outcomes&exit(i).outcome() != 0; !isTaken {
			exits[i] = nowhere
		}
	}
	key := fmt.Sprint(k.id, exits)
	if start, isKnown := c.expanded[key]; isKnown {
		return c.resolve(start)
	}
	defer c.enter(k)()
	start := c.add(f, node{next: [2]label{nowhere, nowhere}})
	c.expanded[key] = start
	return c.settle(f, start, c.expandBody(k.function.body, k.scope, exits, exits[ownReturn]))
}

// settle makes a start stand for its first instruction.
func (c *compiler) settle(f *form, start, first label) label {
	first = c.resolve(first)
	if first == start {
		f.fail("this goes round for ever without an instruction")
	}
	c.nodes[start].next[0] = first
	return first
}

// brain numbers the instructions that can be reached, from a start.
func (c *compiler) brain(start label) (b ants.Brain) {
	order := []label{c.resolve(start)}
	states := map[label]int{order[0]: 0}
	for i := 0; i < len(order); i++ {
		in := ants.Instruction{Action: c.nodes[order[i]].Action}
		for way, next := range c.nodes[order[i]].next {
			next = c.resolve(next)
			if _, isKnown := states[next]; !isKnown {
				states[next], order = len(order), append(order, next)
			}
			in.Next[way] = states[next]
		}
		b = append(b, in)
	}
	return b
}
