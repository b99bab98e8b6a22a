package bench

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"

	"github.com/stumper/stumper/internal/files"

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

	// Judged is the judge's verdict, which the fields above spell out. It is not valid if
	// the run gave no answer that counts. Its Summary is not stored.
	Judged kind.Verdict `json:"-"`
}

// storedResult is a line of results.jsonl, but for the kind's measures.
type storedResult struct {
	plainResult
	Rank int `json:"rank,omitempty"`
}

// plainResult has the fields of a Result without its methods.
type plainResult Result

// MarshalJSON writes the kind's measures after the fields.
func (r Result) MarshalJSON() ([]byte, error) {
	return files.WithFields(storedResult{plainResult(r), r.Judged.Rank}, r.Judged.Measures)
}

// UnmarshalJSON keeps the fields that it does not know as the kind's measures.
func (r *Result) UnmarshalJSON(data []byte) error {
	var stored storedResult
	var measures kind.Measures
	if err := cmp.Or(json.Unmarshal(data, &stored), json.Unmarshal(data, &measures)); err != nil {
		return err
	}
	for name := range strings.FieldsSeq("solver problem verdict reason quality cpu_seconds wall_seconds peak_bytes rank") {
		delete(measures, name)
	}
	*r = Result(stored.plainResult)
	r.Judged = kind.Verdict{
		Valid: r.Verdict == Exact || r.Verdict == Partial, Exact: r.Verdict == Exact,
		Reason: r.Reason, Quality: r.Quality, Rank: stored.Rank, Measures: measures,
	}
	return nil
}

func resultOf(solver, problem string, d kind.Description, judged kind.Verdict, out output) Result {
	r := Result{Solver: solver, Problem: problem, Quality: judged.Quality, PeakBytes: out.peakBytes, Judged: judged}
	if out.wall != nil {
		r.WallSeconds = new(stats.Round(out.wall.Seconds(), 6))
	}
	if out.cpu != nil {
		r.CPUSeconds = new(stats.Round(out.cpu.Seconds(), 6))
	}
	r.Judged.Measures = kind.Measures{}
	for _, name := range d.Measures {
		r.Judged.Measures[name] = kind.Measure(0)
	}
	maps.Copy(r.Judged.Measures, judged.Measures)
	r.Verdict, r.Reason = ending(judged, out)
	if r.Verdict != Exact && r.Verdict != Partial {
		r.Judged.Valid, r.Judged.Reason = false, r.Reason
	}
	return r
}

func ending(judged kind.Verdict, out output) (verdict Verdict, reason string) {
	// An empty text is a valid way to place no pieces, but not from a solver that failed.
	hasFailed := out.timedOut || out.crash != "" || out.flaw != ""
	isSilence := hasFailed && strings.TrimSpace(out.answer) == ""
	switch {
	case judged.Exact:
		return Exact, ""
	case judged.Valid && !isSilence:
		return Partial, ""
	case out.timedOut:
		return Timeout, "no valid answer in time"
	case out.crash != "":
		return Crash, strings.TrimSuffix(out.crash+": "+firstLine(out.stderr), ": ")
	}
	return Invalid, cmp.Or(out.flaw, judged.Reason)
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return text.Printable(text.Clip(line, 200))
}
