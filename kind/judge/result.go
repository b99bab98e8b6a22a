package judge

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stumper/stumper/internal/runner"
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

// Result is what a solver did with a problem.
type Result struct {
	Verdict Verdict
	// Reason says why there is no valid answer, or what went wrong after there was one.
	Reason string
	// Judged is the judge's verdict. It is not valid if the run gave no answer that counts.
	Judged         kind.Verdict
	Answer, Stderr string
	// Crashed has the error and the place that are in the Reason of a crash.
	Crashed Crashed
	// StartErr is set if the shell could not find or run the command.
	StartErr error
	// Starved says that other programs kept it waiting so long that it was stopped before its time was up.
	Starved bool
	Usage
}

// Why says in one line why an answer is not exact.
func (r Result) Why() string {
	if r.Verdict == Partial {
		return strings.TrimSuffix("not exact: "+r.Judged.Summary+"; "+r.Reason, "; ")
	}
	return r.Reason
}

// Usage is what a run took.
type Usage struct {
	// HasRun is false for an answer that was handed in, and a program that could not be built. The rest is then zero.
	HasRun bool
	// Time is what the run would have taken on an idle machine, and Waited how much longer it did take.
	Time, Waited time.Duration
	// IsMeasured is false where the system does not tell CPU and PeakBytes.
	IsMeasured bool
	CPU        time.Duration
	PeakBytes  int64
}

// Work is the CPU time where that is measured, and otherwise the Time.
func (u Usage) Work() time.Duration {
	if u.IsMeasured {
		return u.CPU
	}
	return u.Time
}

// output is a run before it is judged.
type output struct {
	runner.Result
	answer string
	hasRun bool
	// isBuiltIn says that an empty answer is meant, if it is valid.
	isBuiltIn bool
	// mustEndWell says that no answer counts after a crash or a timeout.
	mustEndWell bool
}

func (out output) judge(ctx context.Context, p kind.Problem) (r Result, err error) {
	r = Result{Answer: out.answer, Stderr: out.Stderr, Starved: out.Starved}
	r.Usage = Usage{out.hasRun, out.Time, out.Waited, out.IsMeasured, out.CPU, out.PeakBytes}
	if isVoid := out.OverMemory || out.mustEndWell && (out.TimedOut || out.Failure != ""); !isVoid {
		if r.Judged, err = p.Check(ctx, out.answer); err != nil {
			return Result{}, err
		}
	}
	if out.Failure != "" {
		r.Crashed = runner.CrashIn(out.Stderr)
	}
	r.Verdict, r.Reason = out.verdictOf(r.Judged, strings.TrimSuffix(out.Failure+": "+r.Crashed.String(), ": "))
	if r.Verdict != Exact && r.Verdict != Partial {
		r.Reason += runner.ClosedNote(out.Result)
		r.Judged.Valid, r.Judged.Exact, r.Judged.Reason = false, false, r.Reason
	} else if r.Verdict == Partial && out.Closed != "" {
		r.Reason = strings.TrimPrefix(r.Reason+runner.ClosedNote(out.Result), "; ")
	}
	if out.NotFound {
		r.StartErr = errors.New("cannot be run: " + r.Crashed.String() + runner.ClosedNote(out.Result))
	}
	return r, nil
}

func (out output) verdictOf(judged kind.Verdict, crash string) (verdict Verdict, reason string) {
	// An empty text is a valid way to place no pieces, but far likelier to be a solver's silence.
	isEmpty := strings.TrimSpace(out.answer) == ""
	isSilence := isEmpty && (!out.isBuiltIn || out.TimedOut)
	hasEndedWell := !out.TimedOut && out.Failure == "" && out.OutputFlaw == ""
	switch {
	case out.OverMemory:
		return Memory, "it held " + humanize.IBytes(uint64(out.PeakBytes)) + ", which is over the cap"
	case judged.Exact && (!isEmpty || hasEndedWell):
		return Exact, out.afterAnswer(crash)
	case judged.Valid && !isSilence:
		return Partial, out.afterAnswer(crash)
	case out.Starved:
		return Timeout, "other programs kept it from a fair run"
	case out.TimedOut:
		return Timeout, "no valid answer in time"
	case out.Failure != "":
		return Crash, crash
	case out.OutputFlaw != "":
		return Invalid, out.OutputFlaw
	case isEmpty:
		return Invalid, NoAnswer
	}
	return Invalid, judged.Reason
}

func (out output) afterAnswer(crash string) string {
	switch {
	case out.TimedOut && out.Killed:
		return "after its answer, it ran on until it was killed"
	case out.Failure != "":
		return "after its answer, it crashed with " + crash
	}
	return ""
}

// NoFile is the Reason of a run whose answer is to be in a file that is not there, and NoAnswer that of a run
// that printed nothing.
const (
	NoFile   = runner.NoFile
	NoAnswer = "there was no answer"
)
