package kind

import (
	"context"
	"io"

	"github.com/stumper/stumper/render"
)

// The interfaces in this file are optional. A command that needs one says so of a kind without it.

// Compiler is a kind whose problems can be made from a hand-made design.
type Compiler interface {
	// Compile returns the problem of a design, and the design as its key.
	Compile(design string) (Problem, string, error)
	// IsDesign reports whether a text is meant as a design, sound or not.
	IsDesign(text string) bool
	// DrawDesign shows the problem of a design, and perhaps the design as its key.
	DrawDesign(design string, withKey bool) (render.Picture, error)
}

// Baselined is a kind that ships simple solvers to compare with, by name.
type Baselined interface {
	Baselines() map[string]func(Problem) string
}

// Counter is a Problem whose exact solutions can be counted.
type Counter interface {
	// Count returns the number found within some steps, and whether that is all of them.
	Count(context.Context, Steps) (int64, bool)
}

// Noted is a Problem whose file may have had things in it that were passed over.
type Noted interface {
	Notes() []string
}

// InvalidDrawer is a Problem that can show what is wrong with an answer.
type InvalidDrawer interface {
	// DrawInvalid returns false if too little of the answer can be read to draw it.
	DrawInvalid(answer string) (render.Picture, bool)
}

// Boarded is a Problem on a grid. A benchmark plots its results by board.
type Boarded interface {
	Sides() (width, height int)
}

// Animator is a kind that can show a recipe being carried out.
type Animator interface {
	Animate(Recipe) ([]render.Frame, error)
}

// Exporter is a kind whose solutions other programs can read.
type Exporter interface {
	Extensions() []string
	// Export writes a solution in the format of one of those. The recipe, if the
	// solution has one, adds what only its history can tell.
	Export(w io.Writer, extension, solution string, recipe Recipe) error
}

// Contested is a kind whose rules give points.
type Contested interface {
	// Points shares out one problem's points among solvers with the given verdicts.
	Points(keySize int, verdicts []Verdict) []float64
}
