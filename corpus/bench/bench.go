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

	"github.com/stumper/stumper/kind/all"

	"golang.org/x/sync/errgroup"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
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

// Options say what to run. Fields that are left zero take the defaults of the bench command.
type Options struct {
	// Dir is a corpus, or any folder of problem files of the Kind.
	Dir string
	// Kind needs a solver only to run Bundled. The default is the corpus's own, or else origami.
	Kind    corpus.Kind
	Solvers []Solver
	// Timeout is the wall time for each run.
	Timeout time.Duration
	Jobs    int
	Shard   corpus.Shard
	// Out, if set, is where results, answers and the report go. Results that are
	// there already are reused, unless Fresh is set.
	Out   string
	Fresh bool
	// Progress, if set, is called at the start and after each run.
	Progress func(done, total int)
}

// Run runs every solver on every problem. If the context ends first, it returns
// the report so far and the context's error.
func Run(ctx context.Context, o Options) (report *Report, err error) {
	o.Timeout = cmp.Or(o.Timeout, 10*time.Second)
	if len(o.Solvers) == 0 {
		o.Solvers = []Solver{{Name: Bundled}}
	}
	if o.Kind, err = kindFor(o); err != nil {
		return nil, err
	}
	k := o.Kind
	runners, err := runnersFor(k, o.Solvers)
	if err != nil {
		return nil, err
	}
	plan, err := newPlan(o)
	if err != nil {
		return nil, err
	}
	s, err := openStore(o.Out, plan, k, o.Fresh)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	b := &benchmark{Options: o, store: s, runners: runners}
	reused, err := b.runAll(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	report = s.report(reused)
	return report, errors.Join(s.writeReport(report), ctx.Err())
}

func kindFor(o Options) (corpus.Kind, error) {
	if o.Kind.Rules() != nil {
		return o.Kind, o.Kind.Validate()
	}
	c, err := corpus.Open(o.Dir)
	switch {
	case errors.Is(err, corpus.ErrNotCorpus):
		return kind.HandleOf(all.Kinds()[0]), nil
	case err != nil:
		return corpus.Kind{}, err
	}
	return c.Kind()
}

// runnersFor checks the solvers, and returns a way to run each by its name.
func runnersFor(k kind.Handle, solvers []Solver) (map[string]runner, error) {
	builtIn := map[string]runner{}
	if solver, ok := k.Rules().(kind.Solver); ok {
		builtIn[Bundled] = bundled(solver)
	}
	if b, ok := k.Rules().(kind.Baselined); ok {
		for name, solve := range b.Baselines() {
			builtIn[name] = baseline(solve)
		}
	}
	runners := map[string]runner{}
	for _, s := range solvers {
		var err error
		switch {
		case s.Name == "":
			err = errors.New("a solver needs a name before the =")
		case runners[s.Name] != nil:
			err = fmt.Errorf("two solvers are named %q", s.Name)
		case s.Answers != "":
			runners[s.Name], err = handedIn(s.Answers, k.Describe())
		case s.Command != "":
			runners[s.Name] = command(s.Command)
		case builtIn[s.Name] != nil:
			runners[s.Name] = builtIn[s.Name]
		default:
			err = fmt.Errorf("no solver %q is built in for the kind %s: for your own, write --solver NAME=COMMAND",
				s.Name, k.Describe().Name)
		}
		if err != nil {
			return nil, err
		}
	}
	return runners, nil
}

type benchmark struct {
	Options
	runners map[string]runner

	mutex sync.Mutex // guards store
	store *store
}

func (b *benchmark) runAll(ctx context.Context) (reused int, err error) {
	type job struct {
		solver  Solver
		problem problem
	}
	var jobs []job
	recorded := b.store.recorded()
	for _, p := range b.store.plan.Problems {
		for _, s := range b.Solvers {
			if recorded[[2]string{s.Name, p.Name}] {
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
			// A command that has run before is there: this status is its own.
			isSameSolver := func(old Result) bool { return old.Solver == j.solver.Name }
			if r.output.notFound && !slices.ContainsFunc(b.store.results, isSameSolver) {
				return fmt.Errorf("the command of solver %q cannot be run: %s", j.solver.Name, firstLine(r.output.stderr))
			}
			done++
			defer progress(done, total)
			return b.store.record(r)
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
	verdict, err := parsed.Check(ctx, out.answer)
	if err != nil {
		return run{}, err
	}
	return run{resultOf(s.Name, p.Name, b.Kind.Describe(), verdict, out), content, out}, nil
}
