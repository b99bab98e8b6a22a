package bench

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

// load reads a benchmark. Of lines that tell of one run it keeps the first, and it drops
// those of a run that was never planned.
func load(dir string) (plan, []Result, error) {
	if !Holds(dir) {
		return plan{}, nil, fmt.Errorf("%s is not a benchmark: it has no %s", dir, planName)
	}
	p, err := files.ReadVersioned[plan](filepath.Join(dir, planName), planFormat)
	if err != nil {
		return p, nil, err
	}
	results, err := files.ReadLines[Result](filepath.Join(dir, resultsName))
	isDue := map[runKey]bool{}
	for _, pair := range p.runKeys() {
		isDue[pair] = true
	}
	return p, slices.DeleteFunc(results, func(r Result) bool {
		wasDue := isDue[r.key()]
		isDue[r.key()] = false
		return !wasDue
	}), err
}

// resume takes over the results that are there, if they are comparable with new ones.
// Solvers and problems may be added. Answers that were handed in are marked again.
func (s *store) resume(old plan, results []Result) error {
	if len(results) == 0 {
		return nil
	}
	refuse := func(why string) error {
		return setting.Errorf("%s holds results %s: add {fresh} to start over, or choose another {out}", s.folder.Dir, why)
	}
	if why := old.differs(s.plan); why != "" {
		return refuse(why)
	}
	if old.Shard != s.plan.Shard {
		return refuse("of shard " + old.Shard.String())
	}
	hashes := map[string]corpus.ID{}
	for _, p := range s.plan.Problems {
		hashes[p.Name] = p.Hash
	}
	if i := slices.IndexFunc(old.Problems, func(p problem) bool { return hashes[p.Name] != p.Hash }); i >= 0 {
		return refuse(fmt.Sprintf("for the problem %q, which has changed or gone", old.Problems[i].Name))
	}
	solvers := slices.Clone(s.plan.Solvers)
	for _, before := range old.Solvers {
		ran := func(r Result) bool { return r.Solver == before.Name }
		switch i := slices.IndexFunc(solvers, func(now Solver) bool { return now.Name == before.Name }); {
		case !slices.ContainsFunc(results, ran):
			continue
		case i < 0:
			solvers = append(solvers, before)
		case before.Answers != "":
			results = slices.DeleteFunc(results, ran)
		case solvers[i] != before:
			return refuse(fmt.Sprintf("of another command under the name %q", before.Name))
		}
		if before.isBuiltIn() {
			s.plan.noteVersions(old)
		}
	}
	s.plan.Solvers = solvers
	for _, r := range results {
		s.keep(r)
	}
	return nil
}

// noteVersions records the versions whose built-in solvers made an earlier plan's results.
func (p *plan) noteVersions(old plan) {
	versions := slices.Concat(p.Earlier, old.Earlier, []string{old.Version})
	versions = slices.DeleteFunc(versions, func(v string) bool { return v == p.Version })
	p.Earlier = slices.Compact(slices.Sorted(slices.Values(versions)))
}

// differs says how p's results would not be comparable with other's.
func (p plan) differs(other plan) string {
	switch {
	case p.Kind != other.Kind || !maps.Equal(p.Rules, other.Rules):
		return "under other rules"
	case p.Timeout != other.Timeout:
		return fmt.Sprintf("with a timeout of %gs", p.Timeout)
	case p.Grace != other.Grace:
		return fmt.Sprintf("with a grace of %gs", p.Grace)
	case p.Memory != other.Memory && p.Memory == 0:
		return "with no cap on memory"
	case p.Memory != other.Memory:
		return "with a cap of " + humanize.IBytes(uint64(p.Memory))
	case p.Repeat != other.Repeat:
		return "of " + text.Count(max(p.Repeat, 1), "run") + " each"
	}
	return ""
}
