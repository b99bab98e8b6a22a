package stump

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stumper/stumper/internal/shared"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

// fake is a tester whose solver is a function, and whose clock moves only with the runs.
type fake struct {
	solve func(problem string) judge.Result
	where func(problem string) bool

	mutex   sync.Mutex
	elapsed time.Duration
}

func (f *fake) now() time.Time {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.elapsed += 2 * time.Millisecond
	return time.Time{}.Add(f.elapsed)
}

func (f *fake) accepts(_ context.Context, _, problem string) (bool, error) {
	return f.where(problem), nil
}

func (f *fake) run(_ context.Context, t judge.Task) (judge.Result, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	r := f.solve(cmp.Or(t.Text, t.Problem.String()))
	if r.Time = max(r.Time, 10*time.Millisecond); r.Time > t.Timeout {
		r = judge.Result{Verdict: judge.Timeout, Usage: judge.Usage{Time: t.Timeout}}
	}
	f.elapsed += r.Time + r.Waited
	return r, nil
}

func (f *fake) do(t *testing.T, o Options, work func(*session, context.Context) error) (Report, error) {
	t.Helper()
	o.Against, o.Count = "fake=fake", max(o.Count, 1)
	o, err := o.withDefaults()
	if err != nil {
		t.Fatal(err)
	}
	s, err := newSession(o, f)
	if err != nil {
		return Report{}, err
	}
	return s.do(t.Context(), work)
}

func (f *fake) search(t *testing.T, o Options) (Report, error) { return f.do(t, o, (*session).search) }

// shrink starts from the first draw that fails in some way.
func (f *fake) shrink(t *testing.T, o Options, isWanted func(problem string) bool) (Report, error) {
	maker, rng := o.Kind.(kind.CaseMaker), rand.New(rand.NewPCG(1, 2))
	return f.do(t, o, func(s *session, ctx context.Context) error {
		for {
			drawn := s.written(maker.DrawCase(s.MaxSize, rng))
			if c, isReady, _ := s.ready(ctx, drawn, func(c candidate) bool { return isWanted(c.text) }); isReady {
				return s.shrinkGiven(ctx, Given{Problem: c.text, Key: c.key})
			}
		}
	})
}

var exact = judge.Result{Verdict: judge.Exact}

func crashAt(place string) judge.Result {
	crashed := judge.Crashed{Error: "IndexError: list index out of range", Place: place}
	return judge.Result{Verdict: judge.Crash, Reason: "exit status 1: " + crashed.String(), Crashed: crashed}
}

func partial(quality float64) judge.Result {
	return judge.Result{Verdict: judge.Partial, Judged: kind.Verdict{Valid: true, Quality: quality}}
}

func TestTwoBugsKeepTheirIdentityInEveryKind(t *testing.T) {
	for name, results := range map[string][2]judge.Result{
		"crashes": {crashAt("solve.py:10"), crashAt("solve.py:20")},
		"partial": {partial(0.999999), partial(0.81)},
		"rules": {
			{Verdict: judge.Invalid, Reason: "item 3 overlaps item 12"},
			{Verdict: judge.Invalid, Reason: "item 3 is outside"},
		},
	} {
		for k, large := range map[kind.Name]int{"origami": 120, "box": 70, "tetromino": 60, "tangram": 400} {
			if testing.Short() && k != "box" {
				continue
			}
			t.Run(name+"/"+string(k), func(t *testing.T) {
				t.Parallel()
				isLarge := func(problem string) bool { return kind.KeySize(problem) > large }
				solver := &fake{solve: func(problem string) judge.Result {
					switch {
					case isLarge(problem):
						return results[0]
					case kind.KeySize(problem) > large/2:
						return results[1]
					}
					return exact
				}}
				o := Options{Kind: named(k), Seed: "1", Count: 4, Budget: 8 * time.Second, MaxSize: 4 * large}
				r, err := solver.shrink(t, o, func(problem string) bool { return kind.KeySize(problem) > 2*large })
				if err != nil || len(r.Failures) < 2 || r.Failures[0].Size >= r.Failures[0].FoundSize ||
					!isLarge(r.Failures[0].Problem) || isLarge(r.Failures[1].Problem) {
					t.Errorf("shrink gave %+v, %v", r, err)
				}
				o.Count = 2
				r, err = solver.search(t, o)
				if err != nil || len(r.Failures) != 2 || isLarge(r.Failures[0].Problem) == isLarge(r.Failures[1].Problem) {
					t.Errorf("a search for two gave %+v, %v", r, err)
				}
				o.Count = 4
				if r, err = solver.search(t, o); err != nil || len(r.Failures) > 3 {
					t.Errorf("a search for four gave %+v, %v", r, err)
				}
			})
		}
	}
}

func TestACrashOnFourRunsInTenIsFoundAndShrunk(t *testing.T) {
	small := 0
	for seed := range 10 {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		solver := &fake{solve: func(problem string) judge.Result {
			if len(itemsOf(problem)) >= 5 && rng.IntN(10) < 4 {
				return crashAt("solve.py:10")
			}
			return exact
		}}
		r, err := solver.search(t, Options{Kind: named("box"), Seed: strconv.Itoa(seed), Budget: 30 * time.Second})
		if err != nil || len(r.Failures) != 1 {
			t.Fatalf("got %+v, %v", r, err)
		}
		if f := r.Failures[0]; f.Unsteady && f.Size <= len("51")+5*len("00") {
			small++
		}
	}
	if small < 9 {
		t.Errorf("%d of 10 searches gave the smallest case, and called it unsteady", small)
	}
}

