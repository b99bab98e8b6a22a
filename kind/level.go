package kind

// Level says how much effort a puzzle takes the bundled solver.
type Level string

// The levels. Mixed is no puzzle's level: it asks for easy, medium and hard in turn.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
	Brutal Level = "brutal"
	Mixed  Level = "mixed"
	// Rising is no puzzle's level either. It asks for twenty that the solver solves, with rising effort.
	Rising Level = "rising"
	// AnyLevel asks for plain draws, with no search for hardness. It stands in their entries too.
	AnyLevel Level = "any"
)

// Levels lists the levels of puzzles, from the easiest.
func Levels() []Level { return []Level{Easy, Medium, Hard, Brutal} }

// MixedLevels lists those that Mixed takes in turn.
func MixedLevels() []Level { return []Level{Easy, Medium, Hard} }

// Ladder holds the thresholds between levels. An easy puzzle falls within Easy
// steps at the median, and a medium one within Hard. A hard one holds for Hard
// steps on every seed, and a brutal one for Brutal.
type Ladder struct{ Easy, Hard, Brutal Steps }
