package origami

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/planar"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// history is a recipe's folds, made one by one with the order of the layers followed.
type history struct {
	steps []step
	// placed is the folded sheet where the key lies, and turn the unit vector that it was turned by.
	placed fold.Sheet
	turn   complex128
}

// step is one fold of a history.
type step struct {
	line fold.Segment
	// after lists its facets from the bottom layer up.
	after fold.Solution
	// moved tells, by facet of after, which ones the fold moved.
	moved []bool
	// under says that the flap went below the rest.
	under bool
	// settled says that real paper can make this fold and all before it, so that the
	// order of the layers is known.
	settled bool
}

func historyOf(recipe kind.Recipe) (history, error) {
	r, err := styles.Parse(recipe)
	if err != nil {
		return history{}, err
	}
	made, ok := styles.HistoryOf(r)
	switch {
	case !ok:
		return history{}, fmt.Errorf("a puzzle of style %s is drawn as a crease pattern, and has no fold sequence", r.Style)
	case len(made.Folds) == 0:
		return history{}, errors.New("the recipe makes no fold")
	}
	var h history
	var sheet fold.Sheet
	last := step{after: sheet.Pieces(), settled: true}
	for _, f := range made.Folds {
		if sheet, err = sheet.Fold(f); err != nil {
			return history{}, err
		}
		last = last.next(sheet.Pieces(), f.Line())
		h.steps = append(h.steps, last)
	}
	h.placed = made.Place(sheet)
	unit := made.Place(fold.Sheet{}).Pieces().Destination
	h.turn = geom.Complex(unit[1].Sub(unit[0]))
	return h, nil
}

// piece is a facet after a fold, and where it was before.
type piece struct {
	facet []int
	// ring is its place before the fold, and layer the number of the facet that it was part of.
	ring  []complex128
	layer int
}

// next lays the flap over the rest if nothing lies on it, or else under the rest if
// nothing lies below it.
func (s step) next(after fold.Solution, line fold.Segment) step {
	flap, rest := s.cut(after, line)
	isCovered, isCovering := false, false
	for _, p := range flap {
		for _, q := range rest {
			if overlap(p.ring, q.ring) {
				isCovered = isCovered || q.layer > p.layer
				isCovering = isCovering || q.layer < p.layer
			}
		}
	}
	isTrapped := isCovered && isCovering
	next := step{line: line, after: after, under: isCovered && !isCovering, settled: s.settled && !isTrapped}
	next.after.Facets = nil
	lay := func(pieces []piece, moved bool) {
		for _, p := range pieces {
			next.after.Facets = append(next.after.Facets, p.facet)
			next.moved = append(next.moved, moved)
		}
	}
	slices.Reverse(flap) // it lands upside down
	if next.under {
		lay(flap, true)
		lay(rest, false)
	} else {
		lay(rest, false)
		lay(flap, true)
	}
	return next
}

// cut parts the facets after a fold into those that moved and the rest, each from the bottom up.
func (s step) cut(after fold.Solution, line fold.Segment) (flap, rest []piece) {
	before := s.after
	hasMoved := func(v int) bool { return v < len(before.Source) && !before.Destination[v].Equal(after.Destination[v]) }
	for _, facet := range after.Facets {
		inside := mean(floats(geom.Pick(after.Source, facet)))
		wasPartOf := func(old []int) bool { return planar.Contains(floats(geom.Pick(before.Source, old)), inside) }
		p := piece{facet, floats(geom.Pick(after.Destination, facet)), slices.IndexFunc(before.Facets, wasPartOf)}
		if slices.ContainsFunc(facet, hasMoved) {
			p.ring = lifted(p.ring, line, -1)
			flap = append(flap, p)
		} else {
			rest = append(rest, p)
		}
	}
	byLayer := func(p, q piece) int { return cmp.Compare(p.layer, q.layer) }
	slices.SortFunc(flap, byLayer)
	slices.SortFunc(rest, byLayer)
	return flap, rest
}

func floats(ring geom.Ring) []complex128 {
	out := make([]complex128, len(ring))
	for i, p := range ring {
		out[i] = geom.Complex(p)
	}
	return out
}

func mean(ring []complex128) complex128 {
	var sum complex128
	for _, p := range ring {
		sum += p
	}
	return planar.Scale(sum, 1/float64(len(ring)))
}

func overlap(a, b []complex128) bool {
	// Vertices have short numbers, so a real overlap is far above this rounding error.
	const noArea = 1e-12
	if planar.Area(b) < 0 {
		b = slices.Clone(b)
		slices.Reverse(b)
	}
	return math.Abs(planar.Area(planar.Intersect(a, b))) > noArea
}

// lifted returns a folded ring as seen from above while it swings about the line:
// at 1 it has landed, and at -1 it has not left.
func lifted(ring []complex128, line fold.Segment, at float64) []complex128 {
	origin, along := geom.Complex(line.A), geom.Complex(line.B.Sub(line.A))
	out := make([]complex128, len(ring))
	for i, p := range ring {
		local := (p - origin) / along
		out[i] = origin + along*complex(real(local), imag(local)*at)
	}
	return out
}
