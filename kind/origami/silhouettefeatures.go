package origami

import (
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
)

// silhouetteFeatures is what stands in the way of a solver that spreads the silhouette on a lattice.
type silhouetteFeatures struct {
	// offGridEdges counts the edges that are not at a multiple of 45° to most others.
	offGridEdges float64
	// offGridNotches counts the reflex corners beside such an edge.
	offGridNotches float64
}

func silhouetteFeaturesOf(silhouette []geom.Ring) (o silhouetteFeatures) {
	var rings [][]complex128
	var sides []complex128
	for _, ring := range silhouette {
		places := geom.Floats(ring)
		rings = append(rings, places)
		for a, b := range geom.Sides(places) {
			sides = append(sides, b-a)
		}
	}
	main := commonestFamily(sides)
	isAskew := func(side complex128) bool { return !same(familyOf(side), main) }
	for _, ring := range rings {
		for i, at := range ring {
			before := at - ring[(i+len(ring)-1)%len(ring)]
			after := ring[(i+1)%len(ring)] - at
			if isAskew(after) {
				o.offGridEdges++
			}
			isReflex := planar.Cross(before, after) < 0
			if isReflex && (isAskew(before) || isAskew(after)) {
				o.offGridNotches++
			}
		}
	}
	return o
}

// familyOf returns the eighth power of a direction, which those 45° apart share.
func familyOf(side complex128) complex128 {
	unit := planar.Scale(side, 1/planar.Abs(side))
	for range 3 {
		unit *= unit
	}
	return unit
}

func commonestFamily(sides []complex128) complex128 {
	families := make([]complex128, len(sides))
	for i, side := range sides {
		families[i] = familyOf(side)
	}
	var commonest complex128
	most := 0
	for _, family := range families {
		count := 0
		for _, other := range families {
			if same(family, other) {
				count++
			}
		}
		if count > most {
			commonest, most = family, count
		}
	}
	return commonest
}
