package fold

import (
	"context"
	"io"
	"slices"

	"github.com/stumper/stumper/fold/internal/paper"
	"github.com/stumper/stumper/internal/geom"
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

// Judge judges a solution against a problem. Validate a problem that was built by hand:
// Judge does so only if nothing resembles it, as when its outline runs clockwise.
//
// It validates the solution, and overlays the two silhouettes in one exact arrangement. The cost is
// quadratic in their edges at worst.
func Judge(p Problem, s Solution) Verdict {
	verdict, _ := judge(context.Background(), p, s)
	return verdict
}

// JudgeContext judges a solution as it is written, like the contest's judge: text that cannot be read is
// invalid, and unreduced fractions count at their full length. The only error is that of the context.
func JudgeContext(ctx context.Context, p Problem, solution io.Reader) (Verdict, error) {
	s, size, err := readSized(solution, SizeLimit)
	if err != nil {
		return Verdict{Reason: err.Error(), Size: size}, nil
	}
	verdict, err := judge(ctx, p, s)
	verdict.Size = size
	return verdict, err
}

func judge(ctx context.Context, p Problem, s Solution) (Verdict, error) {
	if err := s.Validate(); err != nil {
		return Verdict{Reason: err.Error(), Size: s.Size()}, nil
	}
	likeness, err := resemblance(ctx, p, s)
	if err != nil {
		return Verdict{}, err
	}
	// A problem that was read is valid, so the check is spared where it cannot be the cause.
	if likeness == 0 {
		if err := p.Validate(); err != nil {
			return Verdict{Reason: "the problem is not valid: " + err.Error(), Size: s.Size()}, nil
		}
	}
	return Verdict{Valid: true, Size: s.Size(), Resemblance: likeness, Normalized: checkNormalized(s) == nil}, nil
}

func resemblance(ctx context.Context, p Problem, s Solution) (Resemblance, error) {
	strokes := paper.Mesh(s).Strokes(nil)
	for _, ring := range p.Silhouette {
		strokes = geom.Outline(strokes, ring, geom.Winding{0, 1})
	}
	a := geom.Arrange(strokes, func(Point) bool { return ctx.Err() == nil })
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	differs := func(h geom.Half) bool { return geom.Both(h.Left) != geom.Either(h.Left) }
	isShared := func(h geom.Half) bool { return geom.Both(h.Left) }
	switch {
	case !slices.ContainsFunc(a.Halves, differs):
		return Perfect, nil
	case !slices.ContainsFunc(a.Halves, isShared):
		return 0, nil
	}
	return Resemblance(a.DoubleArea(geom.Both).Share(a.DoubleArea(geom.Either), int64(Perfect))), nil
}
