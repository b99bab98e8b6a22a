package stump

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/judge"
)

const (
	// Draws grow to the full size over this many runs, or over a fifth of the budget if that ends sooner.
	rampRuns = 400
	// The population keeps the slowest few cases of each family, which are those that descend from one draw.
	populationSize, familySize = 24, 6
	// A new family climbs this many mutations by guesses alone, and a guided child is the best of this many.
	founderGuesses, childGuesses = 150, 12
	// A parent's fitness drops by this each time that it is chosen, so that one lucky time does not rule.
	parentDecay = 0.01
	// guessSteps bounds the run of the kind's solver that stands in for a guess.
	guessSteps kind.Steps = 2000
	// Runs get this many times as long as guesses.
	runsPerGuess = 8
	// An outside puzzle has no corner cases made for it, so its draws get this many times the time of the climb.
	outsideDrawWeight = 3
)

// member is a case that the solver solved, or nearly did.
type member struct {
	candidate
	// fitness is the logarithm of the solver's CPU time, less what it takes to start.
	fitness float64
}

// searcher looks for failures.
type searcher struct {
	s               *session
	tried           textSet
	corners         []kind.Case
	population      []member
	families, draws int
	// drawing, climbing and guessing are the times that have gone to new cases, to children, and to guesses.
	drawing, climbing, guessing time.Duration
	// idle counts the candidates in a row that were not run.
	idle int
}

// outcome is what came of a candidate. Its trial is zero unless that was run.
type outcome struct {
	trial
	isChild bool
	took    time.Duration
	err     error
}

// search tries the earlier cases, the corner cases, and then draws. Once those have their full size, most runs go to
// a genetic search on the solver's CPU time. As a run is dear and its time noisy, some children are first
// picked by a cheap guess at their effort. The others are not, as this solver may find other things hard.
func (s *session) search(ctx context.Context) error {
	if err := s.runEarlier(ctx); err != nil {
		return err
	}
	r := &searcher{s: s, corners: s.maker.CornerCases()}
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	outcomes := make(chan outcome, s.width())
	for running := 0; ; running-- {
		for ; running < s.width() && !r.isDone(ctx); running++ {
			c, isChild := r.next(ctx)
			workers.Go(func() { outcomes <- r.visit(ctx, c, isChild) })
		}
		if running == 0 || len(s.kept) >= s.Count {
			return ctx.Err()
		}
		if err := r.learn(ctx, <-outcomes); err != nil {
			return err
		}
	}
}

// isDone leaves the last quarter of the budget for shrinking the borderline cases, if they fill the count. It ends
// a search early that finds nothing new to try.
func (r *searcher) isDone(ctx context.Context) bool {
	const exhausted = 20_000
	s := r.s
	return ctx.Err() != nil || r.idle > exhausted || len(s.kept) >= s.Count || s.timeLeft() <= 0 ||
		len(s.kept)+len(s.borderline) >= s.Count && s.timeLeft() < s.Budget/4
}

func (r *searcher) next(ctx context.Context) (c candidate, isChild bool) {
	s := r.s
	ramp := max(float64(r.draws)/rampRuns, 5*(1-s.timeLeft().Seconds()/s.Budget.Seconds()))
	choice := s.rng.IntN(12)
	wantsDraw := choice < 2 || slices.Contains(s.ignored.verdicts, judge.Timeout) && choice < 9
	if s.preparer != nil {
		wantsDraw = r.drawing < outsideDrawWeight*r.climbing
	}
	switch {
	case len(r.corners) > 0:
		c, r.corners = r.founder(r.corners[0]), r.corners[1:]
		return c, false
	case ramp < 1 || wantsDraw || len(r.population) == 0:
		r.draws++
		return r.founder(r.draw(min(ramp, 1))), false
	case choice == 2 && r.mayGuess():
		return r.founder(r.climbByGuess(ctx, s.written(s.maker.DrawCase(s.MaxSize, s.rng))).source), false
	}
	return r.child(ctx), true
}

func (r *searcher) founder(source kind.Case) candidate {
	c := r.s.written(source)
	r.families++
	c.family = r.families
	return c
}

// draw has a size on a logarithmic scale, up to a share of the way from the least to the most.
func (r *searcher) draw(share float64) kind.Case {
	least := float64(r.s.maker.CaseSizing().Least)
	size := least * math.Pow(float64(r.s.MaxSize)/least, share*math.Sqrt(r.s.rng.Float64()))
	return r.s.maker.DrawCase(int(size), r.s.rng)
}

