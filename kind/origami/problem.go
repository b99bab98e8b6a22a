package origami

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/render"
	"github.com/stumper/stumper/score"
)

type problem struct {
	fold.Problem
	model *score.Model
}

// Problem returns a problem of package fold as one of this kind, if it is valid. Its
// score is that of the shipped model.
func Problem(p fold.Problem) (kind.Problem, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return problem{Problem: p}, nil
}

func (p problem) Check(ctx context.Context, answer string) (kind.Verdict, error) {
	verdict, err := fold.JudgeContext(ctx, p.Problem, strings.NewReader(answer))
	if err != nil {
		return kind.Verdict{}, err
	}
	return verdictOf(verdict), nil
}

func verdictOf(v fold.Verdict) kind.Verdict {
	out := kind.Verdict{
		Valid: v.Valid, Exact: v.Exact(), Reason: v.Reason, Measures: kind.Measures{"size": kind.Measure(v.Size)},
	}
	if v.Valid {
		out.Quality = float64(v.Resemblance) / float64(fold.Perfect)
		out.Measures["resemblance"] = kind.Measure(int(v.Resemblance))
		out.Measures["normalized"] = kind.Measure(v.Normalized)
		out.Summary = fmt.Sprintf("resemblance %.6f, %d bytes", out.Quality, v.Size)
		if !v.Normalized {
			out.Summary += ", not normalized"
		}
	}
	return out
}

func (p problem) Audit(key string) error {
	s, err := fold.ReadSolution(strings.NewReader(key))
	if err != nil {
		return err
	}
	switch v := fold.Judge(p.Problem, s); {
	case !v.Valid:
		return errors.New("the key is not valid: " + v.Reason)
	case !v.Exact():
		return errors.New("the key is not exact")
	case !v.Normalized:
		return errors.New("the key is not normalized")
	}
	return solve.Replay(p.Problem, s)
}

// lenientBytes is how much a better way to shrink foldings might take off one.
const lenientBytes = 1000

func (p problem) Solve(ctx context.Context, e kind.Effort) kind.Attempt {
	options := solve.Options{Seed: e.Seed, Steps: e.Steps, Jobs: e.Jobs, ExactOnly: e.ExactOnly,
		Only: solve.Strategy(e.Only)}
	if e.Lenient {
		options.ExtraSize = lenientBytes
	}
	r := solve.Solve(ctx, p.Problem, options)
	attempt := kind.Attempt{
		Verdict: verdictOf(r.Verdict), Refuted: r.Refuted, Strategy: kind.Strategy(r.Strategy), Steps: r.Steps, Err: r.Err,
		NearMiss: r.Oversize,
	}
	if r.Verdict.Valid {
		attempt.Answer = r.Solution.String()
	}
	if r.Refuted {
		attempt.Note = "no folding has its creases on this skeleton"
	}
	return attempt
}

func (k origami) attackPlan() kind.AttackPlan {
	refolding := kind.Attack{Strategy: kind.Strategy(solve.Refold)}
	if k.maxSize > defaultMaxSize { // the bytes are for holding longer, and refolding is what solves such keys late
		refolding.TimeFactor = 8
	}
	spread, skeleton := kind.Strategy(solve.Spread), kind.Strategy(solve.Skeleton)
	plan := kind.AttackPlan{
		// Spreading must find a folding before it can shrink one, so a long run beats two short ones.
		Attacks: []kind.Attack{
			{Strategy: skeleton}, refolding, {Strategy: spread, TimeFactor: 2},
		},
		// The search for creases learns which starts to follow, so it solves puzzles late that it
		// never solves early. Refolding learns which segments it misses.
		LongAttacks: []kind.Attack{
			{Strategy: kind.Strategy(solve.Refold)}, {Strategy: spread, Lenient: true},
			{Strategy: kind.Strategy(solve.Creases), TimeFactor: 3},
		},
		SolverSince: "1.3.0",
	}
	for _, name := range solve.Strategies() {
		plan.Strategies = append(plan.Strategies, kind.Strategy(name))
	}
	return plan
}

// Ladder gives the brutal threshold a margin over its five seconds, as a fresh
// seed may be luckier than those tried.
func (problem) Ladder() kind.Ladder {
	return kind.Ladder{Easy: 10 * budget.Millisecond, Hard: 250 * budget.Millisecond, Brutal: 7500 * budget.Millisecond}
}

func (p problem) Score(keySize int) kind.Score {
	e := p.model.Estimate(p.Problem, keySize)
	short := func(x float64) float64 { return stats.Round(x, 6) }
	s := kind.Score{Hardness: short(e.Hardness), Features: make(kind.Numbers, len(e.Features)), Forecast: &kind.Forecast{
		ExpectedSolvers: short(e.Solvers), SolversLow: short(e.SolversLow), SolversHigh: short(e.SolversHigh),
		ExpectedPoints: short(e.Points), Percentile: e.Percentile,
		SolutionSize: int(e.Features["solution_size"]), SizeEstimated: keySize <= 0,
	}}
	for name, value := range e.Features {
		s.Features[string(name)] = short(value)
	}
	for _, d := range e.Drivers {
		s.Drivers = append(s.Drivers, kind.Driver{Feature: string(d.Feature), Effect: stats.Round(d.Effect, 3)})
	}
	return s
}

// Fingerprint looks at the silhouette alone, as that is all a solution must match.
func (p problem) Fingerprint() string { return geom.Congruence(p.Silhouette) }

func (p problem) Draw(answer string) render.Picture {
	s, err := readValid(answer)
	if err != nil {
		return render.Problem(p.Problem)
	}
	return render.Answer(p.Problem, s)
}
