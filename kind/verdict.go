package kind

import (
	"cmp"
	"encoding/json"
	"errors"
)

// Verdict is the judgement of an answer, for every kind. Its zero value is not valid.
type Verdict struct {
	Valid, Exact bool
	// Reason names the broken rule when the answer is not valid.
	Reason string
	// Quality runs from 0 to 1, for exact.
	Quality float64
	// Rank counts for more than Quality, in a kind whose rules put something else first.
	// A box packing has its items here. Most kinds leave it zero.
	Rank int
	// Merit counts for less than Quality. In a scored puzzle it is the score, with the sign that makes more better.
	Merit float64
	// TellsKey says that the Reason may give a part of the key away.
	TellsKey bool
	// Summary says the kind's measures to people, and Measures to programs.
	Summary  string
	Measures Measures
}

// Invalid returns the verdict for an answer that breaks a rule.
func Invalid(why error) Verdict {
	if why == nil {
		return Verdict{}
	}
	return Verdict{Reason: why.Error()}
}

// Compare ranks two answers to one problem. It returns 1 if v is the better, -1 if w
// is, and 0 for a tie. Exact beats valid, which beats the rest; then Rank, Quality and Merit decide.
func (v Verdict) Compare(w Verdict) int {
	return cmp.Or(cmp.Compare(v.class(), w.class()), cmp.Compare(v.Rank, w.Rank), cmp.Compare(v.Quality, w.Quality),
		cmp.Compare(v.Merit, w.Merit))
}

func (v Verdict) class() int {
	switch {
	case v.Exact:
		return 2
	case v.Valid:
		return 1
	}
	return 0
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

// Measures are the JSON fields that a kind adds to a verdict.
type Measures map[string]json.RawMessage

// Measure returns the JSON of a finite number or a Boolean.
func Measure[T int | float64 | bool](value T) json.RawMessage {
	data, _ := json.Marshal(value) // what is not finite becomes null
	return data
}

// The plain rule gives ExactPoints for an exact answer, and up to PartialPoints for another.
const (
	ExactPoints   = 100
	PartialPoints = 50
)

// PlainPoints are those of an answer under a contest's plain rule, for a resemblance from 0 to 1.
func PlainPoints(isExact bool, resemblance float64) float64 {
	if isExact {
		return ExactPoints
	}
	return PartialPoints * resemblance
}