func (r *searcher) child(ctx context.Context) candidate {
	s := r.s
	slices.SortStableFunc(r.population, func(a, b member) int { return cmp.Compare(b.fitness, a.fitness) })
	n := len(r.population)
	parent := &r.population[min(s.rng.IntN(n), s.rng.IntN(n), s.rng.IntN(n))]
	parent.fitness -= parentDecay
	child := s.written(parent.source.Mutate(s.MaxSize, s.rng))
	if r.mayGuess() && s.rng.IntN(2) == 0 {
		defer r.chargeGuesses(s.tester.now())
		best := r.guess(ctx, child)
		for range childGuesses {
			other := s.written(parent.source.Mutate(s.MaxSize, s.rng))
			if guess := r.guess(ctx, other); guess > best {
				child, best = other, guess
			}
		}
	}
	child.family = parent.family
	return child
}

// mayGuess keeps guesses to a share of the time. They are rough, and so pay only for a solver whose runs are dear.
func (r *searcher) mayGuess() bool {
	return r.s.preparer == nil && r.guessing <= (r.drawing+r.climbing)/runsPerGuess
}

func (r *searcher) chargeGuesses(begun time.Time) { r.guessing += r.s.tester.now().Sub(begun) }

func (r *searcher) climbByGuess(ctx context.Context, c candidate) candidate {
	defer r.chargeGuesses(r.s.tester.now())
	best := r.guess(ctx, c)
	for i := 0; i < founderGuesses && !r.isDone(ctx); i++ {
		other := r.s.written(c.source.Mutate(r.s.MaxSize, r.s.rng))
		if guess := r.guess(ctx, other); guess >= best {
			c, best = other, guess
		}
	}
	return c
}

// guess returns about the logarithm of the bundled solver's steps, or the least for a case that is of no use.
func (r *searcher) guess(ctx context.Context, c candidate) float64 {
	if c.text == "" || c.size > r.s.MaxSize || r.tried.has(c.text) {
		return math.Inf(-1)
	}
	if guesser, canGuess := c.source.(kind.EffortGuesser); canGuess {
		return guesser.LogEffort()
	}
	p, err := r.s.handle.Read(c.text)
	solver, canSolve := r.s.Kind.(kind.Solver)
	if err != nil || !canSolve {
		return math.Inf(-1)
	}
	return math.Log(float64(1 + solver.Solve(ctx, p, kind.Effort{Steps: guessSteps, ExactOnly: true}).Steps))
}

// visit runs the solver on a case, unless that is unsound or was tried. It is safe for concurrent use.
func (r *searcher) visit(ctx context.Context, c candidate, isChild bool) (o outcome) {
	begun, isReady := r.s.tester.now(), false
	if !r.tried.has(c.text) {
		c, isReady, o.err = r.s.ready(ctx, c, func(c candidate) bool { return r.tried.add(c.text) })
	}
	if isReady {
		o.trial, o.err = r.s.try(ctx, c, r.s.Timeout)
	}
	o.isChild, o.took = isChild, r.s.tester.now().Sub(begun)
	return o
}

// learn deals with a failure, and lets a slow case have children.
func (r *searcher) learn(ctx context.Context, o outcome) (err error) {
	if o.isChild {
		r.climbing += o.took
	} else {
		r.drawing += o.took
	}
	if r.idle++; o.problem != nil {
		r.idle = 0
	}
	if o.err != nil || o.problem == nil || o.isVoid {
		return o.err
	}
	work := o.result.Work()
	if o.fault.isFailure() {
		kept := len(r.s.kept)
		if work, err = r.s.handleFailure(ctx, o.trial); err != nil || !o.fault.isSlow() {
			return err
		}
		if len(r.s.kept) > kept { // its relatives would only give more of the same
			r.population = slices.DeleteFunc(r.population, func(m member) bool { return m.family == o.family })
			return nil
		}
	}
	const noise = 2 * time.Millisecond
	return r.admit(ctx, member{o.candidate, math.Log((max(work-r.s.tally.startWork(), 0) + noise).Seconds())})
}

// admit lets a case replace the least fit of its family if that is full, or else of all.
func (r *searcher) admit(ctx context.Context, m member) error {
	rivals := slices.DeleteFunc(slices.Clone(r.population), func(o member) bool { return o.family != m.family })
	isFull := len(rivals) >= familySize
	if !isFull {
		rivals, isFull = r.population, len(r.population) >= populationSize
	}
	var weakest member
	if isFull {
		weakest = slices.MinFunc(rivals, func(a, b member) int { return cmp.Compare(a.fitness, b.fitness) })
		if weakest.fitness >= m.fitness {
			return nil
		}
	}
	isEasy, err := r.s.isEasyForReference(ctx, m.candidate)
	if isEasy {
		r.population = append(slices.DeleteFunc(r.population, func(o member) bool { return o.text == weakest.text }), m)
	}
	return err
}
