package solve

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/stumper/stumper/fold/solve/internal/creases"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/spread"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/fold/solve/internal/tiles"
	"github.com/stumper/stumper/fold/solve/internal/wrap"
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/geom"
)

// member is a strategy's place in the portfolio.
type member struct {
	name Strategy
	// share weighs its part of the budget, and it sits out until the portfolio has spent wait.
	share float64
	wait  budget.Steps
	needs needs
	// start makes the strategy at its first turn. It returns nil if it does not apply.
	start func(*job) task.Strategy
}

// needs says which jobs a member is for.
type needs uint8

const (
	// aSkeleton is for searches. Each job runs them on a seed of its own.
	aSkeleton needs = iota
	// firstJob is for strategies that have no use for a seed.
	firstJob
	// everyJob is for searches that need no skeleton.
	everyJob
)

// complete is the strategy that finds every folding along the skeleton, given time.
const complete Strategy = "creases"

// The two ways of attack, which have different weaknesses. These names will stay.
const (
	// Spread is the search that needs only the silhouette.
	Spread Strategy = "spread"
	// Skeleton stands for all the searches that read the skeleton.
	Skeleton Strategy = "skeleton"
)

// Strategies lists the names that Options.Only takes.
func Strategies() []Strategy {
	names := []Strategy{Skeleton}
	for _, m := range portfolio() {
		names = append(names, m.name)
	}
	return names
}

// only returns the members that a name stands for. The empty name stands for all.
func only(name Strategy) []member {
	return slices.DeleteFunc(portfolio(), func(m member) bool {
		return name != "" && name != m.name && (name != Skeleton || m.needs != aSkeleton)
	})
}

// portfolio lists the strategies. The first solves most problems before any other begins.
func portfolio() []member {
	const ms = budget.Millisecond
	return []member{
		{"creases-at-ends", 2, 0, aSkeleton, func(j *job) task.Strategy { return j.creases(j.endsGraph(), j.square()) }},
		{"tiles", 4, 3 * ms, aSkeleton, func(j *job) task.Strategy { return j.tiles(j.square()) }},
		{complete, 1, 3 * ms, aSkeleton, func(j *job) task.Strategy { return j.creases(j.fullGraph(), j.square()) }},
		{"tiles-on-sheets", 1.3, 4 * ms, aSkeleton, func(j *job) task.Strategy { return j.onSheets(j.tiles) }},
		{"creases-on-sheets", 0.6, 6 * ms, aSkeleton, func(j *job) task.Strategy {
			return j.onSheets(func(sheet skeleton.Sheet) task.Strategy { return j.creases(j.fullGraph(), sheet) })
		}},
		{"symmetry", 1.2, 8 * ms, aSkeleton, (*job).symmetric},
		{Spread, 5, 3 * ms, everyJob, (*job).spreading},
		{"wrap", 10, 5 * ms, firstJob, (*job).wrap},
		{"approximate", 100, 40 * ms, firstJob, (*job).approximate},
	}
}

// job is one core's part in a search. Its strategies share what it has built.
type job struct {
	task      *task.Task
	skeleton  *skeleton.Skeleton
	meter     *budget.Meter
	rng       *rand.Rand
	exactOnly bool

	endsGraph, fullGraph func() *creases.Graph
	faces                func() *tiles.Faces
	sheets               func() []sheetGuess
}

func newJob(t *task.Task, s *skeleton.Skeleton, meter *budget.Meter, rng *rand.Rand, exactOnly bool) *job {
	return &job{
		task: t, skeleton: s, meter: meter, rng: rng, exactOnly: exactOnly,
		endsGraph: sync.OnceValue(func() *creases.Graph { return creases.NewGraph(s, creases.SegmentEnds, meter) }),
		fullGraph: sync.OnceValue(func() *creases.Graph { return creases.NewGraph(s, creases.EveryJoint, meter) }),
		faces:     sync.OnceValue(func() *tiles.Faces { return tiles.NewFaces(s, meter) }),
		sheets:    sync.OnceValue(func() []sheetGuess { return guessSheets(s, meter) }),
	}
}

func (j *job) square() skeleton.Sheet {
	square, _ := j.skeleton.Sheet(geom.Pt(1, 1)) // no prime divides 1
	return square
}

func (j *job) creases(g *creases.Graph, sheet skeleton.Sheet) task.Strategy {
	if g == nil {
		return nil
	}
	return creases.NewSearch(g, sheet, j.task, j.rng)
}

func (j *job) tiles(sheet skeleton.Sheet) task.Strategy {
	if j.faces() == nil {
		return nil
	}
	return tiles.NewSearch(j.faces(), sheet, j.task, j.rng)
}

func (j *job) onSheets(newSearch func(skeleton.Sheet) task.Strategy) task.Strategy {
	p := &pool{meter: j.meter}
	for _, guess := range j.sheets() {
		if sheet, ok := j.skeleton.Sheet(guess.far); ok {
			p.add(newSearch(sheet), guess.weight)
		}
	}
	return p
}

func (j *job) symmetric() task.Strategy {
	p := &pool{meter: j.meter}
	if g := j.endsGraph(); g != nil {
		for _, symmetry := range g.Symmetries() {
			p.add(creases.NewSymmetricSearch(g, symmetry, j.task, j.rng), symmetry.Promise)
		}
	}
	return p
}

func (j *job) wrap() task.Strategy { return wrap.New(j.task, j.meter) }

func (j *job) approximate() task.Strategy {
	if j.exactOnly {
		return nil
	}
	return wrap.NewApproximate(j.task, j.meter)
}

// spreading tries the lattices that suit the silhouette, and gives the best most of the time.
func (j *job) spreading() task.Strategy {
	// rankCost is in the units of a lattice's own cost. It keeps the search from thinning
	// its time over many lattices that seem equally good.
	const rankCost = 2.5
	p := &pool{meter: j.meter}
	guesses := lattice.Find(j.task.Problem.Silhouette, j.meter)
	for rank, guess := range guesses {
		cost := guess.Cost - guesses[0].Cost + rankCost*float64(rank)
		p.add(spread.NewSearch(j.task, guess.Frame, j.rng, j.meter), math.Exp2(-cost))
	}
	return p
}
