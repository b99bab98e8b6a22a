package outline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	// Found, if set, is told of each folding, which is larger than the one before.
	Found func(Result)
}

// Result is a normalized key, whose silhouette is the shape times Scale, moved to touch both axes.
type Result struct {
	Key   fold.Solution
	Scale fold.Rat
}

// ErrNotFound is wrapped if no scale was folded before the search ended. The rest of the message says why.
var ErrNotFound = errors.New("no folding was found")

const (
	// Each round tries a few scales for as long, and the next takes half as long again.
	firstTurn = 30 * budget.Millisecond
	// thinTurn is the first for a thin shape, of which one attempt takes about that long.
	thinTurn = 200 * budget.Millisecond
	// lookahead is how many larger scales a round tries. The next is not always the easiest.
	lookahead = 3
)

// usualCovers are shares of the paper's area to start at. Most shapes soon fold at the first.
var usualCovers = []float64{0.1, 0.05, 0.2, 0.3, 0.025, 0.45}

type search struct {
	Options
	shape       []fold.Ring
	scales      []scaleOption
	firstCovers []float64
	// best is the index of the scale of the result, or past the last if there is none.
	best   int
	result Result
	// sizes has, for each scale, the bytes of the least folding that was too large, or zero.
	sizes []int
	spent solve.Steps
	seed  uint64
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
	s.best, s.sizes = len(s.scales), make([]int, len(s.scales))
	turn := firstTurn
	s.firstCovers = usualCovers
	if cover := stripCover(s.shape); cover > 0 {
		// A shape with branches takes less paper than a strip does.
		turn, s.firstCovers = thinTurn, []float64{cover, 1.4 * cover, 2 * cover, 0.85 * cover}
	}
	for s.best > 0 && !s.isOver(ctx) {
		if !slices.ContainsFunc(s.round(), func(scale int) bool { return s.try(ctx, scale, turn) }) {
			turn += turn / 2
		}
	}
	if s.best == len(s.scales) {
		return Result{}, s.failure()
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
	if slices.Max(s.sizes) > 0 {
		return s.nearLeast()
	}
	for _, cover := range s.firstCovers {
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

// leastSized returns the scale with the least of the sizes, and that size.
func (s *search) leastSized() (option, size int) {
	for i, own := range s.sizes {
		if own > 0 && (size == 0 || own < size) {
			option, size = i, own
		}
	}
	return option, size
}

// nearLeast is for a shape whose foldings have all been too large. Their bytes grow about as the paper's area in
// cells, but past some scale the paper no longer reaches round the shape. So it returns the scale of the least,
// the next larger, and one halfway to where that would have fitted.
func (s *search) nearLeast() (scales []int) {
	least, size := s.leastSized()
	cover := s.scales[least].cover * float64(size) / float64(s.sizeLimit())
	fitting := max(slices.IndexFunc(s.scales, func(o scaleOption) bool { return o.cover <= cover }), 0)
	for _, i := range []int{least - 1, least, min((least+fitting)/2, least-2)} {
		if 0 <= i && i < len(s.scales) && !slices.Contains(scales, i) {
			scales = append(scales, i)
		}
	}
	return scales
}

func (s *search) sizeLimit() int { return cmp.Or(s.MaxSize, fold.SizeLimit) }

func (s *search) failure() error {
	const advice = "Long, thin strokes take much paper and many creases: make them shorter or thicker, or fill a hole"
	if len(s.scales) == 0 {
		return fmt.Errorf("%w: the shape is too large for the solver's finest lattice. Draw it with fewer cells", ErrNotFound)
	}
	if _, size := s.leastSized(); size > 0 {
		return fmt.Errorf("%w within %d bytes: the smallest would take about %d. %s",
			ErrNotFound, s.sizeLimit(), max(size/100+1, s.sizeLimit()/100+1)*100, advice)
	}
	return fmt.Errorf("%w in time, at any scale. %s", ErrNotFound, advice)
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
		if r.LeastSize > 0 {
			s.sizes[option] = min(cmp.Or(s.sizes[option], r.LeastSize), r.LeastSize)
		}
		return false
	}
	s.best, s.result = option, Result{r.Solution, scale}
	if s.Found != nil {
		s.Found(s.result)
	}
	return true
}
