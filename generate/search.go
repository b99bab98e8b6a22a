package generate

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

const (
	// A search may spend this many times the steps that its puzzle must hold. The
	// brief gets its slack between two shares of that.
	hardAllowance, brutalAllowance = 100, 32
	slackFrom, slackBy             = 0.65, 0.9
	// It also gets its slack between patientClimbs first climbs' worth of builds and twice that.
	patientClimbs = 4
	// leastAllowance is for small puzzles, whose thresholds are a few hundred steps.
	leastAllowance = 2 * budget.Second
	// maxBarren ends a search whose candidates never get as far as the solver.
	maxBarren = 1200
	// The builds are bounded too: where every candidate falls at once, the steps would last for hours.
	hardBuilds, brutalBuilds = 60_000, 300_000
	// firstDraws candidates reach the solver before any is mutated.
	firstDraws = 2
	// temperature is in doublings of effort. A lucky measurement of the current
	// candidate fades by fade for each rival, so that it cannot hold the search for good.
	temperature = 0.4
	fade        = 0.03
)

// search anneals recipes towards a level, for one attempt of one slot.
type search struct {
	designer
	ladder kind.Ladder
	rng    *rand.Rand
	found  *finding
	brief  kind.Brief
	entry  corpus.Entry
	seen   map[corpus.ID]bool
	// watch, if set, sees each candidate that was attacked and fell short.
	watch func(kind.Puzzle, grade)

	// spent counts the steps of all its attacks.
	spent budget.Steps
	// longest is the greatest effort of a candidate that was rejected.
	longest budget.Steps
	climb   climb
	current kind.Recipe
	merit   float64
	// attacked counts candidates that reached the solver, and barren those since the last.
	attacked, barren int
	builds           int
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
	allowance = max(allowance, leastAllowance)
	if !s.drawOnly {
		s.climb = newClimb(s.kind, s.brief, threshold)
	}
	if s.manifest.Settings.Solvable {
		allowance, builds = 3*allowance, 3*builds
	}
	for s.spent < allowance && s.builds < builds && s.barren < maxBarren && !s.isHopeless(threshold) {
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
			s.entry.Level, s.entry.Solver = s.brief.Level, g.effort
			return describe(s.kind, puzzle, s.entry), true
		}
		puzzle.Limit = float64(g.limit)
		s.reject(puzzle, g.rejection, g.effort)
		s.longest = max(s.longest, budget.Steps(g.effort.Steps))
		s.consider(puzzle, g)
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
	stuck := float64(s.barren-maxBarren/6) / (maxBarren / 2)
	weary := 0.0
	if s.climb.first > 0 {
		weary = float64(s.builds)/float64(patientClimbs*s.climb.first) - 1
	}
	return min(max(s.brief.Slack, (used-slackFrom)/(slackBy-slackFrom), stuck, weary), 1)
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
		s.barren++
		return best, false
	case isNew:
		best = s.race(ctx, best, length)
	default:
		best = s.ascend(ctx, best, length/shorter)
	}
	s.attacked++
	s.barren = 0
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
	g, err := a.attack(ctx, s.brief.Level, s.manifest.Settings.Solvable)
	s.spent += a.spent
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

// consider is the Metropolis rule, on the logarithm of effort less the cost of size.
func (s *search) consider(p kind.Puzzle, g grade) {
	if g.fellLate {
		// Its mutations would be about as hard, and one would soon pass by luck.
		s.current = ""
		return
	}
	merit := g.nearness - p.Cost/2
	if s.climb.first > 0 { // a measurement is noisy, and the promise steadies it
		merit += p.Promise / 2
	}
	s.merit -= fade
	if s.current == "" || merit > s.merit+temperature*math.Log(s.rng.Float64()) {
		s.current, s.merit = p.Recipe, merit
	}
}

func (s *search) reject(p kind.Puzzle, why Rejection, effort corpus.Effort) {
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
	s.found.samples = append(s.found.samples, describe(s.kind, p, e))
}
