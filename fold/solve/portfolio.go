package solve

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/creases"
	"github.com/stumper/stumper/fold/solve/internal/lattice"
	"github.com/stumper/stumper/fold/solve/internal/refold"
	"github.com/stumper/stumper/fold/solve/internal/skeleton"
	"github.com/stumper/stumper/fold/solve/internal/spread"
	"github.com/stumper/stumper/fold/solve/internal/strip"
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
	// partial marks a search of the skeleton that may miss a folding. Replay audits all others.
	partial bool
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

// Creases is the strategy that finds every folding along the skeleton, given time.
const Creases Strategy = "creases"

// Strip is the strategy for thin outlines.
const Strip Strategy = "strip"

// The three ways of attack, which have different weaknesses. These names will stay.
const (
	// Spread is the search that needs only the silhouette.
	Spread Strategy = "spread"
	// Skeleton stands for the searches that grow a crease pattern from the pieces of the skeleton.
	Skeleton Strategy = "skeleton"
	// Refold is the search over sequences of folds.
	Refold Strategy = "refold"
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
		return name != "" && name != m.name && (name != Skeleton || m.needs != aSkeleton || m.name == Refold)
	})
}

// portfolio lists the strategies. The shares follow what each solves in a second, on the
// contest's problems and on generated ones together.
func portfolio() []member {
	// The first strategy solves most problems within this, and the rest take as long to set up.
	const headStart = 3 * budget.Millisecond
	// These two soon finish, so a large share costs little. An approximation is of use only late.
	const wrapWait, approximateWait = 5 * budget.Millisecond, 40 * budget.Millisecond
	// Refolding wins only where the others take long.
	const refoldWait = 10 * budget.Millisecond
	return []member{
		{name: "creases-at-ends", share: 1.5, needs: aSkeleton, partial: true, start: (*job).creasesAtEnds},
		{name: "symmetric", share: 40, wait: headStart, needs: aSkeleton, partial: true, start: (*job).symmetric},
		{name: "tiles", share: 1.5, wait: headStart, needs: aSkeleton, start: (*job).tiles},
		{name: Creases, share: 6, wait: headStart, needs: aSkeleton, start: (*job).creases},
		{name: Refold, share: 14, wait: refoldWait, needs: aSkeleton, partial: true, start: (*job).refold},
		{name: Spread, share: 4, wait: headStart, needs: everyJob, start: (*job).spreading},
		{name: Strip, share: 4, wait: refoldWait, needs: everyJob, start: (*job).strip},
		{name: "wrap", share: 10, wait: wrapWait, needs: firstJob, start: (*job).wrap},
		{name: "approximate", share: 100, wait: approximateWait, needs: firstJob, start: (*job).approximate},
	}
}

// job is one core's part in a search.
type job struct {
	task      *task.Task
	skeleton  *skeleton.Skeleton
	meter     *budget.Meter
	rng       *rand.Rand
	exactOnly bool
	hints     skeleton.Hints
	graphs    map[creases.Joints]*creases.Graph
}

// newScheduler schedules the members that are for this job.
func (j *job) newScheduler(members []member, isFirst bool) *scheduler {
	r := &scheduler{meter: j.meter, firstTurn: budget.Millisecond, begun: j.meter.Used()}
	isMet := map[needs]bool{aSkeleton: j.skeleton != nil, firstJob: isFirst, everyJob: true}
	for _, m := range members {
		if isMet[m.needs] {
			start := func() task.Strategy { return m.start(j) }
			r.entries = append(r.entries, entry{name: m.name, share: m.share, wait: m.wait, start: start})
		}
	}
	return r
}

func (j *job) creasesAtEnds() task.Strategy { return j.creasesAt(creases.SegmentEnds) }

func (j *job) creases() task.Strategy { return j.creasesAt(creases.EveryJoint) }

// graph returns nil if there are too many joints.
func (j *job) graph(joints creases.Joints) *creases.Graph {
	if j.graphs == nil {
		j.graphs = map[creases.Joints]*creases.Graph{}
	}
	if _, isMade := j.graphs[joints]; !isMade {
		j.graphs[joints] = creases.NewGraph(j.skeleton, joints, j.meter)
	}
	return j.graphs[joints]
}

func (j *job) creasesAt(joints creases.Joints) task.Strategy {
	graph := j.graph(joints)
	if graph == nil {
		return nil
	}
	return creases.NewSearch(graph, j.task, &j.hints, j.rng)
}

func (j *job) tiles() task.Strategy {
	faces := tiles.NewFaces(j.skeleton, j.meter)
	if faces == nil {
		return nil
	}
	return tiles.NewSearch(faces, j.task, j.rng)
}

func (j *job) refold() task.Strategy {
	return refold.New(j.skeleton, j.task, nil, &j.hints, j.rng, j.meter)
}

func (j *job) strip() task.Strategy { return strip.New(j.task, j.rng, j.meter) }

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
	// Most lattices are refuted within a first turn this short.
	const firstTurn, handicap = 500, 300
	r := &scheduler{meter: j.meter, firstTurn: firstTurn, initialSpent: handicap}
	guesses := lattice.Find(j.task.Problem.Silhouette, j.meter)
	for rank, guess := range guesses {
		cost := guess.Cost - guesses[0].Cost + rankCost*float64(rank)
		search := spread.NewSearch(j.task, guess.Frame, j.rng, j.meter)
		r.entries = append(r.entries, entry{share: math.Exp2(-cost), strategy: search})
	}
	return r
}
