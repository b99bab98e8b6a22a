package fold

import (
	"io"
	"slices"

	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/paper"
)

// Resemblance is the area that two silhouettes share over the area of their
// union, in millionths, rounded down.
type Resemblance int

// Perfect is the resemblance of an exact solution.
const Perfect Resemblance = 1_000_000

// Verdict is the judgement of a solution.
type Verdict struct {
	Valid bool
	// Reason names the broken rule when the solution is not valid.
	Reason string
	Size   int
	// Resemblance and Normalized are set when the solution is valid.
	Resemblance Resemblance
	Normalized  bool
}

// Exact reports whether the solution is valid and has the problem's silhouette.
func (v Verdict) Exact() bool { return v.Resemblance == Perfect }

// Judge judges a solution against a problem.
func Judge(p Problem, s Solution) Verdict {
	if err := s.Validate(); err != nil {
		return Verdict{Reason: err.Error(), Size: s.Size()}
	}
	return Verdict{Valid: true, Size: s.Size(), Resemblance: resemblance(p, s), Normalized: checkNormalized(s) == nil}
}

// JudgeText judges a solution as it is written, like the contest's judge: text that
// cannot be read is invalid, and unreduced fractions count at their full length.
func JudgeText(p Problem, solution io.Reader) Verdict {
	s, size, err := readSized(solution)
	if err != nil {
		return Verdict{Reason: err.Error(), Size: size}
	}
	verdict := Judge(p, s)
	verdict.Size = size
	return verdict
}

func resemblance(p Problem, s Solution) Resemblance {
	strokes := paper.Mesh(s).Strokes(nil)
	for _, ring := range p.Silhouette {
		strokes = geom.Outline(strokes, ring, geom.Winding{0, 1})
	}
	a := geom.Arrange(strokes, nil)
	switch {
	case !slices.ContainsFunc(a.Halves, func(h geom.Half) bool { return geom.Both(h.Left) != geom.Either(h.Left) }):
		return Perfect
	case !slices.ContainsFunc(a.Halves, func(h geom.Half) bool { return geom.Both(h.Left) }):
		return 0
	}
	return Resemblance(a.DoubleArea(geom.Both).Share(a.DoubleArea(geom.Either), int64(Perfect)))
}
