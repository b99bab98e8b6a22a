package bench

import (
	"cmp"
	"slices"

	"github.com/stumper/stumper/kind"
)

// Report holds the results of a benchmark.
type Report struct {
	// Results are in order of problem, and then of solver.
	Results []Result
	// Reused counts those that an earlier run had recorded.
	Reused int
	// Standings has the best solver first.
	Standings []Standing
	// Comparisons are those with Options.Baseline.
	Comparisons []Comparison

	plan        plan
	kind        kind.Handle
	description kind.Description
	problems    map[string]problem
	// bySolver and byProblem have no empty lists.
	bySolver, byProblem map[string][]Result
	// isBest marks the valid answers that no other to their problem beats.
	isBest map[runKey]bool
	// bestMerits is by problem, in a scored puzzle.
	bestMerits map[string]float64
	remarks    []fileNote
}

// Regressed reports whether any solver does worse than in the baseline.
func (r *Report) Regressed() bool {
	return slices.ContainsFunc(r.Comparisons, func(c Comparison) bool { return c.Regressed })
}

// Misses counts the runs whose answers were not exact, with every repeat.
func (r *Report) Misses() (misses int) {
	for _, x := range r.Results {
		if len(x.Repeats) == 0 && x.Verdict != Exact {
			misses++
		}
		for _, repeat := range x.Repeats {
			if repeat.Verdict != Exact {
				misses++
			}
		}
	}
	return misses
}

func (s *store) report(reused int, remarks []fileNote) *Report {
	r := newReport(s.plan, s.kind, s.results)
	r.Reused, r.remarks = reused, slices.Concat(remarks, s.notes, s.lostAnswers())
	r.compare()
	r.Standings = r.rank()
	return r
}

func newReport(p plan, k kind.Handle, results []Result) *Report {
	r := &Report{
		Results: slices.Clone(results), plan: p, kind: k, description: k.Describe(), problems: map[string]problem{},
		bySolver: map[string][]Result{}, byProblem: map[string][]Result{},
	}
	numbers, solvers := map[string]int{}, p.solverNames()
	for _, x := range p.Problems {
		r.problems[x.Name], numbers[x.Name] = x, x.Number
	}
	slices.SortFunc(r.Results, func(a, b Result) int {
		if a.Problem != b.Problem {
			return cmp.Compare(numbers[a.Problem], numbers[b.Problem])
		}
		return slices.Index(solvers, a.Solver) - slices.Index(solvers, b.Solver)
	})
	for _, x := range r.Results {
		r.bySolver[x.Solver] = append(r.bySolver[x.Solver], x)
		r.byProblem[x.Problem] = append(r.byProblem[x.Problem], x)
	}
	return r
}

// compare sets the answers to each problem against each other.
func (r *Report) compare() {
	r.isBest, r.bestMerits = map[runKey]bool{}, bestMerits(r.Results)
	for _, results := range r.byProblem {
		var verdicts []kind.Verdict
		for _, x := range results {
			verdicts = append(verdicts, x.Judged)
		}
		best := slices.MaxFunc(verdicts, kind.Verdict.Compare)
		for i, v := range verdicts {
			r.isBest[results[i].key()] = v.Valid && v.Compare(best) == 0
		}
	}
}
