package generate

import (
	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/kind"
)

const (
	// A search may spend this many times the steps that its puzzle must hold, or must cost.
	hardAllowance, brutalAllowance, effortAllowance = 100, 32, 150
	// leastAllowance is for small puzzles, whose thresholds are a few hundred steps.
	leastAllowance = 2 * budget.Second
	// Builds alone would use an allowance up after so many, and so would attacks that cost next to no steps.
	hardBuilds, brutalBuilds, mostAttacks = 60_000, 300_000, 2000
	// mostMisses is how many proposals in a row may fail to reach the solver.
	mostMisses = 1200
	// The slack grows from 0 to 1 between these shares of an allowance. Most hard puzzles take a few hundredths of
	// theirs, so a search that takes more is asking for too much, and gets its slack sooner.
	slackFrom, slackBy, hardSooner = 0.15, 0.5, 4
)

// allowance is the work that one search may do. It keeps the share that has been used, which ends the
// search at 1 and decides its slack before that.
type allowance struct {
	steps           budget.Steps
	builds, attacks int
	used            float64
	// sooner is by what factor the slack comes early.
	sooner float64
	// misses counts the proposals since the last attack. They are charged only until the next one.
	misses int
}

func newAllowance(b kind.Brief, ladder kind.Ladder, isSolvable bool) allowance {
	a := allowance{steps: hardAllowance * ladder.Hard, builds: hardBuilds, attacks: mostAttacks, sooner: 1}
	if b.Level == kind.Hard && b.Effort == 0 {
		a.sooner = hardSooner
	}
	if b.Level == kind.Brutal {
		a.steps, a.builds = brutalAllowance*ladder.Brutal, brutalBuilds
	}
	if b.Effort > 0 {
		a.steps = effortAllowance * b.Effort
	}
	a.steps = max(a.steps, leastAllowance)
	if isSolvable {
		a.steps, a.builds, a.attacks = 3*a.steps, 3*a.builds, 3*a.attacks
	}
	return a
}

func (a *allowance) chargeBuild() { a.used += 1 / float64(a.builds) }

func (a *allowance) chargeMiss() { a.misses++ }

func (a *allowance) chargeAttack(steps budget.Steps) {
	a.used += max(float64(steps)/float64(a.steps), 1/float64(a.attacks))
	a.misses = 0
}

func (a *allowance) share() float64 { return a.used + float64(a.misses)/mostMisses }

func (a *allowance) isSpent() bool { return a.share() >= 1 }

func (a *allowance) slack() float64 {
	return min(max(a.sooner*a.share()-slackFrom, 0)/(slackBy-slackFrom), 1)
}
