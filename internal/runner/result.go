package runner

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stumper/stumper/internal/runner/internal/supervise"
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

// Result is what a solver did with a problem.
type Result struct {
	Verdict Verdict
	// Reason says why there is no valid answer, or what went wrong after there was one.
	Reason string
	// Judged is the judge's verdict. It is not valid if the run gave no answer that counts.
	Judged         kind.Verdict
	Answer, Stderr string
	// StartErr is set if the shell could not find or run the command.
	StartErr error
	Usage
}

// Usage is what a run took. Its fields are nil where they were not measured.
type Usage struct {
	Wall, CPU *time.Duration
	PeakBytes *int64
}

// output is a run before it is judged.
type output struct {
	supervise.Result
	usage Usage
	// isBuiltIn says that an empty answer is meant, if it is valid.
	isBuiltIn bool
}

func (out output) judge(ctx context.Context, p kind.Problem) (r Result, err error) {
	r = Result{Answer: out.Answer, Stderr: out.Stderr, Usage: out.usage}
	if !out.OverMemory {
		r.Judged, err = p.Check(ctx, out.Answer)
	}
	r.Verdict, r.Reason = verdictOf(r.Judged, out)
	if r.Verdict != Exact && r.Verdict != Partial {
		r.Judged.Valid, r.Judged.Reason = false, r.Reason
	}
	if out.NotFound {
		r.StartErr = errors.New("cannot be run: " + stderrSummary(out.Stderr))
	}
	return r, err
}

func verdictOf(judged kind.Verdict, out output) (verdict Verdict, reason string) {
	// An empty text is a valid way to place no pieces, but far likelier to be a solver's silence.
	isSilence := strings.TrimSpace(out.Answer) == "" && (!out.isBuiltIn || out.TimedOut)
	switch {
	case out.OverMemory:
		return Memory, "it held " + humanize.IBytes(uint64(out.PeakBytes)) + ", which is over the cap"
	case judged.Exact:
		return Exact, afterAnswer(out)
	case judged.Valid && !isSilence:
		return Partial, afterAnswer(out)
	case out.TimedOut:
		return Timeout, "no valid answer in time"
	case out.Crash != "":
		return Crash, crashOf(out)
	case out.NoAnswer != "":
		return Invalid, out.NoAnswer
	case strings.TrimSpace(out.Answer) == "":
		return Invalid, "there was no answer"
	}
	return Invalid, judged.Reason
}

func afterAnswer(out output) string {
	switch {
	case out.TimedOut && out.Killed:
		return "after its answer, it ran on until it was killed"
	case out.Crash != "":
		return "after its answer, it crashed with " + crashOf(out)
	}
	return ""
}

func crashOf(out output) string {
	return strings.TrimSuffix(out.Crash+": "+stderrSummary(out.Stderr), ": ")
}

// stderrSummary returns the last few lines of standard error, less the indented ones of a stack trace.
func stderrSummary(stderr string) string {
	const mostLines, mostLetters = 3, 200
	stderr = text.WithoutEscapes(stderr)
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

// NoFile is the Reason of a run whose answer is to be in a file that is not there.
const NoFile = supervise.NoFile
