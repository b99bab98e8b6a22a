package stump

import (
	"regexp"
	"strings"
	"time"

	"github.com/stumper/stumper/kind/judge"
)

// fault is what stays the same while a failure shrinks. Its zero value is a success.
type fault struct {
	// verdict is Timeout for every run that was too slow, however it ended.
	verdict judge.Verdict
	// detail is the error of a crash or the rule that an answer broke, without what varies from case to case.
	detail string
	// place is where in its source the solver crashed, if it said.
	place string
}

var tooSlow = fault{verdict: judge.Timeout}

func (f fault) isFailure() bool { return f != fault{} }

func (f fault) isSlow() bool { return f == tooSlow }

func (f fault) isWrongAnswer() bool { return f.verdict == judge.Invalid || f.verdict == judge.Partial }

// particulars matches what is quoted, a number or a list of them, and the plural that may follow.
var particulars = regexp.MustCompile(`"[^"]*"|\B'[^']*'|` +
	`[-(\[]*(0x[0-9a-f]+|\d)([-+\d\s,./()\[\]]|e[-+\d])*(st|nd|rd|th)?|s\b`)

func withoutParticulars(reason string) string {
	return strings.Join(strings.Fields(particulars.ReplaceAllString(reason, " ")), " ")
}

// faultOf takes a run that used the given share of its time or more, and may have given up, as too slow.
func faultOf(r judge.Result, limit, patience time.Duration) fault {
	switch {
	case r.Verdict == judge.Exact:
		return fault{}
	case r.Verdict == judge.Memory:
		return fault{verdict: r.Verdict}
	case r.Verdict == judge.Timeout || r.Time >= limit || r.Time >= patience && mayHaveGivenUp(r):
		return tooSlow
	case r.Verdict == judge.Crash:
		status, _, _ := strings.Cut(r.Reason, ": ")
		return fault{r.Verdict, status + withoutParticulars(r.Crashed.Error), r.Crashed.Place}
	case r.Verdict == judge.Partial:
		return fault{verdict: r.Verdict, place: r.Crashed.Place}
	}
	return fault{verdict: r.Verdict, detail: withoutParticulars(r.Reason)}
}

// mayHaveGivenUp reports whether a run ended as a solver does that watches the clock: with its best so far, or
// with nothing.
func mayHaveGivenUp(r judge.Result) bool {
	isPlainExit := r.Verdict == judge.Crash && r.Crashed.Place == "" && strings.HasPrefix(r.Reason, "exit")
	return r.Verdict == judge.Partial || r.Reason == judge.NoAnswer || r.Reason == judge.NoFile || isPlainExit
}

// isUnfair reports whether other programs kept a run waiting so long that its failure may be their doing.
func isUnfair(r judge.Result) bool {
	const leastWait = 200 * time.Millisecond
	return r.Verdict != judge.Exact && (r.Starved || mayHaveGivenUp(r) && r.Waited > max(r.Time/2, leastWait))
}

// failsLike reports whether a trial shows the same fault as an original.
//
// A partial answer must also be about as good. One item left out is a larger share of a smaller problem, so the
// loss may grow as the size falls. But an answer that was nearly right stays so.
func (t trial) failsLike(original trial) bool {
	if t.fault != original.fault || t.fault.verdict != judge.Partial {
		return t.fault == original.fault
	}
	const leastLoss, nearlyRight, stillNear, leeway = 0.001, 0.02, 0.1, 3
	was, is := max(1-original.result.Judged.Quality, leastLoss), max(1-t.result.Judged.Quality, leastLoss)
	growth := max(float64(original.size)/float64(max(t.size, 1)), 1)
	return is >= was/leeway && is <= was*growth*leeway && (was > nearlyRight || is <= stillNear)
}
