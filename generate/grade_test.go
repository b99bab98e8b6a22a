package generate

import (
	"context"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// lowered is origami with a ladder so low that its top is reached within a test. It
// records the runs of the solver on each problem.
type lowered struct {
	kind.Kind
	mutex sync.Mutex
	runs  map[corpus.ID][]kind.Effort
}

var lowLadder = kind.Ladder{Easy: budget.Millisecond, Hard: 4 * budget.Millisecond, Brutal: 25 * budget.Millisecond}

func (*lowered) Ladder(kind.Problem) kind.Ladder  { return lowLadder }
func (*lowered) LadderFor(kind.Brief) kind.Ladder { return lowLadder }

func (l *lowered) Solve(ctx context.Context, p kind.Problem, e kind.Effort) kind.Attempt {
	l.mutex.Lock()
	id := corpus.IDOf(p.String())
	l.runs[id] = append(l.runs[id], e)
	l.mutex.Unlock()
	return l.Kind.Solve(ctx, p, e)
}

// lowPuzzle generates one puzzle, and returns the runs that it went through.
func lowPuzzle(t *testing.T, settings corpus.Settings) (corpus.Entry, []kind.Effort) {
	t.Helper()
	k := &lowered{Kind: all.Kinds()[0], runs: map[corpus.ID][]kind.Effort{}}
	report := mustRun(t.Context(), t, Options{Custom: k, Dir: t.TempDir(), Count: 1, Seed: "1", Settings: settings})
	if len(report.Corpus.Entries) != 1 || report.Rejected[corpus.Outdone] == 0 {
		t.Fatalf("no climb found a puzzle: %v, %s", report.Rejected, report.Advice)
	}
	e := report.Corpus.Entries[0]
	return e, k.runs[e.ID]
}

func TestABrutalOrigamiHoldsEveryRun(t *testing.T) {
	shared.SkipIfShort(t)
	e, runs := lowPuzzle(t, corpus.Settings{Level: kind.Brutal, Style: "grid"})
	want := corpus.Effort{Steps: int64(lowLadder.Brutal), Seeds: 3 + confirmingSeeds}
	if e.Level != kind.Brutal || e.Solver != want {
		t.Errorf("it is %s, and %s", e.Level, e.Solver)
	}
	longest, whole := map[kind.Strategy]kind.Steps{}, map[uint64]bool{}
	for _, run := range runs {
		longest[run.Only] = max(longest[run.Only], run.Steps)
		if run.Only == "" && run.Steps == lowLadder.Brutal {
			whole[run.Seed] = true
		}
	}
	fifth := lowLadder.Brutal / 5
	wantLongest := map[kind.Strategy]kind.Steps{
		"skeleton": fifth, "refold": lowLadder.Brutal, "spread": lowLadder.Brutal, "creases": 3 * lowLadder.Brutal,
		"": lowLadder.Brutal,
	}
	if !maps.Equal(longest, wantLongest) || len(whole) != confirmingSeeds {
		t.Errorf("it went through the runs %+v", runs)
	}
}

func TestASolvableOrigamiHoldsAndThenFalls(t *testing.T) {
	shared.SkipIfShort(t)
	e, runs := lowPuzzle(t, corpus.Settings{Level: kind.Hard, Solvable: true})
	steps, allowed := kind.Steps(e.Solver.Steps), solvableHard*lowLadder.Hard
	if !e.Solver.Solved || steps <= lowLadder.Hard || steps > allowed {
		t.Errorf("it was %s", e.Solver)
	}
	if !slices.ContainsFunc(runs, func(run kind.Effort) bool { return run.Steps == allowed }) {
		t.Errorf("it went through the runs %+v", runs)
	}
}

func TestACustomKindTakesNoOtherNameOrOptions(t *testing.T) {
	for _, o := range []Options{{Kind: "box"}, {Settings: corpus.Settings{Options: kind.Values{"max-size": "500"}}}} {
		o.Custom, o.Dir = all.Kinds()[0], t.TempDir()
		if _, err := Run(t.Context(), o); err == nil || len(tree(t, o.Dir)) > 0 {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}
