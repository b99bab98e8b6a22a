// Package bench runs solvers over a set of problems, judges every answer, and
// reports how they compare.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/corpus/bench/internal/supervise"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// Bundled is the name of the kind's own solver.
const Bundled = "stumper"

// Solver is an entrant. With neither Command nor Answers, its Name must be Bundled
// or that of a baseline of the kind.
type Solver struct {
	Name string `json:"name"`
	// Command runs through the shell, once for each problem. docs/bench.md has its rules.
	Command string `json:"command,omitempty"`
	// Answers is a folder of files that were handed in, named like the problems.
	Answers string `json:"answers,omitempty"`
}

func (s Solver) isBuiltIn() bool { return s.Command == "" && s.Answers == "" }

// Options say what to run. Fields that are left zero take the defaults of the bench command.
type Options struct {
	// Dir is a corpus, a published round, or any folder of problem files of the Kind.
	Dir string
	// Kind needs a solver only to run Bundled. The default is that of the corpus or round, or else origami.
	Kind    corpus.Kind
	Solvers []Solver
	// Timeout is the wall time for each run.
	Timeout time.Duration
	// Grace, if set, sends a command SIGTERM at the timeout, and takes an answer within this much more.
	Grace time.Duration
	Jobs  int
	Shard corpus.Shard
	// Out, if set, is where results, answers and the report go. Results that are
	// there already are reused, unless Fresh is set.
	Out   string
	Fresh bool
	// Progress, if set, is called at the start and after each run.
	Progress func(done, total int)
}

// Run runs every solver on every problem. If the context ends first, it returns
// the report so far and the context's error.
//
// To run a command it starts a second copy of the calling program as a supervisor, which
// stops short of main. The packages that are initialised before this one run in it too.
func Run(ctx context.Context, o Options) (report *Report, err error) {
	b, err := newBenchmark(ctx, o)
	if err != nil {
		return nil, err
	}
	defer b.supervisors.Close()
	if b.store, err = openStore(o.Out, newPlan(b.Options, b.set), b.Kind, o.Fresh, b.inputs); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, b.store.close()) }()
	reused, err := b.runAll(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	report = b.store.report(reused, b.notes)
	return report, errors.Join(b.store.writeReport(report), ctx.Err())
}

type benchmark struct {
	Options
	set         set
	runners     map[string]runner
	supervisors supervise.Pool
	// inputs are the files and folders that it reads, and notes what the report should say of them.
	inputs, notes []string

	mutex sync.Mutex // guards store
	store *store
}

// newBenchmark reads and checks everything, and writes nothing.
func newBenchmark(ctx context.Context, o Options) (b *benchmark, err error) {
	o.Timeout = cmp.Or(o.Timeout, 10*time.Second)
	if len(o.Solvers) == 0 {
		o.Solvers = []Solver{{Name: Bundled}}
	}
	b = &benchmark{Options: o, runners: map[string]runner{}, inputs: []string{o.Dir}}
	if b.Kind, err = kindFor(o); err != nil {
		return nil, err
	}
	if b.set, err = readSet(ctx, o.Dir, b.Kind); err != nil {
		return nil, err
	}
	for _, p := range b.set.problems {
		b.inputs = append(b.inputs, p.path)
	}
	for _, s := range b.Solvers {
		if b.runners[s.Name] != nil {
			return nil, fmt.Errorf("two solvers are named %q", s.Name)
		}
		if b.runners[s.Name], err = b.runnerFor(ctx, s); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func kindFor(o Options) (corpus.Kind, error) {
	if o.Kind.Rules() != nil {
		return o.Kind, o.Kind.Validate()
	}
	c, err := corpus.Open(o.Dir)
	if err == nil {
		return c.Kind()
	} else if !errors.Is(err, corpus.ErrNotCorpus) {
		return corpus.Kind{}, err
	}
	round, err := corpus.RoundAround(o.Dir)
	if round != nil {
		return round.Kind()
	}
	return kind.HandleOf(all.Kinds()[0]), err
}

func (b *benchmark) runnerFor(ctx context.Context, s Solver) (runner, error) {
	switch {
	case s.Name == "":
		return nil, errors.New("a solver needs a name before the =")
	case s.Answers != "":
		h, err := matchHandIns(ctx, s.Answers, b.Kind, b.set)
		if err != nil {
			return nil, err
		}
		b.inputs = slices.Concat(b.inputs, []string{s.Answers}, h.paths)
		if note := h.note(s.Name, b.set.problems); note != "" {
			b.notes = append(b.notes, note)
		}
		return h.run, nil
	case s.Command != "":
		return command(&b.supervisors, s.Command, b.Grace), nil
	}
	return builtIn(b.Kind, s.Name)
}

func (b *benchmark) runAll(ctx context.Context) (reused int, err error) {
	type job struct {
		solver  Solver
		problem problem
	}
	var jobs []job
	for _, p := range b.store.plan.Problems {
		for _, s := range b.Solvers {
			if b.store.recorded[pairing{s.Name, p.Name}] {
				reused++
			} else {
				jobs = append(jobs, job{s, p})
			}
		}
	}
	done, total := reused, reused+len(jobs)
	progress := b.Progress
	if progress == nil {
		progress = func(int, int) {}
	}
	progress(done, total)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(b.Jobs, 1))
	for _, j := range jobs {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			r, err := b.runOne(ctx, j.solver, j.problem)
			if err != nil {
				return err
			}
			b.mutex.Lock()
			defer b.mutex.Unlock()
			if err := b.record(r); err != nil {
				return err
			}
			done++
			progress(done, total)
			return nil
		})
	}
	return reused, group.Wait()
}

// run is a result with what led to it.
type run struct {
	Result
	problem string
	output  output
}

func (b *benchmark) runOne(ctx context.Context, s Solver, p problem) (run, error) {
	content, parsed, err := p.read(b.Kind)
	if err != nil {
		return run{}, err
	}
	out, err := b.runners[s.Name](ctx, task{b.Kind, p.Name, content, b.Timeout})
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return run{}, err
	}
	verdict, err := parsed.Check(ctx, out.Answer)
	if err != nil {
		return run{}, err
	}
	return run{resultOf(s.Name, p.Name, b.store.about, verdict, out), content, out}, nil
}

func (b *benchmark) record(r run) error {
	// A command that has run before is there: this status is its own.
	isSameSolver := func(old Result) bool { return old.Solver == r.Solver }
	if r.output.NotFound && !slices.ContainsFunc(b.store.results, isSameSolver) {
		return fmt.Errorf("the command of solver %q cannot be run: %s", r.Solver, lastWords(r.output.Stderr))
	}
	at := b.store.filesOf(r.pairing())
	contents := map[outputs.Name]string{at.answer: r.output.Answer}
	if r.output.Stderr != "" {
		contents[at.stderr] = r.output.Stderr
	}
	if r.Verdict != Exact {
		contents[at.problem] = r.problem
	}
	return b.store.record(r.Result, contents)
}
