package bench

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// Verdict is how a run ended.
type Verdict string

// A valid answer given in time is Exact or Partial, whatever else the solver did.
// Otherwise the first of Timeout, Crash and Invalid that applies.
const (
	Exact   Verdict = "exact"
	Partial Verdict = "partial"
	Timeout Verdict = "timeout"
	Crash   Verdict = "crash"
	Invalid Verdict = "invalid"
)

// Result is a line of results.jsonl, where the kind's own measures stand beside these fields.
type Result struct {
	Solver  string  `json:"solver"`
	Problem string  `json:"problem"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason"`
	// Quality is the kind's measure of the answer, from 0 to 1.
	Quality float64 `json:"quality"`
	// These are nil where they were not measured, as for answers that were handed in.
	CPUSeconds  *float64 `json:"cpu_seconds"`
	WallSeconds *float64 `json:"wall_seconds"`
	PeakBytes   *int64   `json:"peak_bytes"`

	measures kind.Measures
}

// plainResult has the fields of a Result without its methods.
type plainResult Result

// MarshalJSON writes the kind's measures after the fields.
func (r Result) MarshalJSON() ([]byte, error) {
	object, err := json.Marshal(plainResult(r))
	if err != nil {
		return nil, err
	}
	return r.measures.Extend(object)
}

// UnmarshalJSON keeps the fields that it does not know as the kind's measures.
func (r *Result) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*plainResult)(r)); err != nil {
		return err
	}
	err := json.Unmarshal(data, &r.measures)
	for _, known := range []string{"solver", "problem", "verdict", "reason", "quality", "cpu_seconds", "wall_seconds", "peak_bytes"} {
		delete(r.measures, known)
	}
	return err
}

func judge(solver, name string, d kind.Description, p kind.Problem, out output) Result {
	r := Result{Solver: solver, Problem: name, PeakBytes: out.peakBytes}
	if out.wall != nil {
		r.WallSeconds = new(stats.Round(out.wall.Seconds(), 6))
	}
	if out.cpu != nil {
		r.CPUSeconds = new(stats.Round(out.cpu.Seconds(), 6))
	}
	v := p.Check(out.answer)
	r.Quality, r.measures = v.Quality, kind.Measures{}
	for _, name := range d.Measures {
		r.measures[name] = kind.Measure(0)
	}
	maps.Copy(r.measures, v.Measures)
	switch {
	case v.Exact:
		r.Verdict = Exact
	// An empty text is a valid way to place no pieces, but not from a solver that failed.
	case v.Valid && (strings.TrimSpace(out.answer) != "" || !out.timedOut && out.crash == "" && out.flaw == ""):
		r.Verdict = Partial
	case out.timedOut:
		r.Verdict, r.Reason = Timeout, "no valid answer in time"
	case out.crash != "":
		r.Verdict, r.Reason = Crash, strings.TrimSuffix(out.crash+": "+firstLine(out.stderr), ": ")
	case out.flaw != "":
		r.Verdict, r.Reason = Invalid, out.flaw
	default:
		r.Verdict, r.Reason = Invalid, v.Reason
	}
	return r
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return text.Printable(text.Clip(line, 200))
}
