package bench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// fileNote is about the files that a report was made from: those of one solver, if it names one.
type fileNote struct{ solver, text string }

// lostAnswers says so if answers that were kept have been deleted.
func (s *store) lostAnswers() []fileNote {
	lost := 0
	for _, r := range s.results {
		if s.folder != nil && !files.Exists(s.folder.Path(s.filesOf(r.key()).answer)) {
			lost++
		}
	}
	if lost == 0 {
		return nil
	}
	const format = "The files of %s have been deleted. Their results stand, and --fresh makes them again."
	return []fileNote{{text: fmt.Sprintf(format, text.Count(lost, "answer"))}}
}

func printable(lines []string) []string {
	kept := []string{}
	for _, line := range lines {
		if line != "" {
			kept = append(kept, text.Printable(line))
		}
	}
	return kept
}

// warnings say why the figures are not those of a whole benchmark.
func (r *Report) warnings() []string {
	var lines []string
	if r.plan.Shard.Of > 1 {
		lines = append(lines, fmt.Sprintf("Incomplete: this is only shard %s. stumper merge joins it with the others.",
			r.plan.Shard))
	}
	if r.plan.ChosenFrom > 0 {
		lines = append(lines, fmt.Sprintf("Only %d of the set's %d problems were chosen.",
			len(r.plan.Problems), r.plan.ChosenFrom))
	}
	lines = append(lines, r.gaps(), r.plan.uncapped(), r.plan.unconfined(), r.unfairness())
	for _, s := range r.plan.Solvers {
		if s.command() != "" && crashesAlways(r.bySolver[s.Name]) {
			lines = append(lines, fmt.Sprintf("%s crashed on every problem: check its command.", s.Name))
		}
	}
	return printable(append(lines, r.plan.neverRun()...))
}

func crashesAlways(results []Result) bool {
	return len(results) > 0 && !slices.ContainsFunc(results, func(r Result) bool { return r.Verdict != Crash })
}

// unfairness tells of misses that other programs may have caused.
func (r *Report) unfairness() string {
	var starved, hurried int
	for _, x := range r.Results {
		if x.Starved {
			starved++
		} else if x.mayHaveBeenHurried(r.plan.Timeout) {
			hurried++
		}
	}
	switch {
	case starved > 0:
		return fmt.Sprintf("Not fair: the machine was so busy that %s had to be stopped early. "+
			"Run the same command again when it is idle.", text.Count(starved, "run"))
	case hurried > 0:
		return fmt.Sprintf("Perhaps not fair: %s had to wait for a core, and then gave up near the timeout. "+
			"A solver that watches the clock does better on an idle machine.", text.Count(hurried, "run"))
	}
	return ""
}

func (r *Report) gaps() string {
	var short []string
	for _, s := range r.Standings {
		if s.Runs < r.plan.dueOf(s.Solver) {
			short = append(short, fmt.Sprintf("%s has run %d", s.Solver, s.Runs))
		}
	}
	if short == nil {
		return ""
	}
	gaps := fmt.Sprintf("Incomplete: of %s, %s. The benchmark was interrupted, or the solvers ran on different sets.",
		text.Count(len(r.plan.Problems), "problem"), text.Some(short))
	if common := len(r.common()); common > 0 && len(r.bySolver) > 1 {
		gaps += fmt.Sprintf(" They are ranked by the %d that all have run.", common)
	}
	return gaps
}

// uncapped says where a cap on memory does not hold.
func (p plan) uncapped() string {
	var inside []string
	for _, s := range p.Solvers {
		if s.isBuiltIn() && p.KindPath == "" {
			inside = append(inside, s.Name)
		}
	}
	switch {
	case p.Memory == 0:
	case !p.MemoryEnforced:
		return "The cap on memory is not enforced: that needs Linux, with /proc."
	case inside != nil:
		return "The cap on memory is not enforced for what runs inside bench: " + strings.Join(inside, ", ") +
			". To cap Stumper's solver, run it as a command, such as 'stumper solve --timeout {timeout} {problem}'."
	}
	return ""
}

func (p plan) unconfined() string {
	if p.Unconfined {
		return runner.UnconfinedWarning
	}
	return ""
}

