package layers

import (
	"slices"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/sat"
)

// coreSteps is for making a clash small, which only helps to read it.
const coreSteps = 300 * budget.Millisecond

// unsatCore returns some facets of a refuted search that have no order among themselves. It grows
// a patch around the broken rules until that is refuted too, and then leaves out what it can.
//
// The set is small, but need not be the least. Each trial is a search of its own, all within coreSteps.
func (s *search) unsatCore() set {
	clash := s.members
	s.meter.Within(coreSteps, func() {
		patch := slices.Clone(s.blamed)
		for patch.size() > 0 && patch.size() < clash.size() && !s.meter.Over() {
			if s.isRefuted(patch) {
				clash = patch
				break
			}
			patch = s.grown(patch)
		}
		clash = s.pruned(clash)
	})
	return clash
}

func (s *search) isRefuted(members set) bool {
	return newSearch(s.stack, members, s.meter).solve() == sat.Unsatisfiable
}

func (s *search) grown(patch set) set {
	grown := slices.Clone(patch)
	for f := range patch.all {
		for _, c := range s.facets[f].creases {
			grown.add(s.creases[c].other(f))
		}
	}
	return grown
}

// pruned tries to do without half of the facets, then a quarter, and so on down to each alone.
func (s *search) pruned(clash set) set {
	for chunk := clash.size() / 2; chunk > 0; chunk /= 2 {
		for dropped := range slices.Chunk(clash.list(), chunk) {
			if s.meter.Over() {
				return clash
			}
			rest := slices.Clone(clash)
			for _, f := range dropped {
				rest.drop(f)
			}
			if s.isRefuted(rest) {
				clash = rest
			}
		}
	}
	return clash
}