func TestARunThatWasKeptWaitingIsNoFailure(t *testing.T) {
	shared.SkipIfShort(t)
	runs := 0
	solver := &fake{solve: func(string) judge.Result {
		hurried := partial(0.5)
		hurried.Time, hurried.Waited = 300*time.Millisecond, 2*time.Second
		runs++
		return []judge.Result{exact, hurried, {Verdict: judge.Timeout, Starved: true}}[runs%3]
	}}
	r, err := solver.search(t, Options{Kind: named("box")})
	if err != nil || len(r.Failures) > 0 || !strings.Contains(fmt.Sprint(r.Warnings), "kept waiting") {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestASolverThatIsSlowToStartIsNotStumped(t *testing.T) {
	solver := &fake{solve: func(string) judge.Result {
		return judge.Result{Verdict: judge.Exact, Usage: judge.Usage{Time: 3200 * time.Millisecond}}
	}}
	r, err := solver.search(t, Options{Kind: named("box")})
	if err == nil || !strings.Contains(err.Error(), "cannot answer even the plainest") || len(r.Failures) > 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

// withoutSolver is a kind that has no solver to guess with.
type withoutSolver struct {
	kind.Rules
	kind.CaseMaker
}

func TestTheSearchClimbsToASlowCaseThatDrawsMiss(t *testing.T) {
	shared.SkipIfShort(t)
	// This solver's time doubles with each item that is larger than the one before, and halves with each smaller.
	rises := func(problem string) (n int) {
		items := itemsOf(problem)
		for i := 1; i < len(items); i++ {
			n += cmp.Compare(len(strings.Fields(items[i])), len(strings.Fields(items[i-1])))
		}
		return max(n, 0)
	}
	const slow = 6
	solver := &fake{solve: func(problem string) judge.Result {
		took := 1100 * time.Millisecond << rises(problem) >> slow
		return judge.Result{Verdict: judge.Exact, Usage: judge.Usage{Time: took}}
	}}
	box := withoutSolver{named("box"), named("box").(kind.CaseMaker)}
	o := Options{Kind: box, Seed: "1", MaxSize: 200, Timeout: time.Second, Budget: 10 * time.Minute}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		if problem, _ := box.DrawCase(o.MaxSize, rng).Write(); rises(problem) >= slow {
			t.Fatalf("a plain draw is too slow already:\n%s", problem)
		}
	}
	r, err := solver.search(t, o)
	if err != nil || len(r.Failures) != 1 || rises(r.Failures[0].Problem) < slow {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestTheUserStatesTheSolversScope(t *testing.T) {
	solver := &fake{
		where: func(problem string) bool { return len(itemsOf(problem)) < 4 },
		solve: func(problem string) judge.Result {
			switch {
			case strings.Contains(problem, "blocked"):
				return crashAt("solve.py:10")
			case len(itemsOf(problem)) >= 4:
				return crashAt("solve.py:20")
			case len(itemsOf(problem)) == 3:
				return partial(0.5)
			}
			return exact
		},
	}
	o := Options{Kind: named("box"), Seed: "1", Count: 3, Budget: 8 * time.Second, Jobs: 2, MaxSize: 100}
	for want, narrow := range []func(){
		func() {}, func() { o.Ignore = []string{"blocked"} }, func() { o.Where = "few" },
		func() { o.Ignore = []string{"blocked cell,Partial"} },
	} {
		narrow()
		if r, err := solver.search(t, o); err != nil || len(r.Failures) != 3-want {
			t.Errorf("with %v and %q: got %+v, %v", o.Ignore, o.Where, r, err)
		}
	}
	o.Ignore = []string{"hole"}
	if _, err := solver.search(t, o); err == nil || !strings.Contains(err.Error(), "blocked cells") {
		t.Errorf("a trait of another kind gave %v", err)
	}
}

func TestHintsNameOnlyTheTraitThatMatters(t *testing.T) {
	shared.SkipIfShort(t)
	solver := &fake{solve: func(problem string) judge.Result {
		if len(origamiOf(problem).Silhouette) > 1 {
			return partial(0.5)
		}
		return exact
	}}
	r, err := solver.search(t, Options{Kind: named("origami"), Seed: "1", Budget: 6 * time.Second})
	if err != nil || len(r.Failures) != 1 || !slices.Equal(r.Failures[0].Traits, []kind.Trait{"a hole"}) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestACaseSaysThatTheBudgetEndedWhileItShrank(t *testing.T) {
	isLarge := func(problem string) bool { return len(itemsOf(problem)) > 12 }
	solver := &fake{solve: func(problem string) judge.Result {
		r := map[bool]judge.Result{true: crashAt("solve.py:10"), false: exact}[isLarge(problem)]
		r.Time = time.Second
		return r
	}}
	r, err := solver.shrink(t, Options{Kind: named("box"), Budget: 5 * time.Second}, isLarge)
	if err != nil || len(r.Failures) != 1 || !r.Failures[0].Unfinished {
		t.Errorf("got %+v, %v", r, err)
	}
}
