package solve

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/creases"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/spread"
	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/fold/solve/internal/tiles"
	"github.com/stumper/stumper/fold/solve/internal/wrap"
	"github.com/stumper/stumper/internal/budget"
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
		{"creases-at-ends", 1.5, 0, aSkeleton, (*job).creasesAtEnds},
		{"tiles", 1.5, 3 * ms, aSkeleton, (*job).tiles},
		{complete, 6, 3 * ms, aSkeleton, (*job).creases},
		{Spread, 4, 3 * ms, everyJob, (*job).spreading},
		{"wrap", 10, 5 * ms, firstJob, (*job).wrap},
		{"approximate", 100, 40 * ms, firstJob, (*job).approximate},
	}
}

// job is one core's part in a search.
type job struct {
	task      *task.Task
	skeleton  *skeleton.Skeleton
	meter     *budget.Meter
	rng       *rand.Rand
	exactOnly bool
}

func (j *job) creasesAtEnds() task.Strategy { return j.creasesAt(creases.SegmentEnds) }

func (j *job) creases() task.Strategy { return j.creasesAt(creases.EveryJoint) }

func (j *job) creasesAt(joints creases.Joints) task.Strategy {
	graph := creases.NewGraph(j.skeleton, joints, j.meter)
	if graph == nil {
		return nil
	}
	return creases.NewSearch(graph, j.task, j.rng)
}

func (j *job) tiles() task.Strategy {
	faces := tiles.NewFaces(j.skeleton, j.meter)
	if faces == nil {
		return nil
	}
	return tiles.NewSearch(faces, j.task, j.rng)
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
