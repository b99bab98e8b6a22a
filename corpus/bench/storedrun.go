package bench

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
)

// storedRun is a benchmark that this one refers to. Problems are matched by their content, so
// that one of a corpus is found again in a published round.
type storedRun struct {
	dir  string
	plan plan
	// names has the earlier name of each problem that both have, by its name now.
	names   map[string]string
	results map[runKey]Result
}

func readStoredRun(dir string, k kind.Handle, problems []problem) (*storedRun, error) {
	p, results, err := load(dir)
	if err != nil {
		return nil, err
	}
	d := k.Describe()
	if p.Kind != d.Name || !maps.Equal(p.Rules, d.For(kind.Judging, d.Values)) {
		return nil, fmt.Errorf("%s holds results of another kind, or under other rules", dir)
	}
	e := &storedRun{dir: dir, plan: p, names: map[string]string{}, results: map[runKey]Result{}}
	for _, r := range results {
		e.results[r.key()] = r.ranked(d)
	}
	alike := map[corpus.ID][]string{}
	for _, old := range p.Problems {
		alike[old.Hash] = append(alike[old.Hash], old.Name)
	}
	for _, now := range problems {
		if names := alike[now.Hash]; names != nil {
			e.names[now.Name] = names[max(slices.Index(names, now.Name), 0)]
		}
	}
	if len(e.names) == 0 {
		return nil, fmt.Errorf("%s has none of these problems", dir)
	}
	return e, nil
}

// sameNamed lists its solvers that have the name of one of these.
func (e *storedRun) sameNamed(solvers []Solver) []Solver {
	return slices.DeleteFunc(slices.Clone(e.plan.Solvers), func(old Solver) bool {
		return !slices.ContainsFunc(solvers, func(s Solver) bool { return s.Name == old.Name })
	})
}

// missed keeps the problems that one of these solvers did not solve or, if none of them ran, that any solver did not.
func (e *storedRun) missed(problems []problem, solvers []Solver) []problem {
	judged := e.sameNamed(solvers)
	if len(judged) == 0 {
		judged = e.plan.Solvers
	}
	return slices.DeleteFunc(slices.Clone(problems), func(p problem) bool {
		name, wasThere := e.names[p.Name]
		isMiss := func(s Solver) bool { return e.results[runKey{s.Name, name}].Verdict != Exact }
		return !wasThere || !slices.ContainsFunc(judged, isMiss)
	})
}
