package kind

import "time"

// Description is what the rest of the program needs to know of a kind. Only Name must be set.
type Description struct {
	Name Name
	// Path is set for a user's own puzzle: it is the folder that --kind names. Digest changes with what is in it.
	Path, Digest string
	// Rules is a plain text for entrants. On a page, its first line is a heading if a blank one follows, indented
	// lines that start with a dash or with "1." are lists, and other indented lines are shown as they are.
	Rules string
	// RulesAreMarkdown says that a page is to set them as Markdown instead.
	RulesAreMarkdown bool
	// Points, if set, says in the same form what a problem is worth in the kind's own contest.
	Points string
	// Options are the kind's own flags, and Values has those in force, as a corpus records them.
	Options []Option
	Values  Values

	FileFormat
	RunRules
	Wording
	Ranking
	AttackPlan
	SearchPlan
}

// IsExternal reports whether the kind is made of a user's programs.
func (d Description) IsExternal() bool { return d.Path != "" }

// ProblemExtensions lists those of the problems in a plain folder.
func (d Description) ProblemExtensions() []string {
	if d.IsExternal() {
		return []string{d.Extension, ".in"}
	}
	return []string{d.Extension}
}

// RunRules are what a kind itself asks of a solver's run, as a problem package does.
type RunRules struct {
	// Timeout and Memory, if set, are the defaults of stump and bench.
	Timeout time.Duration
	Memory  int64
	// MustEndWell says that an answer does not count if its run then crashes or goes past the timeout.
	MustEndWell bool
}

// FileFormat describes a kind's problem and solution files.
type FileFormat struct {
	// Extension has its dot. The default is .txt.
	Extension string
	// DesignExtensions are those of any other files that a Compiler takes.
	DesignExtensions []string
	// FileLimit is the most bytes of a problem or answer. The default is 2 MiB.
	FileLimit int
}

// Wording is what pages and commands say of a kind.
type Wording struct {
	// Task tells an entrant what to do, in a sentence or two.
	Task string
	// Example, if set, is shown with the rules.
	Example Example
	// Hardness says what Score.Hardness measures, as the end of "Hardness is".
	Hardness string
	// NotASCII, if set, is the note for an answer whose file has other characters than ASCII.
	NotASCII string
}

// Ranking names the numbers of a kind's verdicts.
type Ranking struct {
	// Quality names Verdict.Quality, and Rank names Verdict.Rank, if the kind has one.
	Quality, Rank string
	// Measures are those that a benchmark reports for every run.
	Measures []string
	// Order, if set, has those of the Measures whose means rank solvers, before their time. Otherwise
	// exact answers count first.
	Order []string
	// CountsKeySize says that the size of a key decides what its problem is worth in a contest, so pages show it.
	CountsKeySize bool
	// Scores is set if every valid answer has a score, as its measure ScoreMeasure. Solvers then rank by that.
	Scores Direction
}

// AttackPlan says how a kind's solver decides levels.
type AttackPlan struct {
	// Strategies lists what Effort.Only takes.
	Strategies []Strategy
	// Attacks have different weaknesses, and a hard puzzle must hold each of them alone.
	// The one that solves most for its cost comes first.
	Attacks []Attack
	// LongAttacks are the strategies that gain from a long run. A brutal puzzle must hold each
	// alone for TimeFactor times the threshold, in place of the first runs of the whole solver.
	LongAttacks []Attack
	// SolverSince is the last version of Stumper that made the solver stronger, so that
	// earlier levels may be too high. It is empty if none has.
	SolverSince string
}

// SearchPlan says how the generator searches among a kind's designs.
type SearchPlan struct {
	// Level is the one to design by default. If empty, that is Hard.
	Level Level
	// Styles starts with the default one. A kind that lists none has just PlainStyle.
	Styles []Style
	// Unsuited has, for a level, the styles that seldom reach it. AnyStyle then leaves them out.
	Unsuited map[Level][]Style
	// Settings, if the options list several for slots to take in turn, names each as flags would ask for it alone.
	Settings func() []string
	// Climb, if set, returns how many mutations to judge by their LogEffort before a first attack.
	Climb func(Brief) int
	// Rejections explains the reasons that Build gives.
	Rejections map[Rejection]Explanation
	// Advice says which setting to relax when a rejection prevails, and Harder which allows harder puzzles.
	Advice map[Rejection]string
	Harder string
}

// Example is a small problem and an exact answer to it.
type Example struct {
	Problem, Answer string
	// Note says how to read the answer.
	Note string
}

// PlainStyle is the one style of a kind that has none of its own.
const PlainStyle Style = "plain"

// Explanation puts a Rejection in plain words.
type Explanation struct {
	// Sentence has no full stop.
	Sentence string
	// Value and Limit follow it, with the Puzzle's own in place of their %s. Either may be empty.
	Value, Limit string
}
