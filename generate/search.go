package generate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
)

const (
	// temperature is in doublings of effort. The parent's score fades by scoreDecay with each candidate, so
	// that one lucky measurement cannot hold the search for good.
	temperature = 0.4
	scoreDecay  = 0.03
)

// errNotFound ends a search that has spent its allowance.
var errNotFound = errors.New("the search found no puzzle")

// search looks for the puzzle of one attempt of one slot, by simulated annealing on the solver's effort.
// It reads no clock, and so repeats.
type search struct {
	designer
	brief     kind.Brief
	entry     corpus.Entry
	rng       *rand.Rand
	allowance allowance
	climb     climb
	// rejects gets the counts and samples of what the search drops.
	rejects *rejects
	// watch, if set, sees each candidate that was attacked and fell short.
	watch func(kind.Puzzle, grade)

	attacked map[corpus.ID]bool
	// parent is the recipe to mutate, or empty for none.
	parent      kind.Recipe
	parentScore float64
}

func (d designer) searchFor(b kind.Brief, ladder kind.Ladder, rng *rand.Rand, dropped *rejects) *search {
	return &search{
		designer: d, brief: b, entry: corpus.Entry{Style: b.Style}, rng: rng, rejects: dropped,
		allowance: newAllowance(b, ladder, d.manifest.Settings.Solvable), climb: newClimb(d.handle, b, ladder),
		attacked: map[corpus.ID]bool{},
	}
}

// run returns the first candidate that meets the brief, or errNotFound.
func (s *search) run(ctx context.Context) (draft, error) {
	if s.prober != nil {
		return s.probe(ctx, s.prober)
	}
	for !s.allowance.isSpent() {
		s.brief.Slack = max(s.brief.Slack, s.allowance.slack())
		candidate, ok := s.propose(ctx)
		if ctx.Err() != nil {
			return draft{}, errInterrupted
		}
		if !ok {
			s.allowance.chargeMiss()
			continue
		}
		g, err := s.verify(ctx, candidate)
		if err != nil {
			return draft{}, err
		}
		if g.rejection == "" {
			return s.keep(candidate, g), nil
		}
		s.rejectGraded(candidate, g)
		s.chooseParent(candidate, g)
	}
	return draft{}, errNotFound
}

// propose returns a new candidate or a mutation of the parent, improved by a climb on its guessed effort. It
// returns false if the kind rejects the recipe.
func (s *search) propose(ctx context.Context) (kind.Puzzle, bool) {
	length := s.climb.length(len(s.attacked))
	if len(s.attacked) >= s.climb.firstDraws() && s.parent != "" && s.rng.Float64() >= s.climb.freshShare() {
		start, ok := s.build(s.kind.Mutate(s.brief, s.parent, s.rng))
		if !ok {
			return start, false
		}
		return s.anneal(ctx, start, length/shorter), true
	}
	start, ok := s.build(s.kind.Propose(s.brief, s.rng))
	if !ok {
		return start, false
	}
	return s.successiveHalving(ctx, start, length), true
}

// build returns false for a candidate that the kind rejects, or that has been attacked before.
func (s *search) build(recipe kind.Recipe) (kind.Puzzle, bool) {
	s.allowance.chargeBuild()
	puzzle, why := s.kind.Build(s.brief, recipe)
	if why != "" {
		s.reject(puzzle, why, corpus.Effort{})
		return puzzle, false
	}
	return puzzle, !s.attacked[corpus.IDOf(puzzle.Problem.String())]
}

func (s *search) keep(p kind.Puzzle, g grade) draft {
	e := s.entry
	e.Level, e.Solver = cmp.Or(g.level, s.brief.Level), g.effort
	return describe(s.handle, p, e)
}

// chooseParent is the Metropolis rule, on the logarithm of effort less the cost of size.
func (s *search) chooseParent(p kind.Puzzle, g grade) {
	if g.fellLate {
		// Its mutations would be about as hard, and one would soon pass by luck.
		s.parent = ""
		return
	}
	if s.brief.Effort > 0 && !s.brief.IsRising { // a rising round has too few misses to learn from
		s.climb.correct(g.excess)
	}
	if s.climb.isTarget && s.climb.first > 0 && g.rejection == corpus.TooHard {
		return // a candidate that is too easy costs far less to find out, so the search comes from below
	}
	score := g.progress - p.Cost/2 - p.Plainness
	if s.climb.first > 0 && !s.climb.isTarget { // a measurement is noisy, and the guess steadies it
		score += p.LogEffort / 2
	}
	s.parentScore -= scoreDecay
	if s.parent == "" || score > s.parentScore+temperature*math.Log(s.rng.Float64()) {
		s.parent, s.parentScore = p.Recipe, score
	}
}

func (s *search) rejectGraded(p kind.Puzzle, g grade) {
	p.Value, p.Limit = float64(g.effort.Steps), float64(g.limit)
	s.reject(p, g.rejection, g.effort)
	if s.watch != nil {
		s.watch(p, g)
	}
}

// reject counts a candidate, and keeps it as a sample if the settings ask for more of those.
func (s *search) reject(p kind.Puzzle, why kind.Rejection, effort corpus.Effort) {
	s.rejects.counts.add(why, s.brief.Level, p.Limit)
	if p.Problem == nil || s.rejects.sampled(why) >= s.manifest.Settings.KeepRejected {
		return
	}
	e := s.entry
	e.Reason, e.Aim, e.Limit, e.Solver = why, s.brief.Level, p.Limit, effort
	if corpus.ExplanationOf(s.handle, why).Value != "" {
		e.Value = new(stats.Round(p.Value, 6))
	}
	s.rejects.samples = append(s.rejects.samples, describe(s.handle, p, e))
}
