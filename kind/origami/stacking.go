package origami

import (
	"context"
	"math"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/layers"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// stacking is an order of a design's layers, if paper can take one.
type stacking struct {
	layers.Result
	fold.Solution
	// note is empty if there is an order, and it keeps the design's own signs.
	note string
}

// stack prefers the signs of the design or, if the recipe is its own, those that its folds leave.
func stack(ctx context.Context, design string, recipe kind.Recipe) (stacking, error) {
	p, err := readDesign(design)
	if err != nil {
		return stacking{}, err
	}
	s, options := stacking{Solution: p.Solution}, layers.Options{Steps: layerSteps}
	areSignsGiven := len(p.Signs) > 0
	if styles.IsScript(design) {
		recipe = kind.Recipe(design)
	}
	if h, err := historyOf(recipe); err == nil && !areSignsGiven {
		p.Signs = h.signsOf(p.Solution)
	}
	s.Result, err = layers.Solve(ctx, p, options)
	if err == nil && !s.Foldable && len(p.Signs) > 0 {
		s.Result, err = layers.Solve(ctx, layers.Pattern{Solution: p.Solution}, options)
		if areSignsGiven {
			s.note = "paper cannot take the mountains and valleys that are given, so these are others"
		}
	}
	if !s.Foldable {
		s.note = kind.ErrUnfoldable.Error()
	}
	return s, err
}

// signsOf returns none unless the history ends in the solution, and a hand can make all its folds.
func (h history) signsOf(s fold.Solution) map[[2]int]layers.Sign {
	last := h.steps[len(h.steps)-1]
	symmetry, isOwn := symmetryOnto(s, h.placed)
	if !isOwn || !last.IsByHand {
		return nil
	}
	signs, edges := map[[2]int]layers.Sign{}, s.Edges()
	places := geom.Floats(symmetry.ApplyAll(last.After.Source))
	isDown := last.After.FaceDown()
	for _, crease := range last.After.Edges() {
		lower, upper := crease.Beside[0], crease.Beside[1]
		if upper == fold.NoFacet || isDown[lower] == isDown[upper] {
			continue
		}
		// A mirrored pattern is the same paper seen from its other side.
		sign := layers.Mountain
		if isDown[upper] != symmetry.Mirror {
			sign = layers.Valley
		}
		from, to := places[crease.Ends[0]], places[crease.Ends[1]]
		for _, edge := range edges {
			start := geom.Complex(s.Source[edge.Ends[0]])
			end := geom.Complex(s.Source[edge.Ends[1]])
			isOn := planar.Distance((start+end)/2, from, to) < touch
			isParallel := math.Abs(planar.Cross(end-start, to-from)) < touch
			if isOn && isParallel {
				signs[edge.Ends] = sign
			}
		}
	}
	return signs
}

// symmetryOnto returns the symmetry of the square that takes a sheet's flat paper to
// the solution's, and false if the two are not folded alike.
func symmetryOnto(s fold.Solution, sheet fold.Sheet) (geom.Isometry, bool) {
	if sheet.Solution().Size() != s.Size() {
		return geom.Isometry{}, false
	}
	corners := geom.Rectangle(geom.Pt(1, 1))
	for _, mirror := range []bool{false, true} {
		for a, b := range geom.Sides(corners) {
			if mirror {
				a, b = b, a
			}
			if symmetry := geom.Carry(corners[0], corners[1], a, b, mirror); liesLike(s, sheet, symmetry.Inverse()) {
				return symmetry, true
			}
		}
	}
	return geom.Isometry{}, false
}

// liesLike reports whether each vertex lies where its point of the sheet does.
func liesLike(s fold.Solution, sheet fold.Sheet, toSheet geom.Isometry) bool {
	for v, onPaper := range s.Source {
		if place, _ := sheet.Where(toSheet.Apply(onPaper)); !place.Equal(s.Destination[v]) {
			return false
		}
	}
	return true
}
