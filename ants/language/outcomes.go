package language

import (
	"maps"
	"slices"
)

// outcomes has a bit for each exit that some code can take, and one for going on after it. Knowing
// them lets a call that never returns be compiled once, whatever would have followed it.
type outcomes uint64

const goesOn outcomes = 1 << 63

func (e exit) outcome() outcomes { return 1 << e }

// analyse finds the outcomes of a call, and of all that it makes. It starts from none, so a loop has none of its own.
func (c *compiler) analyse(k *call) {
	k.isBegun = true
	for c.stale = append(c.stale, k); len(c.stale) > 0; {
		next := c.stale[0]
		c.stale = c.stale[1:]
		c.update(next)
	}
}

func (c *compiler) update(k *call) {
	defer c.enter(k)()
	_, found := c.reached(k.function.body, k.scope)
	if found&goesOn != 0 {
		found = found&^goesOn | ownReturn.outcome()
	}
	if found&^k.outcomes == 0 {
		return
	}
	k.outcomes |= found
	dependants := slices.SortedFunc(maps.Keys(k.dependants), func(a, b *call) int { return a.id - b.id })
	c.stale = append(c.stale, dependants...)
	clear(k.dependants)
}

// reached returns the forms of a body that can be reached, and its outcomes.
func (c *compiler) reached(body []*form, s scope) ([]*form, outcomes) {
	var exits outcomes
	for i, f := range body {
		own := c.outcomesOf(f, s)
		exits |= own &^ goesOn
		if own&goesOn == 0 {
			return body[:i+1], exits
		}
	}
	return body, exits | goesOn
}

func (c *compiler) outcomesOf(f *form, s scope) outcomes {
	defer c.descend(f)()
	st := c.statement(f, s)
	if st.call != nil {
		return c.outcomesOfCall(st)
	}
	_, found := c.reached(st.body, st.scope)
	if st.returns && found&goesOn != 0 {
		return found&^goesOn | st.scope.returns.outcome()
	}
	if st.action.Op != "" && !alwaysExcepts(st.action) {
		return found | goesOn
	}
	return found
}

func (c *compiler) outcomesOfCall(st statement) (found outcomes) {
	k := st.call
	if !k.isBegun {
		k.isBegun = true
		c.update(k)
	}
	k.dependants[c.chain[len(c.chain)-1]] = true
	if k.outcomes&ownReturn.outcome() != 0 {
		found = goesOn
	}
	for i, callers := range st.exits {
		if k.outcomes&exit(i+1).outcome() != 0 {
			found |= callers.outcome()
		}
	}
	return found
}
