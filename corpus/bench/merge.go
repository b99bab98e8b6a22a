package bench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
)

// Merge joins the shards of a benchmark in the folder out, and writes their report.
// It asks kindOf for the kind that the shards name. If that is nil, it takes a registered one.
func Merge(
	dirs []string, out string, kindOf func(kind.Name, kind.Values) (kind.Handle, error),
) (report *Report, err error) {
	whole, results, err := loadShards(dirs)
	if err != nil {
		return nil, err
	}
	if kindOf == nil {
		kindOf = kind.LookupJudging
	}
	k, err := kindOf(whole.Kind, whole.Rules)
	if err != nil {
		return nil, err
	}
	s, err := openStore(whole, k, storeOptions{dir: out, inputs: dirs, isGate: true})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	for i, dir := range dirs {
		for _, r := range results[i] {
			if !s.recorded[r.key()] {
				if err := s.copyResult(dir, r); err != nil {
					return nil, err
				}
			}
		}
	}
	report = s.report(0, nil)
	return report, s.writeReport(context.Background(), report)
}

func loadShards(dirs []string) (whole plan, results [][]Result, err error) {
	if len(dirs) == 0 {
		return whole, nil, errors.New("there are no shards to merge")
	}
	var shards []corpus.Shard
	var problems []problem
	for i, dir := range dirs {
		p, rs, err := load(dir)
		if err != nil {
			return whole, nil, err
		}
		if p.Shard.Of <= 1 && len(dirs) > 1 {
			return whole, nil, setting.Errorf("%s is a whole benchmark, not a shard. To compare its solvers with others, "+
				"run bench with those and {out} %[1]s, or with {baseline} %[1]s", dir)
		}
		if i == 0 {
			whole = p
		}
		why := p.differs(whole)
		switch {
		case p.Digest != whole.Digest:
			why = "of another version of the puzzle's folder"
		case p.Set != whole.Set:
			why = "for other problems"
		case !slices.Equal(p.Solvers, whole.Solvers) || !sameFiles(p, whole):
			why = "of other solvers"
		case len(rs) < len(p.runKeys()):
			return whole, nil, fmt.Errorf("%s (shard %s) is not finished: run its bench command again", dir, p.Shard)
		}
		if why != "" {
			return whole, nil, fmt.Errorf("%s does not match %s: it holds results %s", dir, dirs[0], why)
		}
		if slices.ContainsFunc(p.Solvers, Solver.isBuiltIn) {
			whole.noteVersions(p)
		}
		whole.Unconfined = whole.Unconfined || p.Unconfined
		shards = append(shards, p.Shard)
		problems = append(problems, p.Problems...)
		results = append(results, rs)
	}
	slices.SortFunc(problems, func(a, b problem) int { return a.Number - b.Number })
	whole.Shard, whole.Problems = corpus.Shard{}, problems
	return whole, results, corpus.CheckShards(shards, dirs)
}

// copyResult records a result from another folder, with those of its files that are still there.
func (s *store) copyResult(dir string, r Result) error {
	contents := map[outputs.Name]string{}
	for _, name := range s.filesOf(r.key()).all() {
		data, err := os.ReadFile(filepath.Join(dir, string(name)))
		if err == nil {
			contents[name] = string(data)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return s.record(r, contents)
}

// sameFiles reports whether two plans agree on the solvers' own files. The system's may differ between machines.
func sameFiles(p, q plan) bool {
	if !maps.EqualFunc(p.Programs, q.Programs, func(a, b programState) bool { return a.Digest == b.Digest }) {
		return false
	}
	for solver, own := range p.Files {
		for path, hash := range own {
			if other, isKnown := q.Files[solver][path]; isKnown && other != hash && !filepath.IsAbs(path) {
				return false
			}
		}
	}
	return true
}
