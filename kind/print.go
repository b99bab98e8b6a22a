package kind

import (
	"context"

	"github.com/stumper/stumper/render"
)

// Printer is a kind whose puzzles can be printed and solved by hand. Colours print as greys.
type Printer interface {
	Handbook() Handbook
	// Print leaves out the answer if the key is empty. The recipe may be empty.
	Print(ctx context.Context, p Problem, key string, recipe Recipe) (Printout, error)
}

// Handbook is what all the puzzles of a booklet share.
type Handbook struct {
	// Rules has a paragraph in each string, and so has Legend, which tells how to read the answers.
	Rules, Legend []string
	// Unit names the length 1, as in "a cell".
	Unit string
	// CutOuts serve every puzzle.
	CutOuts []render.Panel
}

// Millimetres is a length on a printed page.
type Millimetres float64

// Printout is a puzzle on paper. Target and CutOuts are printed at the booklet's one scale.
type Printout struct {
	Target  render.Panel
	CutOuts []render.Panel
	// MayTurn allows the target to be turned, if it does not fit a page as it is.
	MayTurn bool
	// Handy is the length of a unit that suits a hand best, and Least the shortest that will do.
	Handy, Least Millimetres
	// Steps are printed small, and then Answer large. Note stands above both.
	Steps, Answer []render.Panel
	Note          string
}
