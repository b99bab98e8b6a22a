package bench

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// Verdict is how a run ended. docs/bench.md explains each.
type Verdict = judge.Verdict

// The verdicts.
const (
	Exact   = judge.Exact
	Partial = judge.Partial
	Timeout = judge.Timeout
	Crash   = judge.Crash
	Invalid = judge.Invalid
	Memory  = judge.Memory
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
	// These are nil where they were not measured, as for answers that were handed in. WallSeconds leaves out
	// WaitedSeconds, for which other programs kept the run from a core.
	CPUSeconds    *float64 `json:"cpu_seconds"`
	WallSeconds   *float64 `json:"wall_seconds"`
	PeakBytes     *int64   `json:"peak_bytes"`
	WaitedSeconds float64  `json:"waited_seconds,omitempty"`
	// Starved says that it waited so long that it was stopped before its time was up.
	Starved bool `json:"starved,omitempty"`
	// File is the one that was handed in, within its entrant's folder.
	File string `json:"file,omitempty"`
	// Repeats has every run, if there were several. The fields above are then those of the median one.
	Repeats []Repeat `json:"repeats,omitempty"`

	// Judged is the judge's verdict, which the fields above spell out. It is not valid if
	// the run gave no answer that counts. Its Summary is not stored.
	Judged kind.Verdict `json:"-"`
}

// runKey names a run.
type runKey struct{ solver, problem string }

func (r Result) key() runKey { return runKey{r.Solver, r.Problem} }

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
	if err := errors.Join(json.Unmarshal(data, &stored), json.Unmarshal(data, &measures)); err != nil {
		return err
	}
	const fields = "solver problem verdict reason quality cpu_seconds wall_seconds peak_bytes waited_seconds " +
		"starved file repeats"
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

// ranked takes a verdict's rank and merit from its measures, which is how they are stored.
func (r Result) ranked(d kind.Description) Result {
	if rank := r.Judged.Measures[d.Rank]; rank != nil {
		_ = json.Unmarshal(rank, &r.Judged.Rank) // one that is no whole number ranks as 0
	}
	if d.Scores != "" {
		r.Judged.Merit = d.Scores.Merit(r.measure(kind.ScoreMeasure))
	}
	return r
}

func resultOf(key runKey, d kind.Description, ran judge.Result) Result {
	r := Result{
		Solver: key.solver, Problem: key.problem, Verdict: ran.Verdict, Reason: ran.Reason, Quality: ran.Judged.Quality,
		WaitedSeconds: secondsOf(ran.Waited), Starved: ran.Starved, Judged: ran.Judged,
	}
	if ran.HasRun {
		r.WallSeconds = new(secondsOf(ran.Time))
	}
	if ran.IsMeasured {
		r.CPUSeconds, r.PeakBytes = new(secondsOf(ran.CPU)), &ran.PeakBytes
	}
	r.Judged.Measures = kind.Measures{}
	for _, name := range d.Measures {
		r.Judged.Measures[name] = kind.Measure(0)
	}
	if d.Scores != "" { // no score is not a score of 0
		r.Judged.Measures[kind.ScoreMeasure] = json.RawMessage("null")
	}
	maps.Copy(r.Judged.Measures, ran.Judged.Measures)
	return r
}

func secondsOf(d time.Duration) float64 { return stats.Round(d.Seconds(), 6) }

// mayHaveBeenHurried reports whether a run was kept waiting, and gave up by itself when the clock on the wall said so.
func (r Result) mayHaveBeenHurried(timeout float64) bool {
	if r.WallSeconds == nil || r.Verdict == Exact || r.Verdict == Timeout {
		return false
	}
	return r.WaitedSeconds > *r.WallSeconds/4 && r.WaitedSeconds+*r.WallSeconds > timeout/2
}

// measure returns one of the kind's measures, or zero for an answer that does not count.
func (r Result) measure(name string) (x float64) {
	if r.Judged.Valid {
		_ = json.Unmarshal(r.Judged.Measures[name], &x) // one that is no number counts as 0
	}
	return x
}

// isMissing reports whether no file was handed in. Such a run has no time, unlike a command that writes no file.
func (r Result) isMissing() bool { return r.WallSeconds == nil && r.Reason == judge.NoFile }
