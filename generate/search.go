package generate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
)

const (
	// A search may spend this many times the steps that its puzzle must hold. The
	// brief gets its slack between two shares of that.
	hardAllowance, brutalAllowance = 100, 32
	slackFrom, slackBy             = 0.65, 0.9
	// It also gets its slack between climbsBeforeSlack first climbs' worth of builds and twice that.
	climbsBeforeSlack = 4
	// leastAllowance is for small puzzles, whose thresholds are a few hundred steps.
	leastAllowance = 2 * budget.Second
	// maxBuildsSinceAttack ends a search whose candidates never get as far as the solver.
	maxBuildsSinceAttack = 1200
	// The builds are bounded too: where every candidate falls at once, the steps would last for hours.
	hardBuilds, brutalBuilds = 60_000, 300_000
	// firstDraws candidates reach the solver before any is mutated.
	firstDraws = 2
	// temperature is in doublings of effort. A lucky measurement of the current
	// candidate fades by fade for each rival, so that it cannot hold the search for good.
	temperature = 0.4
	scoreDecay  = 0.03
)

// search anneals recipes towards a level, for one attempt of one slot.
//
// It proposes a candidate, climbs on its guessed effort, attacks it, and keeps it or goes on from it by
// the Metropolis rule. It ends within a fixed allowance of steps and of builds, so that it repeats.
type search struct {
	designer
	ladder kind.Ladder
	rng    *rand.Rand
	found  *slotResult
	brief  kind.Brief
	entry  corpus.Entry
	seen   map[corpus.ID]bool
	// watch, if set, sees each candidate that was attacked and fell short.
	watch func(kind.Puzzle, grade)

	// spent counts the steps of all its attacks.
	spent budget.Steps
	// longest is the greatest effort of a candidate that was rejected.
	longest      budget.Steps
	climb        climb
	current      kind.Recipe
	currentScore float64
	// attacked counts candidates that reached the solver.
	attacked, buildsSinceAttack int
	builds                      int
}

// run returns the first candidate that reaches the level.
func (s *search) run(ctx context.Context) (draft, bool) {
	threshold := s.ladder.Hard
	allowance := hardAllowance * s.ladder.Hard
	builds := hardBuilds
	if s.brief.Level == kind.Brutal {
		threshold = s.ladder.Brutal
		allowance = brutalAllowance * s.ladder.Brutal
		builds = brutalBuilds
	}
	if s.brief.Effort > 0 {
		threshold, allowance = s.brief.Effort, effortAllowance*s.brief.Effort
	}
	allowance = max(allowance, leastAllowance)
	if !s.drawOnly {
		s.climb = newClimb(s.kind, s.brief, threshold)
	}
	if s.manifest.Settings.Solvable {
		allowance, builds = 3*allowance, 3*builds
	}
	for s.spent < allowance && s.builds < builds && s.buildsSinceAttack < maxBuildsSinceAttack &&
		!s.isHopeless(threshold) {
		s.brief.Slack = s.slack(allowance)
		puzzle, ok := s.next(ctx)
		if ctx.Err() != nil {
			s.found.err = errInterrupted
			break
		} else if !ok {
			continue
		}
		g, err := s.verify(ctx, puzzle)
		if err != nil {
			s.found.err = err
			break
		}
		if g.rejection == "" {
			s.entry.Level, s.entry.Solver = cmp.Or(g.level, s.brief.Level), g.effort
			return describe(s.kind, puzzle, s.entry), true
		}
		puzzle.Value, puzzle.Limit = float64(g.effort.Steps), float64(g.limit)
		s.reject(puzzle, g.rejection, g.effort)
		s.longest = max(s.longest, budget.Steps(g.effort.Steps))
		s.acceptOrReject(puzzle, g)
		if s.watch != nil {
			s.watch(puzzle, g)
		}
	}
	return draft{}, false
}

// isHopeless ends a search on a board too small for its level, where attacks cost next to no steps.
func (s *search) isHopeless(threshold budget.Steps) bool {
	// Where there are easy or medium puzzles at all, they are far commoner than one in so many.
	const enoughAttacks = 500
	isRare := s.brief.Level == kind.Hard || s.brief.Level == kind.Brutal
	return s.attacked >= enoughAttacks && (!isRare || 2*s.longest < threshold)
}

// slack grows when most steps are spent, when candidates stop reaching the solver, or
// after many climbs. It never falls.
func (s *search) slack(allowance budget.Steps) float64 {
	used := float64(s.spent) / float64(allowance)
	stuck := float64(s.buildsSinceAttack-maxBuildsSinceAttack/6) / (maxBuildsSinceAttack / 2)
	buildSlack := 0.0
	if s.climb.first > 0 {
		buildSlack = float64(s.builds)/float64(climbsBeforeSlack*s.climb.first) - 1
	}
	return min(max(s.brief.Slack, (used-slackFrom)/(slackBy-slackFrom), stuck, buildSlack), 1)
}

