package layers

import (
	"math/big"
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/sat"
)

// counter multiplies the counts of parts that no rule ties together, and looks for such
// parts again after each choice.
//
// This is model counting by components, without a cache. It is exponential in the largest part.
type counter struct {
	*search
	// visited has, for each variable, the last split that reached it.
	visited []int
	splits  int
}

// count returns the number of orders of a search that has not begun, or nil if the meter runs over.
func (s *search) count() *big.Int {
	if !s.sat.Propagate() {
		return new(big.Int)
	}
	all := make([]sat.Var, len(s.pairs))
	for v := range all {
		all[v] = sat.Var(v)
	}
	c := counter{search: s, visited: make([]int, len(all))}
	if total := c.product(all); !s.meter.Over() {
		return total
	}
	return nil
}

func (c *counter) isOpen(v sat.Var) bool { return !c.sat.True(v) && !c.sat.False(v) }

func (c *counter) product(vars []sat.Var) *big.Int {
	total := big.NewInt(1)
	for _, part := range c.split(vars) {
		if total.Sign() == 0 || c.meter.Over() {
			break
		}
		sum := new(big.Int)
		for _, l := range []sat.Lit{part[0].Is(), part[0].Not()} {
			c.sat.Suppose(l, func() { sum.Add(sum, c.product(part)) })
		}
		total.Mul(total, sum)
	}
	return total
}

// split returns the open variables in parts, the smallest first. Each starts with its most tied variable.
func (c *counter) split(vars []sat.Var) (parts [][]sat.Var) {
	c.splits++
	var part []sat.Var
	ties := 0
	reach := func(l sat.Lit) {
		v := l.Var()
		if !c.isOpen(v) {
			return
		}
		ties++
		if c.visited[v] != c.splits {
			c.visited[v], part = c.splits, append(part, v)
		}
	}
	for _, v := range vars {
		part = nil
		reach(v.Is())
		mostTies := 0
		for i := 0; i < len(part) && !c.meter.Over(); i++ {
			ties = 0
			c.visitTies(part[i], reach)
			if ties > mostTies {
				mostTies, part[0], part[i] = ties, part[i], part[0]
			}
		}
		if part != nil {
			parts = append(parts, part)
		}
	}
	slices.SortStableFunc(parts, func(p, q []sat.Var) int { return len(p) - len(q) })
	return parts
}

// visitTies calls reach for at least the open literals that share a rule with v.
func (c *counter) visitTies(v sat.Var, reach func(sat.Lit)) {
	a, b := c.pair(v)
	for same := range c.pierces(a, b) {
		reach(same)
	}
	for nearA, nearB := range c.nests(a, b) {
		reach(c.over(nearA, b))
		reach(c.over(a, nearB))
		reach(c.over(nearA, nearB))
	}
	for i := range c.scratch {
		settled := (c.above[a][i] | c.below[a][i]) & (c.above[b][i] | c.below[b][i])
		c.scratch[i] = c.overlaps[a][i] & c.overlaps[b][i] &^ settled
	}
	c.meter.Add(placeWork + 2*ruleWork*budget.Work(c.scratch.size()))
	for third := range c.scratch.all {
		if c.shareArea(a, b, third) {
			reach(c.over(a, third))
			reach(c.over(b, third))
		}
	}
}
