package bench

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// Verdict is how a run ended.
type Verdict string

// A run that passed its cap is Memory. A valid answer given in time is Exact or Partial, whatever
// else the solver did. Otherwise the first of Timeout, Crash and Invalid that applies.
const (
	Exact   Verdict = "exact"
	Partial Verdict = "partial"
	Timeout Verdict = "timeout"
	Crash   Verdict = "crash"
	Invalid Verdict = "invalid"
	Memory  Verdict = "memory"
)

// Result is a line of results.jsonl, where the kind's own measures stand beside these fields.
type Result struct {
	Solver  string  `json:"solver"`
	Problem string  `json:"problem"`
	Verdict Verdict `json:"verdict"`
	// Reason says why there is no valid answer, or what went wrong after there was one.
	Reason string `json:"reason"`
	// Quality is the kind's measure of the answer, from 0 to 1.
	Quality float64 `json:"quality"`
	// These are nil where they were not measured, as for answers that were handed in.
	CPUSeconds  *float64 `json:"cpu_seconds"`
	WallSeconds *float64 `json:"wall_seconds"`
	PeakBytes   *int64   `json:"peak_bytes"`
	// File is the one that was handed in, within its entrant's folder.
	File string `json:"file,omitempty"`
	// Repeats has every run, if there were several. The fields above are then those of the median one.
	Repeats []Repeat `json:"repeats,omitempty"`

	// Judged is the judge's verdict, which the fields above spell out. It is not valid if
	// the run gave no answer that counts. Its Summary is not stored.
	Judged kind.Verdict `json:"-"`
}

// pairing names a run.
type pairing struct{ solver, problem string }

func (r Result) pairing() pairing { return pairing{r.Solver, r.Problem} }

// plainResult has the fields of a Result without its methods.
type plainResult Result

// MarshalJSON writes the kind's measures after the fields.
func (r Result) MarshalJSON() ([]byte, error) {
	return files.WithFields(plainResult(r), r.Judged.Measures)
}

// UnmarshalJSON keeps the fields that it does not know as the kind's measures.
func (r *Result) UnmarshalJSON(data []byte) error {
	var stored plainResult
	var measures kind.Measures
	if err := cmp.Or(json.Unmarshal(data, &stored), json.Unmarshal(data, &measures)); err != nil {
		return err
	}
	const fields = "solver problem verdict reason quality cpu_seconds wall_seconds peak_bytes file repeats"
	for name := range strings.FieldsSeq(fields) {
		delete(measures, name)
	}
	*r = Result(stored)
	r.Judged = kind.Verdict{
		Valid: r.Verdict == Exact || r.Verdict == Partial, Exact: r.Verdict == Exact,
		Quality: r.Quality, Measures: measures,
	}
	if !r.Judged.Valid {
		r.Judged.Reason = r.Reason
	}
	return nil
}

// ranked takes a verdict's rank from its measures, which is how it is stored.
func (r Result) ranked(d kind.Description) Result {
	if rank := r.Judged.Measures[d.Rank]; rank != nil {
		_ = json.Unmarshal(rank, &r.Judged.Rank) // one that is no whole number ranks as 0
	}
	return r
}

func resultOf(solver, problem string, d kind.Description, judged kind.Verdict, out output) Result {
	if out.OverMemory {
		judged = kind.Verdict{}
	}
	r := Result{
		Solver: solver, Problem: problem, Quality: judged.Quality, PeakBytes: out.peakBytes, File: out.file, Judged: judged,
	}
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
	// An empty text is a valid way to place no pieces, but far likelier to be a solver's silence.
	isSilence := strings.TrimSpace(out.Answer) == "" && (!out.isBuiltIn || out.TimedOut)
	switch {
	case out.OverMemory:
		return Memory, "it held " + humanize.IBytes(uint64(out.PeakBytes)) + ", which is over the cap"
	case judged.Exact:
		return Exact, aftermath(out)
	case judged.Valid && !isSilence:
		return Partial, aftermath(out)
	case out.TimedOut:
		return Timeout, "no valid answer in time"
	case out.Crash != "":
		return Crash, crashOf(out)
	case out.Flaw != "":
		return Invalid, out.Flaw
	case strings.TrimSpace(out.Answer) == "":
		return Invalid, "there was no answer"
	}
	return Invalid, judged.Reason
}

func aftermath(out output) string {
	switch {
	case out.TimedOut && out.Killed:
		return "after its answer, it ran on until it was killed"
	case out.Crash != "":
		return "after its answer, it crashed with " + crashOf(out)
	}
	return ""
}

func crashOf(out output) string {
	return strings.TrimSuffix(out.Crash+": "+lastWords(out.Stderr), ": ")
}

// lastWords returns the last few lines of standard error, less the indented ones of a stack trace.
func lastWords(stderr string) string {
	const mostLines, mostLetters = 3, 200
	if _, cause, isGo := strings.Cut("\n"+stderr, "\npanic: "); isGo { // its trace is not indented
		stderr, _, _ = strings.Cut("panic: "+cause, "\n")
	}
	var words []string
	for _, line := range slices.Backward(strings.Split(stderr, "\n")) {
		isPlain := strings.TrimSpace(line) != "" && strings.TrimLeft(line, " \t") == line
		if len(words) == mostLines || words != nil && !isPlain {
			break
		}
		if isPlain {
			words = slices.Insert(words, 0, text.Clip(strings.TrimSpace(line), mostLetters))
		}
	}
	return text.Printable(strings.Join(words, " / "))
}
