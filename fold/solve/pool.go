package solve

import (
	"slices"

	"github.com/stumper/stumper/fold/solve/internal/task"
	"github.com/stumper/stumper/internal/budget"
)

// poolLoad bounds the variables of all the searches of a pool together. At about 300
// bytes each, this and the bounds of the single searches keep a job under 1 GB.
const poolLoad = 150_000

// hoarder is a strategy that gathers much, and can give its memory back.
type hoarder interface {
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
		next, load := 0, 0
		for i, g := range p.guesses {
			load += g.load()
			if g.due() < p.guesses[next].due() {
				next = i
			}
		}
		if load > poolLoad {
			largest := slices.MaxFunc(p.guesses, func(a, b guess) int { return a.load() - b.load() })
			largest.Strategy.(hoarder).Forget()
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

func (g *guess) load() int {
	if h, ok := g.Strategy.(hoarder); ok {
		return h.Load()
	}
	return 0
}

func (g *guess) due() float64 { return (g.spent + 300) / g.weight }
