// Package kind is the interface of a kind of puzzle. The generator, corpora, benchmarks
// and galleries are written against it, and know no kind by name.
//
// A kind has three parts, for three sorts of user:
//
//   - [Rules] read, judge and draw. They are all that a corpus, a gallery or a benchmark
//     of outside solvers needs.
//   - A [Solver] solves, and so gives puzzles their levels.
//   - A [Designer] proposes puzzles with planted keys.
//
// What Stumper stores names its kind, and [Lookup] finds any that has been registered. The bundled kinds are in
// the packages beneath this one, and package all registers them. Package external makes a kind of a user's programs.
package kind

import (
	"context"

	"github.com/stumper/stumper/render"
)

// Kind is a kind of puzzle with all three parts, under some options. It must be safe
// for concurrent use, and so must its problems.
type Kind interface {
	Rules
	Solver
	Designer
}

// Rules say what a kind's problems are.
type Rules interface {
	Describe() Description
	// Read parses a problem. Its errors should name the line.
	Read(text string) (Problem, error)
}

// Problem is a parsed problem. An answer is the text of a solution file.
type Problem interface {
	// String writes the problem as Read takes it.
	String() string
	// Check judges an answer, without any help from the solver. An answer that breaks a
	// rule gets a verdict too. An error means that the context has ended, or that the judge itself has failed.
	Check(ctx context.Context, answer string) (Verdict, error)
	// Draw shows the problem, with the answer if that is valid and not empty.
	Draw(answer string) render.Picture
}

type (
	// Name is what --kind calls a kind.
	Name string
	// Style is a way of designing puzzles.
	Style string
	// Rejection says in a few words why a candidate was dropped. Empty is no reason.
	Rejection string
)

// AnyStyle draws on every style of a kind.
const AnyStyle Style = "any"
