package bench

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/kind/judge"
)

// secrets lists what a command must not read: the keys, the results, and everyone else's answers.
func (b *benchmark) secrets(problems []problem) judge.Options {
	s := judge.Options{Near: []string{b.Dir}, Jobs: b.Jobs}
	for _, dir := range []string{b.Out, b.Baseline, b.OnlyFailed, b.Kind.Describe().Path} {
		if dir != "" {
			s.Near = append(s.Near, dir)
		}
	}
	// A plain folder of problems may have its keys beside them, as pick reads them, or in a folder solutions.
	// Only the files with the problems' names are keys there, as such a folder may hold the solver too.
	isProblem := map[string]bool{}
	for _, p := range problems {
		isProblem[files.Stem(p.path)] = true
	}
	set := files.Resolve(b.Dir)
	const keys = outputs.CorpusSolutions
	for _, dir := range []string{set, filepath.Join(set, keys), filepath.Join(set, "..", keys)} {
		entries, _ := os.ReadDir(dir) // most sets have no such folder
		for _, e := range entries {
			isKey := slices.Contains([]string{".answer", ".sol", ".key", ".ans"}, filepath.Ext(e.Name()))
			if isKey || dir != set && isProblem[files.Stem(e.Name())] {
				s.Hidden = append(s.Hidden, filepath.Join(dir, e.Name()))
			}
		}
	}
	for _, solver := range b.Solvers {
		if dir := cmp.Or(solver.answers(), solver.program()); dir != "" {
			s.Hidden = append(s.Hidden, dir)
		}
		s.HasPrograms = s.HasPrograms || solver.program() != ""
	}
	if b.Challenges {
		s.Hidden = append(s.Hidden, b.Dir)
	}
	return s
}

// confine records whether the commands can be kept from the secrets. It comes after the store
// has made its files, since only what exists can be hidden.
func (b *benchmark) confine() error {
	if !slices.ContainsFunc(b.Solvers, Solver.startsCommands) {
		return nil
	}
	isConfined, err := b.judge.IsConfined()
	if err != nil || isConfined && (len(b.plan.Programs) == 0 || runner.CanConfineStrictly()) {
		return err
	}
	b.store.plan.Unconfined = true
	return b.store.writePlan()
}
