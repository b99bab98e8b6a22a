package kind

import (
	"context"
	"errors"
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

// Symmetry is what a problem's picture has.
type Symmetry string

// The symmetries. A picture with several counts as the last of them in this list.
const (
	NoSymmetry  Symmetry = "none"
	HalfTurn    Symmetry = "half"
	Mirror      Symmetry = "mirror"
	QuarterTurn Symmetry = "quarter"
)

// Symmetric is a Problem that can tell its symmetry.
type Symmetric interface {
	Symmetry() Symmetry
	// Upright returns the turn, as a unit vector, that stands its picture's mirror upright. It is 1 for none.
	Upright() complex128
}

// DrawUpright is Draw for previews and galleries: it stands a mirrored problem upright, and says so in the
// label. The answer must be empty or exact.
func DrawUpright(p Problem, key string) render.Picture {
	if p == nil {
		return render.Picture{}
	}
	picture := p.Draw(key)
	if symmetric, ok := p.(Symmetric); ok && len(picture.Panels) > 0 {
		if turn := symmetric.Upright(); turn != 1 {
			picture.Panels[0] = picture.Panels[0].Turned(turn)
			picture.Panels[0].Label += ", " + TurnedUpright
		}
	}
	return picture
}

// TurnedUpright ends the label of a panel that DrawUpright has turned.
const TurnedUpright = "turned upright"

// Keyed is a Problem whose judge looks at the key. Without one, it has to get a key from its solver.
type Keyed interface {
	WithKey(key string) Problem
}

// WithKey lets a problem's judge see the key, if it has any use for that.
func WithKey(p Problem, key string) Problem {
	if keyed, ok := p.(Keyed); ok {
		return keyed.WithKey(key)
	}
	return p
}

// ErrNoKey is returned by the Check of a Keyed problem that needs a key, and cannot get one.
var ErrNoKey = errors.New("there is no key to judge by")

// Vetter is a Problem that Read takes on trust, and whose judge takes a key on trust.
type Vetter interface {
	// Vet judges a stranger's problem and key. Its verdict is exact only if both are sound.
	Vet(ctx context.Context, key string) (Verdict, error)
}

// CheckKey judges the key of a problem that comes from a stranger.
func CheckKey(ctx context.Context, p Problem, key string) (Verdict, error) {
	if p == nil {
		return Verdict{}, ErrForeign
	}
	if vetter, ok := p.(Vetter); ok {
		return vetter.Vet(ctx, key)
	}
	return p.Check(ctx, key)
}

// InvalidDrawer is a Problem that can show what is wrong with an answer.
type InvalidDrawer interface {
	// DrawInvalid returns false if too little of the answer can be read to draw it.
	DrawInvalid(answer string) (render.Picture, bool)
}

// Export is what a Folder is asked for.
type Export struct {
	// Design is a solution, or whatever else the kind compiles. Its Recipe may be empty.
	Design string
	Recipe Recipe
	// Extension picks the format.
	Extension string
	// Folded asks for the paper as it lies in the end, in place of its crease pattern.
	Folded bool
}

// ErrUnfoldable is returned for a design that the rules allow, but real paper does not.
var ErrUnfoldable = errors.New("paper cannot fold this without passing through itself")

// Folder is a kind whose puzzles are folded from paper.
type Folder interface {
	// Folds gives the same answer every time.
	Folds(key string) (folds, isKnown bool)
	// DrawFolded shows a design as paper would look. The recipe may be empty.
	DrawFolded(ctx context.Context, design string, recipe Recipe) (render.Picture, error)
	// Animate shows a recipe being carried out.
	Animate(Recipe) ([]render.Frame, error)
	// Export writes a design for other programs. It may return a note on what the user will miss in the file.
	Export(context.Context, io.Writer, Export) (note string, err error)
	// Extensions lists the formats of Export, the fullest first.
	Extensions() []string
}

// Contested is a kind that has had a contest, whose rules lay texts out and count a key's bytes.
type Contested interface {
	// ProblemOf returns the problem that a setter's key makes.
	ProblemOf(key string) (Problem, error)
	// Canonical lays a valid answer out as the contest stored it, in ASCII.
	Canonical(answer string) string
}
