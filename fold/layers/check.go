package layers

import (
	"fmt"
	"slices"

	"github.com/stumper/stumper/internal/geom"
)

// The checker uses nothing of the stack or the search. It looks for what would break a rule
// in the order alone, and then asks the polygons whether they touch in that way.

// check holds an order to the rules. below has the facets that each lies over.
func check(s *sheet, below []set) error {
	c := checker{s, below}
	for _, rule := range []func() error{c.checkPairs, c.checkSigns, c.checkCycles, c.checkPiercing, c.checkNesting} {
		if err := rule(); err != nil {
			return err
		}
	}
	return nil
}

type checker struct {
	*sheet
	below []set
}

func (c checker) isOver(a, b int) bool { return c.below[a].has(b) }

func (c checker) isBetween(e crease, f int) bool {
	return c.isOver(e.up, f) && c.isOver(f, e.down) || c.isOver(e.down, f) && c.isOver(f, e.up)
}

func (c checker) checkPairs() error {
	for a := range c.facets {
		for b := range a {
			isOver, isUnder := c.isOver(a, b), c.isOver(b, a)
			if isOver && isUnder || !isOver && !isUnder && geom.InteriorsMeet(c.facets[a].ring, c.facets[b].ring) {
				return fmt.Errorf("facets %d and %d have no one order", a, b)
			}
		}
	}
	return nil
}

func (c checker) checkSigns() error {
	for _, e := range c.creases {
		if isValley := c.isOver(e.down, e.up); e.sign == Mountain && isValley || e.sign == Valley && !isValley {
			return fmt.Errorf("the crease of facets %d and %d has the wrong sign", e.up, e.down)
		}
	}
	return nil
}

func (c checker) checkCycles() error {
	n := len(c.facets)
	above, thirds := newSets(n, n), newSet(n)
	for a := range n {
		for b := range c.below[a].all {
			above[b].add(a)
		}
	}
	for a := range n {
		for b := range c.below[a].all {
			for third := range thirds.intersect(c.below[b], above[a]).all {
				isFirst := a < b && a < third // each cycle comes up three times
				if isFirst && geom.InteriorsMeet(clip(c.facets[a].ring, c.facets[b].ring), c.facets[third].ring) {
					return fmt.Errorf("facets %d, %d and %d lie in a cycle", a, b, third)
				}
			}
		}
	}
	return nil
}

func (c checker) checkPiercing() error {
	for _, e := range c.creases {
		for f, facet := range c.facets {
			if c.isBetween(e, f) && geom.InteriorsMeet(geom.Ring{e.A, e.B}, facet.ring) {
				return fmt.Errorf("facet %d runs through the crease of facets %d and %d", f, e.up, e.down)
			}
		}
	}
	return nil
}

// checkNesting need not ask for the side: a facet between those of a crease, with an edge along it, is on theirs.
func (c checker) checkNesting() error {
	for i, e := range c.creases {
		for _, f := range c.creases[:i] {
			if c.isBetween(e, f.up) != c.isBetween(e, f.down) && lieAlong(e.Segment, f.Segment) {
				return fmt.Errorf("the creases of facets %d, %d and %d, %d interleave", e.up, e.down, f.up, f.down)
			}
		}
	}
	return nil
}

// clip returns what two convex rings that overlap have in common.
func clip(r, by geom.Ring) geom.Ring {
	for a, b := range geom.Sides(by) {
		var kept geom.Ring
		for p, q := range geom.Sides(r) {
			if geom.Orient(a, b, p) >= 0 {
				kept = append(kept, p)
			}
			if geom.Orient(a, b, p)*geom.Orient(a, b, q) < 0 {
				kept = append(kept, geom.Meet(a, b, p, q))
			}
		}
		r = kept
	}
	return r
}

// lieAlong reports whether two segments share some length.
func lieAlong(s, t geom.Segment) bool {
	if geom.Orient(s.A, s.B, t.A) != 0 || geom.Orient(s.A, s.B, t.B) != 0 {
		return false
	}
	first, second := []geom.Point{s.A, s.B}, []geom.Point{t.A, t.B}
	slices.SortFunc(first, geom.Compare)
	slices.SortFunc(second, geom.Compare)
	return geom.Compare(first[0], second[1]) < 0 && geom.Compare(second[0], first[1]) < 0
}
