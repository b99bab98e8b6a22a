package solve

import (
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

// pool is a strategy made of many searches, each under its own guess about the
// solution. Most guesses are refuted at once, and the rest share the time.
type pool struct {
	meter   *budget.Meter
	guesses []guess
}

type guess struct {
	task.Strategy
	weight, spent float64
}

func (p *pool) add(s task.Strategy, weight float64) {
	if s != nil {
		p.guesses = append(p.guesses, guess{Strategy: s, weight: weight})
	}
}

// Run implements task.Strategy. It gives each turn to the guess that is furthest
// behind its share.
func (p *pool) Run() task.Outcome {
	for len(p.guesses) > 0 {
		if p.meter.Over() {
			return task.Unfinished
		}
		next := 0
		for i, g := range p.guesses {
			if g.due() < p.guesses[next].due() {
				next = i
			}
		}
		g, before := &p.guesses[next], p.meter.Used()
		var outcome task.Outcome
		p.meter.Within(budget.Steps(g.spent/4)+500, func() { outcome = g.Run() })
		g.spent += float64(p.meter.Used() - before)
		switch outcome {
		case task.Solved:
			return outcome
		case task.Exhausted:
			p.guesses = slices.Delete(p.guesses, next, next+1)
		case task.Unfinished:
		}
	}
	return task.Exhausted
}

func (g *guess) due() float64 { return (g.spent + 300) / g.weight }
