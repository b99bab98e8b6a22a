package language

import (
	"maps"
	"slices"

	"github.com/stumper/stumper/ants"
)

// merged keeps one of all states that act alike for ever.
func merged(b ants.Brain) (small ants.Brain) {
	classes := classesOf(b)
	states := map[int]int{}
	for state, in := range b {
		if _, isKnown := states[classes[state]]; !isKnown {
			states[classes[state]], small = len(small), append(small, in)
		}
	}
	for i, in := range small {
		small[i].Next = [2]int{states[classes[in.Next[0]]], states[classes[in.Next[1]]]}
	}
	return small
}

// classesOf starts with a class for each action, and splits them until the states of each lead to the
// same classes. A round looks only at the states that lead to one which the last round moved.
//
// This is the minimization of an automaton by partition refinement. It is quadratic in the states at
// worst.
func classesOf(b ants.Brain) []int {
	classes := make([]int, len(b))
	sources := make([][]int, len(b))
	byAction := map[ants.Action]int{}
	var sizes, unsure []int
	for state, in := range b {
		if _, isKnown := byAction[in.Action]; !isKnown {
			byAction[in.Action], sizes = len(sizes), append(sizes, 0)
		}
		classes[state], unsure = byAction[in.Action], append(unsure, state)
		sizes[classes[state]]++
		for _, next := range in.Next {
			sources[next] = append(sources[next], state)
		}
	}
	for len(unsure) > 0 {
		groups := map[[3]int][]int{}
		for _, state := range unsure {
			signature := [3]int{classes[state], classes[b[state].Next[0]], classes[b[state].Next[1]]}
			groups[signature] = append(groups[signature], state)
		}
		unsure = nil
		// The largest group comes last, and keeps its class if it is all that is left of it.
		for _, group := range slices.SortedFunc(maps.Values(groups), func(g, h []int) int { return len(g) - len(h) }) {
			if old := classes[group[0]]; sizes[old] > len(group) {
				sizes[old] -= len(group)
				for _, state := range group {
					classes[state], unsure = len(sizes), append(unsure, sources[state]...)
				}
				sizes = append(sizes, len(group))
			}
		}
		slices.Sort(unsure)
		unsure = slices.Compact(unsure)
	}
	return classes
}
