// Package bench runs solvers over a set of problems, judges every answer, and
// reports how they compare.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/kind"
	_ "github.com/stumper/stumper/kind/all" // so that a corpus of a bundled kind needs no Options.Kind
	"github.com/stumper/stumper/kind/judge"
)

// Bundled is the name of the kind's own solver.
const Bundled = judge.Bundled

// Options say what to run. Fields that are left zero take the defaults of the bench command.
type Options struct {
	// Dir is a corpus, a published round, or any folder of problem files of the Kind.
	Dir string
	// Kind needs a solver only to run Bundled. The default is that of the corpus or round, or else origami.
	Kind    kind.Handle
	Solvers []Solver
	// AnswersDir, if set, has a folder of answers for each of some more entrants, under their names.
	AnswersDir string
	// ProgramsDir, if set, has a Program for each of some more entrants, under their names.
	ProgramsDir string
	// AllowUnconfined runs programs even where the system cannot confine them.
	AllowUnconfined bool
	// Challenges says that Dir has a folder for each student, with problems that are for the others to solve.
	Challenges bool
	// Only, if set, names the problems to run. OnlyFailed keeps those that the benchmark in that folder missed.
	Only       []string
	OnlyFailed string
	// Baseline, if set, is the folder of an earlier benchmark to compare with.
	Baseline string
	// Repeat makes each run that many times, and records the median one.
	Repeat int
	// Memory, if set, caps the resident bytes of a command's processes together. The report says where it could not.
	Memory int64
	// Timeout is the time for each run, as on an idle machine.
	Timeout time.Duration
	// Grace, if set, sends a command SIGTERM at the timeout, and takes an answer within this much more.
	Grace time.Duration
	Jobs  int
	Shard corpus.Shard
	// Out, if set, is where results, answers and the report go. Results that are
	// there already are reused, unless Fresh or Baseline is set or their solver may have changed.
	Out   string
	Fresh bool
	// Progress, if set, is called at the start and after each run.
	Progress func(done, total int)
	// Building, if set, is called in the same way while programs are built.
	Building func(done, total int)
	// Warn, if set, is told before the first run of a cap or a confinement that cannot be enforced.
	Warn func(string)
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
	defer b.judge.Close()
	if b.store, err = openStore(b.plan, b.Kind, b.reuse()); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, b.store.close()) }()
	if err := b.confine(); err != nil {
		return nil, err
	}
	if err := b.store.watchSolvers(b.Solvers); err != nil {
		return nil, err
	}
	for _, warning := range printable([]string{b.plan.uncapped(), b.store.plan.unconfined()}) {
		if o.Warn != nil {
			o.Warn(warning)
		}
	}
	if err := b.buildPrograms(ctx); err != nil {
		return nil, err
	}
	reused, err := b.runAll(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	if err == nil {
		err = b.store.endWatch()
	}
	report = b.store.report(reused, b.remarks)
	if b.baseline != nil {
		err = errors.Join(err, b.baseline.compare(report, b.Solvers))
	}
	return report, errors.Join(err, b.store.writeReport(ctx, report))
}

type benchmark struct {
	Options
	plan     plan
	baseline *storedRun
	judge    *judge.Judge
	// handIns is by entrant.
	handIns  map[string]*handIns
	programs map[string]*judge.Program
	// inputs are the files and folders that it reads, and remarks what the report should say of them.
	inputs  []string
	remarks []fileNote

	mutex sync.Mutex // guards store
	store *store
}

// newBenchmark reads and checks everything, and writes nothing.
func newBenchmark(ctx context.Context, o Options) (b *benchmark, err error) {
	if len(o.Solvers) == 0 && o.AnswersDir == "" && o.ProgramsDir == "" {
		o.Solvers = []Solver{{Name: Bundled}}
	}
	b = &benchmark{Options: o, handIns: map[string]*handIns{}, inputs: []string{o.Dir}}
	if b.Kind, err = kindFor(o); err != nil {
		return nil, err
	}
	own := b.Kind.Describe().RunRules
	b.Timeout, b.Memory = cmp.Or(o.Timeout, own.Timeout, 10*time.Second), cmp.Or(o.Memory, own.Memory)
	whole, err := b.readSet(ctx)
	if err != nil {
		return nil, err
	}
	for _, p := range whole.problems {
		b.inputs = append(b.inputs, p.path)
	}
	if err := errors.Join(b.addAnswerFolders(), b.addPrograms()); err != nil {
		return nil, err
	}
	b.judge = judge.New(b.Kind, b.secrets(whole.problems))
	chosen, err := b.choose(whole.problems)
	if err != nil {
		return nil, err
	}
	b.plan = newPlan(b.Options, whole, chosen)
	if o.Baseline != "" {
		b.inputs = append(b.inputs, o.Baseline)
		if b.baseline, err = readBaseline(o.Baseline, b.plan, b.Kind); err != nil {
			return nil, err
		}
	}
	if err := b.checkSolvers(); err != nil {
		return nil, err
	}
	return b, b.takeHandIns(whole)
}

func (b *benchmark) reuse() storeOptions {
	return storeOptions{dir: b.Out, inputs: b.inputs, fresh: b.Fresh, isGate: b.Baseline != "",
		classDirs: []string{b.AnswersDir, b.ProgramsDir}}
}

func kindFor(o Options) (kind.Handle, error) {
	if o.Kind.Rules() != nil {
		return o.Kind, o.Kind.Validate()
	}
	c, err := corpus.Open(o.Dir)
	if err == nil {
		return kind.LookupJudging(c.KindAndOptions())
	} else if !errors.Is(err, corpus.ErrNotCorpus) {
		return kind.Handle{}, err
	}
	round, err := corpus.RoundAround(o.Dir)
	if round != nil {
		return kind.LookupJudging(round.KindAndOptions())
	}
	if err != nil {
		return kind.Handle{}, err
	}
	return kind.Lookup("", nil)
}

func (b *benchmark) checkSolvers() error {
	isNamed := map[string]bool{}
	for _, s := range b.Solvers {
		switch {
		case s.Name == "":
			return errors.New("a solver needs a name before the =")
		case isNamed[s.Name]:
			return fmt.Errorf("two solvers are named %q", s.Name)
		case s.isBuiltIn():
			if parsed, err := judge.ParseSolver(b.Kind, s.Name); err != nil || parsed.Command != "" {
				return fmt.Errorf("no solver %q is built in for the kind %s: for your own, write NAME=COMMAND", s.Name, b.Kind)
			}
		}
		isNamed[s.Name] = true
	}
	return nil
}
