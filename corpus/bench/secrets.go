package bench

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/runner"
)

// secrets lists what a command must not read: the keys, the results, and everyone else's answers.
func (b *benchmark) secrets() runner.Secrets {
	s := runner.Secrets{Near: []string{b.Dir}}
	for _, dir := range []string{b.Out, b.Baseline, b.OnlyFailed} {
		if dir != "" {
			s.Near = append(s.Near, dir)
		}
	}
	// A plain folder of problems may have its keys beside them, as pick reads them.
	s.Paths = append(s.Paths, filepath.Join(b.Dir, outputs.CorpusSolutions))
	if set := files.Resolve(b.Dir); filepath.Base(set) == outputs.CorpusProblems {
		s.Paths = append(s.Paths, filepath.Join(filepath.Dir(set), outputs.CorpusSolutions))
	}
	entries, _ := os.ReadDir(b.Dir) // it has just been read
	for _, e := range entries {
		if slices.Contains([]string{".answer", ".sol", ".key", ".ans"}, filepath.Ext(e.Name())) {
			s.Paths = append(s.Paths, filepath.Join(b.Dir, e.Name()))
		}
	}
	for _, solver := range b.Solvers {
		if dir := cmp.Or(solver.Answers, solver.Program); dir != "" {
			s.Paths = append(s.Paths, dir)
		}
	}
	if b.Challenges {
		s.Paths = append(s.Paths, b.Dir)
	}
	return s
}

// confine records whether the commands can be kept from the secrets. It comes after the store
// has made its files, since only what exists can be hidden.
func (b *benchmark) confine() error {
	if !slices.ContainsFunc(b.Solvers, Solver.startsCommands) {
		return nil
	}
	isConfined, err := b.runner.IsConfined()
	if err != nil || isConfined && (len(b.plan.Programs) == 0 || runner.CanConfineStrictly()) {
		return err
	}
	b.store.plan.Unconfined = true
	return b.store.writePlan()
}
