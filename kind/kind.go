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
// The bundled kinds are in the packages beneath this one, and package all lists them.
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
	// rule gets a verdict too: the only error is that of the context, once it has ended.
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

// Description is what the rest of the program needs to know of a kind. Only Name must be set.
type Description struct {
	Name Name
	// Extension is that of its problem and solution files, with the dot. The default is .txt.
	Extension string
	// DesignExtensions are those of any other files that a Compiler takes.
	DesignExtensions []string
	// FileLimit is the most bytes of a problem or answer. The default is 2 MiB.
	FileLimit int
	// Task tells an entrant what to do, in a sentence or two.
	Task string
	// Rules is a plain text for entrants. On a page, its first line is a heading if a blank one follows, indented
	// lines that start with a dash or with "1." are lists, and other indented lines are shown as they are.
	Rules string
	// Example, if set, is shown with the rules.
	Example Example
	// Hardness says what Score.Hardness measures, as the end of "Hardness is".
	Hardness string
	// Quality names what Verdict.Quality measures.
	Quality string
	// Rank names the measure that Verdict.Rank is, if the kind has one.
	Rank string
	// Measures names the numbers of a verdict that a benchmark reports for every run.
	Measures []string
	// NotASCII, if set, is the note for an answer whose file has other characters than ASCII.
	NotASCII string
	// Options are the kind's own flags, and Values has those in force, as a corpus records them.
	Options []Option
	Values  Values

	// Strategies lists what Effort.Only takes.
	Strategies []Strategy
	// Attacks have different weaknesses, and a hard puzzle must hold each of them alone.
	// The cheapest killer comes first.
	Attacks []Attack
	// Sieges are the strategies that gain from a long run. A brutal puzzle must hold each
	// alone for Reach times the threshold, in place of the first runs of the whole solver.
	Sieges []Attack
	// SolverSince is the last version of Stumper that made the solver stronger, so that
	// earlier levels may be too high. It is empty if none has.
	SolverSince string

	// Level is the one to design by default. If empty, that is Hard.
	Level Level
	// Styles starts with the default one. A kind that lists none has the one style "plain".
	Styles []Style
	// Rejections explains the reasons that Build gives.
	Rejections map[Rejection]Explanation
	// Advice says which setting to relax when a rejection prevails.
	Advice map[Rejection]string
	// Harder says which of the kind's settings allows harder puzzles.
	Harder string
}

// Example is a small problem and an exact answer to it.
type Example struct {
	Problem, Answer string
	// Note says how to read the answer.
	Note string
}

// Explanation puts a Rejection in plain words.
type Explanation struct {
	// Sentence has no full stop.
	Sentence string
	// Limit follows it where the Puzzle's Limit is known, which takes the place of its %s.
	Limit string
}
