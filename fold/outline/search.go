package outline

import (
	"context"
	"errors"
	"slices"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/fold/solve"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// Options bound a search. The zero value goes on, on one core, until its context ends.
type Options struct {
	// MaxSize is that of the key in bytes. Zero is the contest's limit.
	MaxSize int
	Jobs    int
	// Steps, if set, ends the search after that effort.
	Steps solve.Steps
}

// Result is a normalized key, whose silhouette is the shape times Scale, moved to touch both axes.
type Result struct {
	Key   fold.Solution
	Scale fold.Rat
}

// ErrNotFound is returned if no scale was folded before the search ended.
var ErrNotFound = errors.New("no folding was found at any scale")

const (
	// Each round tries a few scales for as long, and the next takes half as long again.
	firstTurn = 30 * budget.Millisecond
	// lookahead is how many larger scales a round tries. The next is not always the easiest.
	lookahead = 3
)

// firstCovers are shares of the paper's area to start at. Most shapes soon fold at the first.
var firstCovers = []float64{0.1, 0.05, 0.2, 0.3, 0.025, 0.45}

type search struct {
	Options
	shape  []fold.Ring
	scales []scaleOption
	// best is the index of the scale of the result, or past the last if there is none.
	best   int
	result Result
	spent  solve.Steps
	seed   uint64
}

// Fold returns the largest folding that it has found when its context or its steps end, or
// when no larger one could fit the paper. Only the shape's silhouette is read.
//
// It runs the solver on a list of scales in rounds of growing length, and after each success only on
// larger ones.
func Fold(ctx context.Context, shape fold.Problem, o Options) (Result, error) {
	shape.Skeleton = nil
	if err := shape.Validate(); err != nil {
		return Result{}, err
	}
	if err := checkJoined(shape); err != nil {
		return Result{}, err
	}
	low, _ := geom.Bounds(shape.Silhouette...)
	s := search{Options: o, shape: mapped(shape.Silhouette, func(p fold.Point) fold.Point { return p.Sub(low) })}
	s.scales = scaleOptions(s.shape)
	s.best = len(s.scales)
	for turn := firstTurn; s.best > 0 && !s.isOver(ctx); {
		if !slices.ContainsFunc(s.round(), func(scale int) bool { return s.try(ctx, scale, turn) }) {
			turn += turn / 2
		}
	}
	if s.best == len(s.scales) {
		return Result{}, ErrNotFound
	}
	return s.result, nil
}

func (s *search) isOver(ctx context.Context) bool {
	return ctx.Err() != nil || s.Steps > 0 && s.spent >= s.Steps
}

// round returns the scales to try. Too small a shape is hard too, as more paper must be folded away.
func (s *search) round() (scales []int) {
	if s.best < len(s.scales) {
		for i := s.best - 1; i >= max(s.best-lookahead, 0); i-- {
			scales = append(scales, i)
		}
		return scales
	}
	for _, cover := range firstCovers {
		i := slices.IndexFunc(s.scales, func(r scaleOption) bool { return r.cover <= cover })
		if i < 0 {
			i = len(s.scales) - 1
		}
		if !slices.Contains(scales, i) {
			scales = append(scales, i)
		}
	}
	return scales
}

func (s *search) try(ctx context.Context, option int, turn solve.Steps) bool {
	if s.isOver(ctx) {
		return false
	}
	scale := s.scales[option].scale
	s.seed++
	r := solve.Solve(ctx, fold.Problem{Silhouette: scaled(s.shape, scale)},
		solve.Options{Seed: s.seed, Steps: turn, Jobs: s.Jobs, ExactOnly: true, MaxSize: s.MaxSize})
	s.spent += max(r.Steps, 1)
	if !r.Verdict.Exact() || !r.Verdict.Normalized {
		return false
	}
	s.best, s.result = option, Result{r.Solution, scale}
	return true
}
