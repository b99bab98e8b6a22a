package fold

import (
	"errors"

	"github.com/stumper/stumper/internal/exact"
	"github.com/stumper/stumper/internal/geom"
)

// Fold is a fold for a Sheet to make. It goes through all layers, unless OfFlap narrows it.
// Its points are places on the table, where the sheet lies at that moment.
type Fold struct {
	line   Segment
	flap   Point
	isFlap bool
}

// Why a fold cannot be made.
var (
	ErrNoLine   = errors.New("a fold needs two different points")
	ErrNoCrease = errors.New("the fold makes no crease: all of the paper is on one side of its line")
	ErrNoFlap   = errors.New("the point that names the flap is not on the paper, or not on the side that moves")
)

// Along returns the fold on the line from a to b. The paper on its left moves.
func Along(a, b Point) Fold { return Fold{line: Segment{A: a, B: b}} }

// Onto returns the fold that takes the point p onto the point q.
func Onto(p, q Point) Fold {
	middle := geom.Lerp(p, q, exact.Frac(1, 2))
	return Along(middle, middle.Add(geom.Perp(q.Sub(p))))
}

// OntoEdge returns the fold that takes the point p onto an edge, the given share of the
// way from its A to its B.
func OntoEdge(p Point, edge Segment, share Rat) Fold {
	return Onto(p, geom.Lerp(edge.A, edge.B, share))
}

// OfFlap returns the same fold for one flap: the connected piece of paper, on the side
// that moves, around the given point. As many layers can lie at one place, this point
// alone is one of the flat paper, from 0,0 to 1,1.
func (f Fold) OfFlap(onPaper Point) Fold {
	f.flap, f.isFlap = onPaper, true
	return f
}

// Flap returns the point that was given to OfFlap, and false for a fold through all layers.
func (f Fold) Flap() (Point, bool) { return f.flap, f.isFlap }

// Line returns two points of the fold's line. The paper on the left of A to B moves.
func (f Fold) Line() Segment { return f.line }
