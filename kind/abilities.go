package kind

import (
	"context"
	"io"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/render"
)

// Compiler is a Kind whose problems can be made from a hand-made design.
type Compiler interface {
	// Compile returns the problem of a design, and the design as its key.
	Compile(design string) (Problem, string, error)
	// IsDesign reports whether a text is meant as a design, sound or not.
	IsDesign(text string) bool
	// DrawDesign shows the problem of a design, and perhaps the design as its key.
	DrawDesign(design string, withKey bool) (render.Picture, error)
}

// Baselined is a Kind that ships simple solvers to compare with, by name.
type Baselined interface {
	Baselines() map[string]func(Problem) string
}

// Counter is a Problem whose exact solutions can be counted.
type Counter interface {
	// Count returns the number found, and whether that is all of them.
	Count(context.Context, budget.Steps) (int64, bool)
}

// Animator is a Kind that can show a recipe being carried out.
type Animator interface {
	Animate(Recipe) ([]render.Frame, error)
}

// Exporter is a Kind whose solutions other programs can read.
type Exporter interface {
	Extensions() []string
	// Export writes a solution in the format of one of those. The recipe, if the
	// solution has one, adds what only its history can tell.
	Export(w io.Writer, extension, solution string, recipe Recipe) error
}

// Contested is a Kind that has a contest's rule for points.
type Contested interface {
	// Points shares out one problem's points among solvers with the given verdicts.
	Points(keySize int, verdicts []Verdict) []float64
}
