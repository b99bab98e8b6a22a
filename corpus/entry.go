package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/stumper/stumper/kind"
)

type (
	// ID is the start of the hash of a problem's text.
	ID string
	// Hash is a SHA-256, in hexadecimal.
	Hash string
)

const idLength = 12

// HandMade is the style of a puzzle that no generator made.
const HandMade kind.Style = "hand-made"

func hashOf(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(hex.EncodeToString(sum[:]))
}

// IDOf returns the id of a problem's text.
func IDOf(problem string) ID { return ID(hashOf([]byte(problem))[:idLength]) }

// UnmarshalText refuses what is not a hash, as an id becomes part of a path.
func (id *ID) UnmarshalText(data []byte) error {
	if len(data) == 0 || strings.Trim(string(data), "0123456789abcdef") != "" {
		return fmt.Errorf("%.40q is not an id", data)
	}
	*id = ID(data)
	return nil
}

// Entry is a line of index.jsonl.
type Entry struct {
	ID   ID  `json:"id"`
	Slot int `json:"slot"`
	// Title is the setter's name for the puzzle, if it has one.
	Title string `json:"title,omitempty"`
	// Attempt counts the slot's searches that came to nothing, or to a copy of an earlier puzzle.
	Attempt int        `json:"attempt"`
	Style   kind.Style `json:"style"`
	// Level is empty for a candidate that was rejected, and Reason says why.
	Level  kind.Level     `json:"level,omitempty"`
	Reason kind.Rejection `json:"reason,omitempty"`
	// Aim is the level that a reject was meant for. Value is what was measured, and Limit the bound that it broke, if any.
	Aim          kind.Level `json:"aim,omitempty"`
	Value        *float64   `json:"value,omitempty"`
	Limit        float64    `json:"limit,omitempty"`
	SolutionSize int        `json:"solution_size"`
	Hardness     float64    `json:"hardness"`
	// ExpectedSolvers and ExpectedPoints are nil for a kind without a model.
	ExpectedSolvers *float64 `json:"expected_solvers,omitempty"`
	ExpectedPoints  *float64 `json:"expected_points,omitempty"`
	Solver          Effort   `json:"solver"`
	// Symmetry is empty for a kind that does not tell it.
	Symmetry kind.Symmetry `json:"symmetry,omitempty"`
	// Foldable says whether real paper can fold the key. It is nil if that was not found out.
	Foldable *bool `json:"foldable,omitempty"`
	// GradedBy is the version whose solver gave the level, if that is not the manifest's.
	GradedBy string `json:"graded_by,omitempty"`
	// GuessableSeed marks a puzzle that was picked from a corpus with a short seed.
	GuessableSeed bool `json:"guessable_seed,omitempty"`
	// FailureRate is set for a case of stump on which the solver failed only in this share of its runs.
	FailureRate float64 `json:"failure_rate,omitempty"`
	// Axes are the settings that differ from slot to slot, such as the size of a board.
	Axes   kind.Numbers `json:"axes,omitempty"`
	Recipe kind.Recipe  `json:"recipe,omitempty"`
	// Shape is the same for congruent puzzles, within one version.
	Shape          string `json:"shape"`
	ProblemSHA256  Hash   `json:"problem_sha256"`
	SolutionSHA256 Hash   `json:"solution_sha256"`
	PreviewSHA256  Hash   `json:"preview_sha256"`
}

// Effort is what a puzzle cost the bundled solver.
type Effort struct {
	// Solved says that the solver found a solution blind. Otherwise it held for
	// Steps on every seed, and is known to be solvable only by its key.
	Solved bool  `json:"solved"`
	Steps  int64 `json:"steps"`
	Seeds  int   `json:"seeds"`
	// Unsteady says that it held only the median run, and that some other solved it.
	Unsteady bool `json:"unsteady,omitempty"`
}

// Shard is the share of the slots, or of a benchmark's problems, whose number
// leaves Index when divided by Of. The zero value is all of them.
type Shard struct {
	Index int `json:"index"`
	Of    int `json:"of"`
}

// Has reports whether number i belongs to the shard.
func (s Shard) Has(i int) bool { return s.Of <= 0 || i%s.Of == s.Index }

// Nth returns the shard's number at position n.
func (s Shard) Nth(n int) int { return s.Index + n*max(s.Of, 1) }

// String writes the shard as I/N.
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, max(s.Of, 1)) }

// CheckShards returns an error unless the shards, found in the given folders, are
// each part of one whole exactly once.
func CheckShards(shards []Shard, dirs []string) error {
	switch {
	case len(shards) == 0:
		return errors.New("there are no shards")
	case len(dirs) != len(shards):
		return fmt.Errorf("there are %d shards but %d folders", len(shards), len(dirs))
	}
	of := max(shards[0].Of, 1)
	found := map[int]string{}
	for i, s := range shards {
		if max(s.Of, 1) != of || s.Index < 0 || s.Index >= of {
			return fmt.Errorf("%s is shard %s, which does not match shard %s in %s", dirs[i], s, shards[0], dirs[0])
		}
		if other, twice := found[s.Index]; twice {
			return fmt.Errorf("%s and %s are both shard %s", other, dirs[i], s)
		}
		found[s.Index] = dirs[i]
	}
	var missing []string
	for i := 0; i < of && len(missing) < 20; i++ {
		if _, ok := found[i]; !ok {
			missing = append(missing, Shard{i, of}.String())
		}
	}
	if missing != nil {
		return fmt.Errorf("missing shard %s", strings.Join(missing, ", "))
	}
	return nil
}

// String says in a few words how the solver fared.
func (e Effort) String() string {
	switch {
	case e.Seeds == 0:
		return "solver not run; key checked"
	case e.Unsteady:
		return fmt.Sprintf("solved in %s on some runs only; key checked", StepsText(e.Steps))
	case e.Solved:
		return "solved in about " + StepsText(e.Steps)
	}
	return fmt.Sprintf("not solved in %s; key checked", StepsText(e.Steps))
}

// StepsText writes a solver's steps as a time of two digits, at a microsecond a step.
func StepsText(steps int64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(steps), 'g', 2, 64), 64) // it was a number just now
	if rounded < 100_000 {
		return strconv.FormatFloat(rounded/1e3, 'f', -1, 64) + " ms"
	}
	return strconv.FormatFloat(rounded/1e6, 'f', -1, 64) + " s"
}
