// Package kind is the interface of a kind of puzzle. The generator's loop, corpora,
// benchmarks and commands are written against it, and know no kind by name.
package kind

import (
	"context"
	"math/rand/v2"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/render"
)

// Kind is a kind of puzzle under some options. It is safe for concurrent use.
type Kind interface {
	Describe() Description
	// With returns the kind under the given values of its options.
	With(Values) (Kind, error)
	// Read parses a problem. Its errors name the line.
	Read(text string) (Problem, error)
	// Ladder returns that of the problems that the brief will get.
	Ladder(Brief) Ladder
	Propose(Brief, *rand.Rand) Recipe
	Mutate(Brief, Recipe, *rand.Rand) Recipe
	// Build makes the puzzle of a recipe, and gives the reason if it does not suit
	// the brief. The puzzle depends on the recipe alone. Its Problem is nil if the
	// recipe makes none, and may be if it is rejected.
	Build(Brief, Recipe) (Puzzle, Rejection)
}

// Problem is a parsed problem. Keys and answers are the text of solution files.
type Problem interface {
	String() string
	// Check judges an answer, without any help from the solver.
	Check(answer string) Verdict
	// Audit makes sure that a key is exact, and that the solver's rules allow it.
	Audit(key string) error
	Solve(context.Context, Effort) Attempt
	// Ladder returns the solver efforts that part the levels, for a problem of this size.
	Ladder() Ladder
	// Score is cheap. The size of the key is zero if it is not known.
	Score(keySize int) Score
	// Fingerprint is the same for problems that are congruent.
	Fingerprint() string
	// Draw shows the problem, with the answer if one is given. That must be valid.
	Draw(answer string) render.Picture
}

type (
	// Name is what --kind calls a kind.
	Name string
	// Style is a way of designing puzzles.
	Style string
	// Recipe is a short text that a kind builds into a puzzle.
	Recipe string
	// Strategy names a method of a kind's solver.
	Strategy string
	// Rejection says in a few words why a candidate was dropped. Empty is no reason.
	Rejection string
)

// AnyStyle draws on every style of a kind.
const AnyStyle Style = "any"

// Description is what the rest of the program needs to know of a kind.
type Description struct {
	Name Name
	// Extension is that of its problem and solution files, with the dot.
	Extension string
	// FileLimit is the most bytes of a problem or answer.
	FileLimit int
	// Styles starts with the default one.
	Styles  []Style
	Options []Option
	// Values has the options that are in force, as a corpus records them.
	Values Values
	// Strategies lists what Effort.Only takes.
	Strategies []Strategy
	// Attacks have different weaknesses, and a hard puzzle must hold each of them alone.
	// The cheapest killer comes first.
	Attacks []Attack
	// SolverSince is the last version that made the solver stronger, so that earlier
	// levels may be too high. It is empty if none has.
	SolverSince string
	// Quality names what Verdict.Quality measures.
	Quality string
	// Measures names the numbers of a verdict that a benchmark reports for every run.
	Measures []string
	// Rules is a plain text for entrants.
	Rules string
	// Advice says which setting to relax when a rejection prevails.
	Advice map[Rejection]string
	// Harder says which of the kind's settings allows harder puzzles.
	Harder string
}

// Attack is a strategy that a hard puzzle must hold alone.
type Attack struct {
	Strategy Strategy
	// Reach multiplies the length of its longest run. It is 1 for a search that restarts
	// often, and more for one that gains from going on.
	Reach int
}

// Guesser is a Kind whose puzzles have a Promise worth climbing on.
type Guesser interface {
	// Climb returns how many mutations to judge by their promise before a first attack.
	Climb(Brief) int
}

// Brief is what a slot of a corpus asks for.
type Brief struct {
	// Niche tells slots of one style and level apart: it counts them from 0.
	Niche int
	Style Style
	Level Level
	// Slack grows from 0 to 1 as the search goes on without success. A kind asks
	// for less than the settings allow while it is small.
	Slack float64
	// Samples says that rejected puzzles are wanted too.
	Samples bool
}

// Puzzle is a problem with its planted key.
type Puzzle struct {
	Problem Problem
	Key     string
	// Recipe is the one built, less any moves that did nothing.
	Recipe Recipe
	Score  Score
	// Cost is what the search charges for the puzzle's size, in doublings of effort.
	Cost float64
	// Promise is a guess at the natural logarithm of the solver's steps, if the kind is a Guesser.
	Promise float64
	// Axes are settings that a benchmark's report plots its results against.
	Axes Numbers
}

// Effort bounds a run of the bundled solver.
type Effort struct {
	Seed uint64
	// Steps is zero for no limit.
	Steps budget.Steps
	Jobs  int
	// ExactOnly says that nothing less is of use.
	ExactOnly bool
	// Only, if set, is the one of the kind's Strategies to run.
	Only Strategy
}

// Attempt is the result of a run of the bundled solver.
type Attempt struct {
	// Answer has passed Check as valid, unless Verdict says otherwise: then there is none.
	Answer  string
	Verdict Verdict
	// Refuted says that the search ran out of possibilities, not of time.
	Refuted bool
	// Note tells people how a search ended that found nothing exact.
	Note string
	// Rank is greater for the better of two inexact answers to one problem.
	Rank     int
	Strategy string
	Steps    budget.Steps
}

// Handle carries a Kind through the public packages, without making it public API.
type Handle struct{ kind Kind }

// Wrap returns a handle for k.
func Wrap(k Kind) Handle { return Handle{k} }

// Of returns the kind of a handle.
func Of(h Handle) Kind { return h.kind }

// String returns the name of the kind.
func (h Handle) String() string { return string(h.kind.Describe().Name) }
