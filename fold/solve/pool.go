package solve

import (
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

// poolLoad bounds the variables of all the searches of a pool together. At about 300
// bytes each, this and the bounds of the single searches keep a job under 1 GB.
const poolLoad = 150_000

// search is a strategy that can give its memory back.
type search interface {
	task.Strategy
	Load() int
	Forget()
}

// pool is a strategy made of many searches, each under its own guess about the
// solution. Most guesses are refuted at once, and the rest share the time.
type pool struct {
	meter   *budget.Meter
	guesses []guess
}

type guess struct {
	search
	weight, spent float64
}

func (p *pool) add(s search, weight float64) {
	if s != nil {
		p.guesses = append(p.guesses, guess{search: s, weight: weight})
	}
}

// Run implements task.Strategy. It gives each turn to the guess that is furthest
// behind its share.
func (p *pool) Run() task.Outcome {
	for len(p.guesses) > 0 {
		if p.meter.Over() {
			return task.Unfinished
		}
		next, load := 0, 0
		for i, g := range p.guesses {
			if load += g.Load(); g.due() < p.guesses[next].due() {
				next = i
			}
		}
		if load > poolLoad {
			slices.MaxFunc(p.guesses, func(a, b guess) int { return a.Load() - b.Load() }).Forget()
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