// notes say how to read the figures.
func (r *Report) notes() []string {
	notes := []string{r.rankingRule()}
	add := func(isDue bool, note string) {
		if isDue {
			notes = append(notes, note)
		}
	}
	add(slices.ContainsFunc(r.Standings, func(s Standing) bool { return s.PAR2 != nil }), fmt.Sprintf(
		"PAR-2 is the mean time, with a miss counted as twice the timeout of %gs. The median time is of exact answers.",
		r.plan.Timeout))
	add(r.plan.Repeat > 1, fmt.Sprintf("Each run was made %d times, and the median one counts. "+
		"Spread is half the range of a run's times, at the median.", r.plan.Repeat))
	waited := slices.DeleteFunc(slices.Clone(r.Results), func(x Result) bool {
		return x.WaitedSeconds < r.plan.Timeout/10
	})
	add(len(waited) > 0, fmt.Sprintf("The machine was busy. %s had to wait for a core, and that time was not counted.",
		text.Count(len(waited), "run")))
	add(r.plan.Challenges, "Nobody was run on a challenge of their own.")
	add(r.plan.Grace > 0, fmt.Sprintf("A command got SIGTERM at the timeout, and %gs more to answer.", r.plan.Grace))
	add(r.plan.MemoryEnforced, "A command's processes could hold "+humanize.IBytes(uint64(r.plan.Memory))+" together.")
	d := r.description
	add(d.Rank != "", fmt.Sprintf("Answers rank by %s, and then by %s.", d.Rank, d.Quality))
	add((d.Rank != "" || d.Scores != "") && r.isBest != nil, "Best counts the answers that no other beats.")
	add(r.plan.Earlier != nil, "Some results of built-in solvers are those of Stumper "+
		text.Alternatives(r.plan.Earlier)+". --fresh makes them again.")
	add(r.Reused > 0, fmt.Sprintf("An earlier run made %d of these results. --fresh makes them again.", r.Reused))
	notes = append(notes, r.biasNote())
	for _, s := range r.Standings {
		notes = append(notes, r.afterAnswerNote(s.Solver), r.flakinessNote(s.Solver))
	}
	for _, remark := range r.remarks {
		notes = append(notes, remark.text)
	}
	return printable(notes)
}

func (r *Report) rankingRule() string {
	if len(r.Standings) < 2 {
		return ""
	}
	if better := r.description.Scores; better != "" {
		return fmt.Sprintf("A %s score is better. Solvers rank by their mean score relative to the best of any solver. "+
			"An exact answer is at least as good as the key.", better)
	}
	if order := r.description.Order; order != nil {
		return "Solvers rank by mean " + strings.Join(order, ", then by mean ") + ", then by time."
	}
	measures := "mean " + r.description.Quality
	if r.description.Rank != "" {
		measures = "mean " + r.description.Rank + " and " + r.description.Quality
	}
	return fmt.Sprintf("Solvers rank by exact answers, then by %s, then by time. "+
		"Those that are exact on under %g%% of the problems come after the rest, by %[1]s first.", measures, 100*rarelyExact)
}

func (r *Report) biasNote() string {
	chosen := 0
	for _, p := range r.plan.Problems {
		if p.Level == kind.Hard || p.Level == kind.Brutal {
			chosen++
		}
	}
	if hasRun := slices.Contains(r.plan.Solvers, Solver{Name: Bundled}); chosen == 0 || !hasRun {
		return ""
	}
	return fmt.Sprintf("%d of %s were chosen to defeat the bundled solver, so the comparison is biased against it.",
		chosen, text.Count(len(r.plan.Problems), "problem"))
}

// afterAnswerNote tells of a solver that crashed or hung after a valid answer.
func (r *Report) afterAnswerNote(solver string) string {
	isOther := func(x Result) bool { return !x.Judged.Valid || x.Reason == "" }
	troubled := slices.DeleteFunc(slices.Clone(r.bySolver[solver]), isOther)
	if len(troubled) == 0 {
		return ""
	}
	return fmt.Sprintf("%s did not end well in %s whose answers count. On %s, %s.",
		solver, text.Count(len(troubled), "run"), troubled[0].Problem, troubled[0].Reason)
}

func (r *Report) flakinessNote(solver string) string {
	var problems []string
	for _, x := range r.bySolver[solver] {
		if !x.repeatsAgree() {
			problems = append(problems, x.Problem)
		}
	}
	if problems == nil {
		return ""
	}
	return fmt.Sprintf("The repeats of %s did not all end alike on %s.", solver, text.Some(problems))
}
