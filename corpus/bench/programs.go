package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/parallel"
	"github.com/stumper/stumper/internal/runner"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind/judge"
)

// programMemory is the cap where there are programs and no other is set.
const programMemory = 1 << 30

// programState is what a program's results are results of.
type programState struct {
	Digest string `json:"digest"`
	// Failure says why it could not be built.
	Failure       string `json:"failure,omitempty"`
	LacksCompiler bool   `json:"lacks_compiler,omitempty"`
}

// addPrograms adds an entrant for each folder in ProgramsDir, and makes sure that all programs can be confined.
func (b *benchmark) addPrograms() error {
	folders, err := b.entrantFolders(b.ProgramsDir, "program write {program}", "run", true)
	if err != nil {
		return err
	}
	for _, folder := range folders {
		name := filepath.Base(folder)
		if !files.IsDir(folder) {
			name = files.Stem(folder)
		}
		b.Solvers = append(slices.Clip(b.Solvers), Solver{Name: name, Source: Program(folder)})
	}
	for _, s := range b.Solvers {
		switch {
		case s.program() == "":
			continue
		case !files.Exists(s.program()):
			return fmt.Errorf("%s is not the folder of a program", s.program())
		case !runner.CanConfineStrictly() && !b.AllowUnconfined:
			return setting.Errorf("this system cannot confine other people's programs, which needs Linux with Landlock. " +
				"To run them with all your rights, add {allow-unconfined}")
		}
		b.inputs, b.Memory = append(b.inputs, s.program()), cmp.Or(b.Memory, programMemory)
	}
	return nil
}

// buildPrograms builds those that have runs to make. It comes before any run, whose time it would spoil.
func (b *benchmark) buildPrograms(ctx context.Context) error {
	isDue := map[string]bool{}
	for _, key := range b.store.plan.runKeys() {
		isDue[key.solver] = isDue[key.solver] || !b.store.recorded[key]
	}
	due := slices.DeleteFunc(slices.Clone(b.Solvers), func(s Solver) bool { return s.program() == "" || !isDue[s.Name] })
	if len(due) == 0 {
		return nil
	}
	b.programs = map[string]*judge.Program{}
	batch := parallel.Batch{Count: len(due), Cores: b.Jobs, Progress: b.Building}
	err := batch.Do(ctx, func(ctx context.Context, i int) error {
		program, err := b.judge.Build(ctx, due[i].program(), b.Memory)
		if err != nil {
			return err
		}
		b.mutex.Lock()
		defer b.mutex.Unlock()
		name := due[i].Name
		b.programs[name], b.store.plan.Programs[name] = program,
			programState{b.store.plan.Programs[name].Digest, program.Failure, program.LacksCompiler}
		return nil
	})
	return errors.Join(err, b.store.writePlan())
}

// neverRun has a line for each program that could not be built, and one for those that this machine has failed.
func (p plan) neverRun() (lines []string) {
	var lacking []string
	for _, name := range p.solverNames() {
		state := p.Programs[name]
		if state.Failure != "" {
			lines = append(lines, fmt.Sprintf("Never ran: %s, as %s.", name, strings.TrimSuffix(state.Failure, ".")))
		}
		if state.LacksCompiler {
			lacking = append(lacking, name)
		}
	}
	if lacking != nil {
		lines = append(lines, "A compiler is missing for "+text.Some(lacking)+": install it, and run the same command again.")
	}
	return lines
}

// commonestReason is for results of which none is exact.
func commonestReason(results []Result) (commonest string) {
	counts := map[string]int{}
	for _, x := range results {
		reason := cmp.Or(x.Reason, "its answers are valid, but not exact")
		if counts[reason]++; counts[reason] > counts[commonest] {
			commonest = reason
		}
	}
	return commonest
}
