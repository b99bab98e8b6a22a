package stump

import (
	"fmt"
	"strings"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// Failure is a case, and what the solver did with it.
type Failure struct {
	ID corpus.ID `json:"id"`
	// Verdict is partial, invalid, crash, timeout or memory, as in a benchmark.
	Verdict string `json:"verdict"`
	Reason  string `json:"reason"`
	// Size is that of the case, and FoundSize what it was before shrinking.
	Size      int `json:"size"`
	FoundSize int `json:"found_size"`
	// Traits are those that the case has and the solver's successes lack.
	Traits []kind.Trait `json:"traits"`
	// The solver failed in FailedRuns of the Runs that were made on this case. Unsteady says that these differ.
	FailedRuns int  `json:"failed_runs"`
	Runs       int  `json:"runs"`
	Unsteady   bool `json:"unsteady"`
	// Earlier says that the case was in the suite already, and Unfinished that shrinking it was cut short.
	Earlier    bool `json:"earlier"`
	Unfinished bool `json:"unfinished"`
	// Repeat is a command line that shows the failure again. It is empty without Options.Out.
	Repeat string `json:"repeat"`

	Problem string `json:"-"`
	Key     string `json:"-"`
	Answer  string `json:"-"`
	Stderr  string `json:"-"`
}

// Remarks says in a few sentences what there is to know of a case beside its reason.
func (f Failure) Remarks() (remarks []string) {
	if len(f.Traits) > 0 {
		var traits []string
		for _, t := range f.Traits {
			traits = append(traits, string(t))
		}
		remarks = append(remarks, "It has "+strings.Join(traits, " and ")+", unlike most problems that were solved.")
	}
	if f.Unsteady {
		remarks = append(remarks, fmt.Sprintf("The failure is unsteady: it came in %d of %d runs.", f.FailedRuns, f.Runs))
	}
	if f.Earlier {
		remarks = append(remarks, "It is an earlier case, and still fails.")
	}
	if f.Unfinished {
		remarks = append(remarks, "Time ran out while it was being shrunk, so a smaller case may exist.")
	}
	return remarks
}

// Report is the result of a search.
type Report struct {
	Failures []Failure `json:"failures"`
	// Runs counts those of the solver under test, and Slowest is the CPU time of its slowest exact answer.
	Runs    int           `json:"runs"`
	Slowest time.Duration `json:"-"`
	// EarlierCases counts those that were in the suite already.
	EarlierCases int      `json:"earlier_cases"`
	Warnings     []string `json:"warnings,omitempty"`
}

// report must not be called while a run goes on.
func (s *session) report() Report {
	report := Report{
		Failures: []Failure{}, Runs: s.tally.progress.Runs, Slowest: s.tally.progress.Slowest, Warnings: s.warnings(),
	}
	if s.earlier != nil {
		report.EarlierCases = len(s.earlier.Entries)
	}
	for _, f := range s.kept {
		id := corpus.IDOf(f.text)
		hints, _ := s.tally.hints(f)
		report.Failures = append(report.Failures, Failure{
			ID: id, Verdict: string(f.result.Verdict), Reason: f.reason(), Size: f.size, FoundSize: f.foundSize,
			Traits: append([]kind.Trait{}, hints...), Repeat: s.repeatLine(f),
			FailedRuns: f.failed, Runs: f.runs, Unsteady: !f.isSteady(), Earlier: f.isEarlier, Unfinished: f.isUnfinished,
			Problem: f.text, Key: f.key, Answer: f.result.Answer, Stderr: f.result.Stderr,
		})
	}
	return report
}

func (s *session) warnings() (warnings []string) {
	leftOut := func(why kind.Rejection, noun, rest string) {
		if n := s.tally.leftOut[why]; n > 0 {
			warnings = append(warnings, "Left out: "+text.Count(n, noun)+" "+rest+".")
		}
	}
	leftOut(tooHard, "case", fmt.Sprintf("that %s did not solve within %s", s.reference.Name, s.Timeout/4))
	leftOut(unfair, "run", "that other programs kept waiting too long")
	leftOut(kind.NoKey, "problem", "for which the reference solver found no accepted answer")
	if s.hasMore {
		warnings = append(warnings, "The solver also failed in another way. Raise the count of cases to keep that too.")
	}
	if !s.tally.hasSolved() && len(s.kept) > 0 && !s.kept[0].isEarlier {
		warnings = append(warnings, s.against.Name+" solved no problem at all: check its command, "+
			"and that it is a solver for the kind "+s.handle.String()+".")
	}
	return warnings
}

func (t trial) reason() string {
	switch {
	case t.result.Verdict == judge.Timeout:
		return "no valid answer within " + t.limit.Round(time.Millisecond).String()
	case t.result.Verdict == judge.Partial && t.fault.isSlow():
		return "not exact in time: " + t.result.Judged.Summary
	}
	return t.result.Why()
}

func (s *session) repeatLine(f finding) string {
	if s.Out == "" {
		return ""
	}
	solver := s.against
	if solver.Name == solver.Command {
		solver.Name = "mine"
	}
	line := fmt.Sprintf("stumper bench %s --only %s --timeout %s --solver %s",
		text.ShellWord(s.Out), corpus.IDOf(f.text), s.Timeout, text.ShellWord(solver.String()))
	if path := s.handle.Describe().Path; path != "" {
		line += " --kind " + text.ShellWord(path)
	}
	if s.Memory > 0 {
		line += fmt.Sprintf(" --memory %dB", s.Memory)
	}
	if !f.isSteady() {
		line += fmt.Sprintf(" --repeat %d --strict", runsToShow(f.rate()))
	}
	return line
}
