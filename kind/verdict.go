package kind

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/stumper/stumper/internal/stats"
)

// Verdict is the judgement of an answer.
type Verdict struct {
	Valid, Exact bool
	// Reason names the broken rule when the answer is not valid.
	Reason string
	// Quality runs from 0 to 1, for exact.
	Quality float64
	// Summary says the kind's measures to people, and Measures to programs.
	Summary  string
	Measures Measures
}

// Invalid returns the verdict for an answer that breaks a rule.
func Invalid(err error) Verdict { return Verdict{Reason: err.Error()} }

// Measures are the JSON fields that a kind adds to a verdict.
type Measures map[string]json.RawMessage

// Measure returns the JSON of a finite number or a Boolean.
func Measure[T int | float64 | bool](value T) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

// Extend adds the measures to the JSON of an object that has some field already.
func (m Measures) Extend(object []byte) ([]byte, error) {
	if len(m) == 0 {
		return object, nil
	}
	more, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	return append(append(object[:len(object)-1], ','), more[1:]...), nil
}

// Numbers are named quantities.
type Numbers map[string]float64

// Score is a cheap estimate of how hard a problem is.
type Score struct {
	// Hardness runs from 0 to 1.
	Hardness float64 `json:"hardness"`
	// Forecast is nil for a kind without a contest to learn from.
	*Forecast
	Features Numbers `json:"features"`
}

// Forecast says how a problem would fare in a contest.
type Forecast struct {
	ExpectedSolvers float64 `json:"expected_solvers"`
	// SolversLow and SolversHigh bound the count four times in five.
	SolversLow     float64 `json:"solvers_low"`
	SolversHigh    float64 `json:"solvers_high"`
	ExpectedPoints float64 `json:"expected_points"`
	// Percentile is the share of the contest's problems that score easier, from 0 to 100.
	Percentile    float64  `json:"percentile"`
	SolutionSize  int      `json:"solution_size"`
	SizeEstimated bool     `json:"size_estimated"`
	Drivers       []Driver `json:"drivers"`
}

// Driver is a feature's part in a score: how much it adds to the hardness.
type Driver struct {
	Feature string  `json:"feature"`
	Effect  float64 `json:"effect"`
}

// KeySize counts the characters of a key that are not white space.
func KeySize(key string) int {
	size := 0
	for word := range strings.FieldsSeq(key) {
		size += utf8.RuneCountInString(word)
	}
	return size
}

// Flaw says why the answer could not be a key, or returns nil.
func (v Verdict) Flaw() error {
	switch {
	case !v.Valid:
		return errors.New("the key is not valid: " + v.Reason)
	case !v.Exact:
		return errors.New("the key is not exact: " + v.Summary)
	}
	return nil
}

// TreeHardness turns an estimate of the nodes of a search tree into a hardness: a
// half for 10^half nodes, and towards 1 beyond.
func TreeHardness(nodes, half float64) float64 {
	digits := math.Log10(max(nodes, 1))
	return stats.Round(digits/(digits+half), 6)
}
