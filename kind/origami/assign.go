package origami

import (
	"math"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
)

// assignment is an edge's letter in the FOLD format.
type assignment string

const (
	border   assignment = "B"
	mountain assignment = "M"
	valley   assignment = "V"
	flat     assignment = "F"
	unknown  assignment = "U"
)

// pattern is a valid solution's flat paper, with what is known of each edge.
type pattern struct {
	fold.Solution
	edges       []fold.Edge
	assignments []assignment
}

// patternOf tells mountain from valley where the recipe, if it is this solution's, settles that.
func patternOf(s fold.Solution, recipe kind.Recipe) pattern {
	p := pattern{Solution: s, edges: s.Edges()}
	isDown := s.FaceDown()
	for _, edge := range p.edges {
		a := unknown
		switch {
		case edge.Beside[1] == fold.NoFacet:
			a = border
		case isDown[edge.Beside[0]] == isDown[edge.Beside[1]]:
			a = flat
		}
		p.assignments = append(p.assignments, a)
	}
	if h, err := historyOf(recipe); err == nil {
		p.assignFrom(h)
	}
	return p
}

// assignFrom reads mountain and valley off the order of the layers, after the last
// fold that real paper can make. A crease is a valley when the face-down facet lies
// above the face-up one. Creases made later stay unknown.
func (p pattern) assignFrom(h history) {
	symmetry, isOwn := p.symmetryFrom(h.placed)
	if !isOwn {
		return
	}
	settled := slices.DeleteFunc(h.steps, func(s step) bool { return !s.settled })
	layers := settled[len(settled)-1].after // the first fold is always settled
	places, isDown := floats(symmetry.ApplyAll(layers.Source)), layers.FaceDown()
	for _, crease := range layers.Edges() {
		lower, upper := crease.Beside[0], crease.Beside[1]
		if upper == fold.NoFacet || isDown[lower] == isDown[upper] {
			continue
		}
		// A mirrored pattern is the same paper seen from its other side.
		a := mountain
		if isDown[upper] != symmetry.Mirror {
			a = valley
		}
		p.assignAlong(places[crease.Ends[0]], places[crease.Ends[1]], a)
	}
}

// assignAlong settles the unknown edges whose middles lie on a line from one place to another.
func (p pattern) assignAlong(from, to complex128, a assignment) {
	for i, edge := range p.edges {
		start, end := geom.Complex(p.Source[edge.Ends[0]]), geom.Complex(p.Source[edge.Ends[1]])
		isOn := planar.Distance((start+end)/2, from, to) < touch
		isParallel := math.Abs(planar.Cross(end-start, to-from)) < touch
		if p.assignments[i] == unknown && isOn && isParallel {
			p.assignments[i] = a
		}
	}
}

// symmetryFrom returns the symmetry of the square that takes a sheet's flat paper to
// the pattern's, and false if the two are not folded alike.
func (p pattern) symmetryFrom(sheet fold.Sheet) (geom.Isometry, bool) {
	if sheet.Solution().Size() != p.Size() {
		return geom.Isometry{}, false
	}
	corners := geom.Rectangle(geom.Pt(1, 1))
	for _, mirror := range []bool{false, true} {
		for a, b := range geom.Sides(corners) {
			if mirror {
				a, b = b, a
			}
			if symmetry := geom.Carry(corners[0], corners[1], a, b, mirror); p.liesLike(sheet, symmetry.Inverse()) {
				return symmetry, true
			}
		}
	}
	return geom.Isometry{}, false
}

// liesLike reports whether each vertex lies where its point of the sheet does.
func (p pattern) liesLike(sheet fold.Sheet, toSheet geom.Isometry) bool {
	for v, onPaper := range p.Source {
		if place, _ := sheet.Where(toSheet.Apply(onPaper)); !place.Equal(p.Destination[v]) {
			return false
		}
	}
	return true
}
