package stump

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/stumper/stumper/kind"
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
)

// member is a case that the solver solved, or nearly did.
type member struct {
	*candidate
	// fitness is the logarithm of the solver's time, less what it takes to start.
	fitness float64
}

// searcher looks for failures.
type searcher struct {
	*session
	isTried    map[string]bool
	population []member
	families   int
}

// search tries the corner cases, and then draws. Once those have their full size, most runs go to a genetic
// search on the solver's time. As a run is dear and its time noisy, half of the children are first picked by a
// cheap guess at their effort. The other half are not, as this solver may find other things hard.
func (s *session) search(ctx context.Context) error {
	r := &searcher{session: s, isTried: map[string]bool{}}
	corners := s.maker.CornerCases()
	for draws := 0; len(s.kept) < s.Count; {
		if err := s.checkTime(ctx); err != nil {
			return err
		}
		// The last quarter of the budget is for shrinking the borderline cases, if they fill the count.
		if len(s.kept)+len(s.borderline) >= s.Count && s.timeLeft() < s.Budget/4 {
			return nil
		}
		var next *candidate
		ramp := max(float64(draws)/rampRuns, 5*time.Since(s.start).Seconds()/s.Budget.Seconds())
		switch choice := s.rng.IntN(12); {
		case len(corners) > 0:
			next, corners = r.founder(corners[0]), corners[1:]
		case ramp < 1 || choice < 2 || len(r.population) == 0:
			next = r.founder(r.draw(min(ramp, 1)))
			draws++
		case choice == 2:
			next = r.founder(r.climbByGuess(ctx, r.written(s.maker.DrawCase(s.MaxSize, s.rng))).Case)

		default:
			next = r.child(ctx)
		}
		if err := r.visit(ctx, next); err != nil {
			return err
		}
	}
	return nil
}

func (r *searcher) founder(source kind.Case) *candidate {
	c := r.written(source)
	r.families++
	c.family = r.families
	return c
}

// draw has a size on a logarithmic scale, up to a share of the way from the least to the most.
func (r *searcher) draw(share float64) kind.Case {
	least := float64(r.maker.CaseSizing().Least)
	size := least * math.Pow(float64(r.MaxSize)/least, share*math.Sqrt(r.rng.Float64()))
	return r.maker.DrawCase(int(size), r.rng)
}

func (r *searcher) child(ctx context.Context) *candidate {
	slices.SortStableFunc(r.population, func(a, b member) int { return cmp.Compare(b.fitness, a.fitness) })
	n := len(r.population)
	parent := &r.population[min(r.rng.IntN(n), r.rng.IntN(n), r.rng.IntN(n))]
	parent.fitness -= parentDecay
	child := r.written(parent.Mutate(r.MaxSize, r.rng))
	if r.rng.IntN(2) == 0 {
		best := r.guess(ctx, child)
		for range childGuesses {
			other := r.written(parent.Mutate(r.MaxSize, r.rng))
			if guess := r.guess(ctx, other); guess > best {
				child, best = other, guess
			}
		}
	}
	child.family = parent.family
	return child
}

func (r *searcher) climbByGuess(ctx context.Context, c *candidate) *candidate {
	best := r.guess(ctx, c)
	for i := 0; i < founderGuesses && r.checkTime(ctx) == nil; i++ {
		other := r.written(c.Mutate(r.MaxSize, r.rng))
		if guess := r.guess(ctx, other); guess >= best {
			c, best = other, guess
		}
	}
	return c
}

// guess returns about the logarithm of the bundled solver's steps, or the least for a case that is of no use.
func (r *searcher) guess(ctx context.Context, c *candidate) float64 {
	if c.text == "" || c.size > r.MaxSize || r.isTried[c.text] {
		return math.Inf(-1)
	}
	if guesser, canGuess := c.Case.(kind.EffortGuesser); canGuess {
		return guesser.LogEffort()
	}
	p, err := r.handle.Read(c.text)
	if err != nil {
		return math.Inf(-1)
	}
	return math.Log(float64(1 + r.Kind.Solve(ctx, p, kind.Effort{Steps: guessSteps, ExactOnly: true}).Steps))
}

// visit runs the solver on a case, unless that is unsound or was tried.
func (r *searcher) visit(ctx context.Context, c *candidate) error {
	if r.isTried[c.text] || !r.isSound(ctx, c) {
		return nil
	}
	r.isTried[c.text] = true
	t, err := r.try(ctx, c, r.Timeout)
	if err != nil {
		return err
	}
	if t.failure != "" {
		kept := len(r.kept)
		if t.time, err = r.handleFailure(ctx, t); err != nil || t.failure != tooSlow {
			return err
		}
		if len(r.kept) > kept { // its relatives would only give more of the same
			r.population = slices.DeleteFunc(r.population, func(o member) bool { return o.family == c.family })
			return nil
		}
	}
	const noise = 2 * time.Millisecond
	return r.admit(ctx, member{c, math.Log((t.time - r.fastest + noise).Seconds())})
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
	isEasy, err := r.isEasyForReference(ctx, m.candidate)
	if isEasy {
		r.population = append(slices.DeleteFunc(r.population, func(o member) bool { return o == weakest }), m)
	}
	return err
}
