package geom

import (
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/exact"
)

// Congruence returns a text that two regions share exactly when one is the other
// turned, shifted or mirrored. It writes the edges in the coordinates of a longest
// one, and takes the least such text. Those coordinates are rational even where
// the turn between the two regions is not.
//
// For E edges, of which L are longest, it costs O(L E log E).
func Congruence(region []Ring) string {
	var edges, longest []Segment
	var length exact.Rat
	for _, ring := range region {
		for a, b := range Sides(Corners(ring)) {
			edges = append(edges, Segment{a, b})
			switch d := Distance2(a, b); d.Cmp(length) {
			case 1:
				longest, length = []Segment{{a, b}}, d
			case 0:
				longest = append(longest, Segment{a, b})
			}
		}
	}
	var texts []string
	for _, base := range longest {
		scale := Over(Pt(1, 0), base.B.Sub(base.A))
		plain, mirrored := make([]string, len(edges)), make([]string, len(edges))
		for i, e := range edges {
			a, b := Times(e.A.Sub(base.A), scale), Times(e.B.Sub(base.A), scale)
			plain[i] = a.String() + " " + b.String()
			mirrored[i] = Pt(1, 0).Sub(Conj(b)).String() + " " + Pt(1, 0).Sub(Conj(a)).String()
		}
		slices.Sort(plain)
		slices.Sort(mirrored)
		texts = append(texts, strings.Join(plain, ";"), strings.Join(mirrored, ";"))
	}
	return length.String() + ":" + slices.Min(texts)
}
