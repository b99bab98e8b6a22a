package bench

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

// load reads a benchmark. Of lines that tell of one run it keeps the first, and it drops
// those of a run that was never planned.
func load(dir string) (plan, []Result, error) {
	if !Holds(dir) {
		return plan{}, nil, fmt.Errorf("%s is not a benchmark: it has no %s", dir, planName)
	}
	p, results, err := journal.Read(dir)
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
	if s.plan.Files == nil {
		s.plan.Files = map[string]runner.Hashes{}
	}
	if s.plan.Programs == nil {
		s.plan.Programs = map[string]programState{}
	}
	if s.plan.Naming == nil {
		s.plan.Naming = map[string]string{}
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
	if old.Digest != s.plan.Digest {
		s.drop(results, "The puzzle's folder has changed, so the earlier results were dropped.")
		return nil
	}
	results = slices.DeleteFunc(results, func(r Result) bool { return r.Starved })
	running := slices.Clone(s.plan.Solvers)
	for _, before := range old.Solvers {
		own := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Solver != before.Name })
		i := slices.IndexFunc(running, func(now Solver) bool { return now.Name == before.Name })
		switch {
		case len(own) == 0:
		case i < 0 && s.hasLeft(before, old):
			s.drop(own, before.Name+" is no longer among the entrants, and its old results were dropped.")
		case i < 0:
			s.plan.Solvers = append(s.plan.Solvers, before)
			s.reuse(old, before, own)
		case before.answers() != "":
			s.drop(own, "")
		case running[i] != before && (running[i].program() == "" || before.program() == ""):
			return refuse(fmt.Sprintf("of another command under the name %q", before.Name))
		default:
			s.reuseUnlessChanged(old, before, own)
		}
	}
	return nil
}

// hasLeft reports whether an entrant's answers have gone, or were in the class that is being marked again.
func (s *store) hasLeft(entrant Solver, old plan) bool {
	dir := cmp.Or(entrant.answers(), entrant.program())
	if dir == "" {
		return false
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(old.WorkDir, dir)
	}
	return slices.ContainsFunc(s.classDirs, func(class string) bool {
		return class != "" && (!files.Exists(dir) || files.Resolve(filepath.Dir(dir)) == files.Resolve(class))
	})
}

func (s *store) reuseUnlessChanged(old plan, solver Solver, own []Result) {
	switch {
	case s.isGate || old.Programs[solver.Name].Failure != "": // a compiler may have been installed since
		s.drop(own, "")
	case old.Programs[solver.Name].Digest != s.plan.Programs[solver.Name].Digest:
		s.drop(own, "The program of "+solver.Name+" has changed, so it was run again.")
	case solver.command() == "":
		s.reuse(old, solver, own)
	default:
		s.resumeCommand(old, solver, own)
	}
}

func (s *store) reuse(old plan, solver Solver, own []Result) {
	for _, r := range own {
		s.keep(r)
	}
	if recorded := old.Files[solver.Name]; recorded != nil {
		s.plan.Files[solver.Name] = recorded
	}
	if program, isProgram := old.Programs[solver.Name]; isProgram {
		s.plan.Programs[solver.Name] = program
	}
	if known := old.Naming[solver.Name]; known != "" {
		s.plan.Naming[solver.Name] = known
	}
	if solver.isBuiltIn() {
		s.plan.noteVersions(old)
	}
	s.plan.Unconfined = s.plan.Unconfined || old.Unconfined && solver.startsCommands()
}

// drop leaves some old results out, and marks their answers for removal.
func (s *store) drop(own []Result, note string) {
	for _, r := range own {
		at := s.filesOf(r.key())
		s.dropped = append(s.dropped, at.answer, at.stderr)
	}
	s.notes = append(s.notes, fileNote{text: note})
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
