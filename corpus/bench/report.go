package bench

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

// Report holds the results of a benchmark.
type Report struct {
	// Results are in order of problem, and then of solver.
	Results []Result
	// Reused counts those that an earlier run had recorded.
	Reused int

	plan     plan
	kind     kind.Handle
	problems map[string]problem
	// points is by solver and problem, and nil if the kind or the set has none.
	points map[pairing]float64
	// isBest marks the valid answers that no other to their problem beats.
	isBest map[pairing]bool
	// remarks are about the files that it was made from.
	remarks []string
}

func (s *store) report(reused int, remarks []string) *Report {
	r := &Report{
		Results: slices.Clone(s.results), Reused: reused, plan: s.plan, kind: s.kind, problems: map[string]problem{},
	}
	for _, p := range s.plan.Problems {
		r.problems[p.Name] = p
	}
	solvers := r.solvers()
	slices.SortFunc(r.Results, func(a, b Result) int {
		if a.Problem != b.Problem {
			return r.problems[a.Problem].Number - r.problems[b.Problem].Number
		}
		return slices.Index(solvers, a.Solver) - slices.Index(solvers, b.Solver)
	})
	r.remarks = append(remarks, s.lostAnswers()...)
	r.compare()
	return r
}

func (r *Report) solvers() []string {
	var names []string
	for _, s := range r.plan.Solvers {
		names = append(names, s.Name)
	}
	return names
}

// lostAnswers says so if answers that were kept have been deleted.
func (s *store) lostAnswers() []string {
	lost := 0
	for _, r := range s.results {
		if s.folder != nil && !files.Exists(s.folder.Path(s.filesOf(r.pairing()).answer)) {
			lost++
		}
	}
	if lost == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The files of %s have been deleted. Their results stand, and --fresh makes them again.",
		text.Count(lost, "answer"))}
}

// compare sets the answers to each problem against each other. Points are those of a
// contest with these solvers as its only entrants.
func (r *Report) compare() {
	contest, hasPoints := r.kind.Rules().(kind.Contested)
	hasPoints = hasPoints && !slices.ContainsFunc(r.plan.Problems, func(p problem) bool { return p.KeySize == 0 })
	if hasPoints {
		r.points = map[pairing]float64{}
	}
	r.isBest = map[pairing]bool{}
	for rest := r.Results; len(rest) > 0; {
		var verdicts []kind.Verdict
		for len(verdicts) < len(rest) && rest[len(verdicts)].Problem == rest[0].Problem {
			verdicts = append(verdicts, rest[len(verdicts)].Judged)
		}
		best := slices.MaxFunc(verdicts, kind.Verdict.Compare)
		for i, v := range verdicts {
			r.isBest[rest[i].pairing()] = v.Valid && v.Compare(best) == 0
		}
		if hasPoints {
			for i, points := range contest.Points(r.problems[rest[0].Problem].KeySize, verdicts) {
				r.points[rest[i].pairing()] = points
			}
		}
		rest = rest[len(verdicts):]
	}
}

func (r *Report) notes() []string {
	notes := []string{fmt.Sprintf("PAR-2 is the mean time, with a miss counted as twice the timeout of %gs. "+
		"The median time is of exact answers.", r.plan.Timeout)}
	if r.plan.Grace > 0 {
		notes = append(notes, fmt.Sprintf("A command got SIGTERM at the timeout, and %gs more to answer.", r.plan.Grace))
	}
	if d := r.kind.Describe(); d.Rank != "" {
		notes = append(notes, fmt.Sprintf("Answers rank by %s, and then by %s. Best counts those that no other beats.",
			d.Rank, d.Quality))
	}
	if r.plan.Earlier != nil {
		notes = append(notes,
			fmt.Sprintf("Some results of built-in solvers are those of Stumper %s. --fresh makes them again.",
				text.Printable(text.Alternatives(r.plan.Earlier))))
	}
	if r.points != nil {
		notes = append(notes, "Points follow the contest's rule, with these solvers as its only entrants.")
	}
	chosen := 0
	for _, p := range r.plan.Problems {
		if p.Level == kind.Hard || p.Level == kind.Brutal {
			chosen++
		}
	}
	if chosen > 0 {
		notes = append(notes, fmt.Sprintf("%d of %s were chosen to defeat the bundled solver, "+
			"so the comparison is biased against it.", chosen, text.Count(len(r.plan.Problems), "problem")))
	}
	return slices.Concat(notes, r.aftermaths(), r.remarks)
}

// aftermaths names the solvers that crashed or hung after a valid answer.
func (r *Report) aftermaths() (notes []string) {
	for _, solver := range r.solvers() {
		isOther := func(x Result) bool { return x.Solver != solver || !x.Judged.Valid || x.Reason == "" }
		if troubled := slices.DeleteFunc(slices.Clone(r.Results), isOther); len(troubled) > 0 {
			notes = append(notes, text.Printable(fmt.Sprintf("%s did not end well in %s whose answers count. On %s, %s.",
				solver, text.Count(len(troubled), "run"), troubled[0].Problem, troubled[0].Reason)))
		}
	}
	return notes
}

// WriteText writes the report's tables for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	var out strings.Builder
	for _, t := range r.tables() {
		out.WriteString(text.Table(t.Rows) + "\n")
	}
	_, err := io.WriteString(w, out.String()+strings.Join(r.notes(), "\n")+"\n")
	return err
}

func (s *store) writeReport(r *Report) error {
	if s.folder == nil {
		return nil
	}
	if err := errors.Join(s.restoreMissed(), s.folder.Save(csvName, r.writeCSV)); err != nil {
		return err
	}
	return s.folder.Save(pageName, func(w io.Writer) error { return s.writePage(w, r) })
}
