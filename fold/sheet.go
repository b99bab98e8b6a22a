package fold

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Sheet is the unit square of paper, as it lies after some turns, shifts and folds. It is
// immutable, and its zero value is the flat square from 0,0 to 1,1.
//
// As in the contest, paper may pass through itself: a flap folds even if others lie on it.
type Sheet struct {
	// mesh is folded where the flat square lay, as numbers are shortest there. It is
	// empty until the first fold.
	mesh paper.Mesh
	// pose takes the mesh to where the sheet lies. It is nil if the sheet has not moved.
	pose *geom.Isometry
}

// SheetOf returns the paper as a valid solution leaves it, to be folded further.
func SheetOf(s Solution) (Sheet, error) {
	if err := s.Validate(); err != nil {
		return Sheet{}, err
	}
	return Sheet{mesh: paper.Mesh(s).Shrink()}, nil
}

// ErrIrrationalTurn is returned for a turn that would give vertices irrational places.
var ErrIrrationalTurn = errors.New("the direction of a turn needs a rational length above zero, as 4,3 or 5,12 has")

// Turn turns the sheet about the origin, so that what pointed along the x axis points
// in the given direction.
func (s Sheet) Turn(direction Point) (Sheet, error) {
	length, isRational := exact.Sqrt(geom.Dot(direction, direction))
	if !isRational || length.Sign() == 0 {
		return s, fmt.Errorf("cannot turn towards %s: %w", direction, ErrIrrationalTurn)
	}
	unit := direction.Scale(exact.Int(1).Div(length))
	pose := s.placing()
	s.pose = &geom.Isometry{Turn: geom.Times(unit, pose.Turn), Shift: geom.Times(unit, pose.Shift)}
	return s, nil
}

// Shift moves the sheet by a vector.
func (s Sheet) Shift(by Point) Sheet {
	pose := s.placing()
	pose.Shift = pose.Shift.Add(by)
	s.pose = &pose
	return s
}

// Fold makes the folds in turn. If one cannot be made, it returns the sheet as it was
// before all of them, and an error that wraps ErrNoLine, ErrNoCrease or ErrNoFlap.
func (s Sheet) Fold(folds ...Fold) (Sheet, error) {
	folded := s
	for i, f := range folds {
		var err error
		folded.mesh, err = folded.after(f)
		switch {
		case err != nil && len(folds) > 1:
			return s, fmt.Errorf("fold %d of %d: %w", i+1, len(folds), err)
		case err != nil:
			return s, err
		}
	}
	return folded, nil
}

func (s Sheet) after(f Fold) (paper.Mesh, error) {
	mesh, line := s.paper(), f.line
	if line.A.Equal(line.B) {
		return mesh, ErrNoLine
	}
	if s.pose != nil {
		back := s.pose.Inverse()
		line = Segment{A: back.Apply(line.A), B: back.Apply(line.B)}
	}
	inner := paper.Fold{A: line.A, B: line.B, Flap: paper.AllLayers}
	if f.isFlap {
		var found bool
		inner.Flap, found = mesh.FlapAt(f.flap, line)
		if !found {
			return mesh, ErrNoFlap
		}
	}
	mesh, creased := mesh.Fold(inner)
	if !creased {
		return mesh, ErrNoCrease
	}
	return mesh, nil
}

// Where returns the place where a point of the flat paper lies now. It returns false if
// the point is outside the unit square.
func (s Sheet) Where(onPaper Point) (Point, bool) {
	place, _, found := s.paper().Locate(onPaper)
	if !found {
		return Point{}, false
	}
	return s.placing().Apply(place), true
}

// Solution returns the folding, normalized and written as briefly as Shrink can. Many
// folds can take it over the size limit: Validate tells.
func (s Sheet) Solution() Solution { return Solution(s.paper().Shrink().Moved(s.placing())) }

// Pieces returns the paper as the folds have cut it, with nothing merged or renumbered.
// A fold keeps the numbers of all vertices, and puts the facets that it moves last, in
// reverse order. So if each flap was on top, the facets run from the bottom layer up.
func (s Sheet) Pieces() Solution {
	pieces := s.paper().Clone()
	if s.pose != nil {
		pieces = pieces.Moved(*s.pose)
	}
	return Solution(pieces)
}

func (s Sheet) paper() paper.Mesh {
	if s.mesh.Facets == nil {
		return paper.Square()
	}
	return s.mesh
}

func (s Sheet) placing() geom.Isometry {
	if s.pose == nil {
		return geom.Identity()
	}
	return *s.pose
}

// ErrNotFlat is returned for creases along which the paper cannot lie flat.
var ErrNotFlat = errors.New("the creases do not fold flat")

// FromCreases folds the square along all the creases at once, which need not be possible
// one after another. They are segments of the flat paper, and may cross. The solution is
// normalized, written as briefly as Shrink can, and lies where its numbers are short.
func FromCreases(creases []Segment) (Solution, error) {
	isAmiss := func(c Segment) bool { return c.A.Equal(c.B) || !inSquare(c.A) || !inSquare(c.B) }
	if i := slices.IndexFunc(creases, isAmiss); i >= 0 {
		return Solution{}, fmt.Errorf("crease %d does not join two points of the unit square", i)
	}
	mesh, isFlat := paper.FromCreases(creases, nil)
	if !isFlat {
		return Solution{}, ErrNotFlat
	}
	return Solution(mesh.Shrink().Settled()), nil
}
