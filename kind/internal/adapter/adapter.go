// Package adapter gives a bundled kind the methods that take a problem. Each hands the work
// to the problem, once it is sure that this is one of the kind's own.
package adapter

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
)

// Problem is a problem that can do the work.
type Problem interface {
	kind.Problem
	Solve(context.Context, kind.Effort) kind.Attempt
	Ladder() kind.Ladder
	Audit(key string) error
	Score(keySize int) kind.Score
	Fingerprint() string
}

// Methods is for a kind whose problems have the type P to embed. Any other problem gets
// kind.ErrForeign, or a zero result.
type Methods[P Problem] struct{}

// Solve implements kind.Solver.
func (Methods[P]) Solve(ctx context.Context, p kind.Problem, e kind.Effort) kind.Attempt {
	if p, ok := p.(P); ok {
		return p.Solve(ctx, e)
	}
	return kind.Attempt{Verdict: kind.Invalid(kind.ErrForeign), Err: kind.ErrForeign}
}

// Ladder implements kind.Solver.
func (Methods[P]) Ladder(p kind.Problem) kind.Ladder {
	if p, ok := p.(P); ok {
		return p.Ladder()
	}
	return kind.Ladder{}
}

// Audit implements kind.Auditor.
func (Methods[P]) Audit(p kind.Problem, key string) error {
	if p, ok := p.(P); ok {
		return p.Audit(key)
	}
	return kind.ErrForeign
}

// Score implements kind.Designer.
func (Methods[P]) Score(p kind.Problem, keySize int) kind.Score {
	if p, ok := p.(P); ok {
		return p.Score(keySize)
	}
	return kind.Score{}
}

// Fingerprint implements kind.Designer.
func (Methods[P]) Fingerprint(p kind.Problem) string {
	if p, ok := p.(P); ok {
		return p.Fingerprint()
	}
	return ""
}

// Baseline turns a method that solves into one of kind.Baselined's solvers.
func Baseline[P Problem](solve func(P) string) func(kind.Problem) string {
	return func(p kind.Problem) string {
		if p, ok := p.(P); ok {
			return solve(p)
		}
		return ""
	}
}

// Brief mends one that names none of the styles, or a niche below zero.
func Brief(b kind.Brief, styles ...kind.Style) kind.Brief {
	if !slices.Contains(styles, b.Style) {
		b.Style = styles[0]
	}
	b.Niche = max(b.Niche, 0)
	return b
}

// NoRecipe rejects a text that the kind's Propose and Mutate cannot have written.
const NoRecipe kind.Rejection = "not a recipe"

// Verdict judges to the end. It is for a solver's last word, which must outlive its deadline.
func Verdict(p kind.Problem, answer string) kind.Verdict {
	verdict, _ := p.Check(context.Background(), answer) // this context never ends
	return verdict
}

// TreeHardness turns an estimate of the nodes of a search tree into a hardness: a
// half for 10^half nodes, and towards 1 beyond.
func TreeHardness(nodes, half float64) float64 {
	digits := math.Log10(max(nodes, 1))
	return stats.Round(digits/(digits+half), 6)
}

// ErrNoTool is returned for a gesture whose tool is not on the design's desk.
var ErrNoTool = errors.New("this design has no such tool")