// next returns a candidate for the solver: a new one or a mutation of the current
// one, improved by the kind's cheap guess at its effort.
func (s *search) next(ctx context.Context) (kind.Puzzle, bool) {
	length := s.climb.length(s.attacked)
	isNew := s.drawOnly || s.attacked < firstDraws || s.current == "" || s.rng.Float64() < s.freshShare()
	var recipe kind.Recipe
	if isNew {
		recipe = s.kind.Propose(s.brief, s.rng)
	} else {
		recipe = s.kind.Mutate(s.brief, s.current, s.rng)
	}
	best, ok := s.build(recipe)
	switch {
	case !ok:
		s.buildsSinceAttack++
		return best, false
	case isNew:
		best = s.successiveHalving(ctx, best, length)
	default:
		best = s.anneal(ctx, best, length/shorter)
	}
	s.attacked++
	s.buildsSinceAttack = 0
	s.seen[corpus.IDOf(best.Problem.String())] = true
	return best, true
}

// freshShare returns the share of new candidates. It is low where each takes a long climb.
func (s *search) freshShare() float64 {
	if s.climb.first > 0 {
		return 0.25
	}
	return 0.5
}

// build returns false for a candidate that is rejected, or has been attacked before.
func (s *search) build(recipe kind.Recipe) (kind.Puzzle, bool) {
	s.builds++
	puzzle, why := s.kind.Build(s.brief, recipe)
	if why != "" {
		s.reject(puzzle, why, corpus.Effort{})
	}
	return puzzle, why == "" && !s.seen[corpus.IDOf(puzzle.Problem.String())]
}

// verify attacks a candidate blind, and audits the key of one that is to be kept.
func (s *search) verify(ctx context.Context, p kind.Puzzle) (grade, error) {
	a := newAttacker(s.kind, p.Problem, 0)
	var g grade
	var err error
	switch {
	case s.brief.Effort > 0:
		g, err = a.mustCost(ctx, s.brief.Effort)
	case s.brief.Level != kind.AnyLevel:
		g, err = a.attack(ctx, s.brief.Level, s.manifest.Settings.Solvable)
	}
	s.spent += a.spent
	if err == nil && g.rejection == "" {
		g, err = s.attackFromOutside(ctx, a, g)
	}
	if errors.Is(err, errRefuted) {
		return g, s.fault(p, err)
	}
	if err != nil || g.rejection != "" {
		return g, err
	}
	// The key is audited as text, since that is what the corpus will hold.
	switch err := kind.Audit(ctx, s.handle, p.Problem, p.Key.String()); {
	case ctx.Err() != nil:
		return g, errInterrupted
	case err != nil:
		return g, s.fault(p, err)
	}
	return g, nil
}

// attackFromOutside returns the grade of a candidate that has held the bundled solver, unless
// one of the settings' other solvers finds it easier.
func (s *search) attackFromOutside(ctx context.Context, bundled *attacker, held grade) (grade, error) {
	if s.brief.Level != kind.Hard && s.brief.Level != kind.Brutal {
		return held, nil
	}
	for _, solver := range s.manifest.Settings.Against {
		a := outsideAttacker(s.runner, solver, bundled.problem, bundled.ladder)
		g, err := a.attack(ctx, s.brief.Level, false)
		s.spent += a.spent
		if err != nil || g.rejection != "" {
			return g, err
		}
	}
	return held, nil
}

// acceptOrReject is the Metropolis rule, on the logarithm of effort less the cost of size.
func (s *search) acceptOrReject(p kind.Puzzle, g grade) {
	if g.fellLate {
		// Its mutations would be about as hard, and one would soon pass by luck.
		s.current = ""
		return
	}
	merit := g.progress - p.Cost/2
	switch {
	case s.brief.Effort > 0: // the guess to climb to is corrected by how far it was off
		s.climb.enough -= min(max(g.excess, -1), 1) / 4
	case s.climb.first > 0: // a measurement is noisy, and the guess steadies it
		merit += p.LogEffort / 2
	}
	s.currentScore -= scoreDecay
	if s.current == "" || merit > s.currentScore+temperature*math.Log(s.rng.Float64()) {
		s.current, s.currentScore = p.Recipe, merit
	}
}

func (s *search) reject(p kind.Puzzle, why kind.Rejection, effort corpus.Effort) {
	s.found.rejected.add(why, s.brief.Level, p.Limit)
	kept := 0
	for _, sample := range s.found.samples {
		if sample.entry.Reason == why {
			kept++
		}
	}
	if p.Problem == nil || kept >= s.manifest.Settings.KeepRejected {
		return
	}
	e := s.entry
	e.Reason, e.Aim, e.Limit, e.Solver = why, s.brief.Level, p.Limit, effort
	if corpus.ExplanationOf(s.handle, why).Value != "" {
		e.Value = new(stats.Round(p.Value, 6))
	}
	s.found.samples = append(s.found.samples, describe(s.kind, p, e))
}
