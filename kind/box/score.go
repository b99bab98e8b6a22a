package box

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
)

const (
	probes = 60
	// The score makes a few short runs of the solver. Each of its three parts may take scoreSteps.
	scoreRuns  = 4
	scoreSteps = 120 * budget.Millisecond
	// middling is the digits of the steps at a hardness of a half.
	middling = 4
)

// Score rests on the solver's effort. The size of the exact-cover tree is no guide, as
// small items make it huge and pack in countless ways.
func (p *problem) Score(int) kind.Score {
	k := newPacker(p, budget.New(context.Background(), scoreSteps))
	nodes, steps := k.treeSize(), p.effort()
	greedy := adapter.Verdict(p, write(p.firstFit(budget.New(context.Background(), scoreSteps))))
	return kind.Score{Hardness: adapter.TreeHardness(steps, middling), Features: kind.Numbers{
		"items":              float64(len(p.items)),
		"distinct_items":     float64(len(k.groups)),
		"box_cells":          float64(p.room()),
		"item_cells":         float64(p.itemCells()),
		"first_fit_coverage": stats.Round(greedy.Quality, 4),
		"log10_search_nodes": stats.Round(math.Log10(nodes), 4),
		"log10_solver_steps": stats.Round(math.Log10(steps), 4),
	}}
}

// effort estimates the steps to a complete packing. A run that fails counts as the part
// of a success that halves with each item left over.
func (p *problem) effort() float64 {
	var spent budget.Steps
	successes := 0.0
	for seed := uint64(0); seed < scoreRuns && spent < scoreSteps; seed++ {
		a := p.Solve(context.Background(), kind.Effort{Seed: seed, Steps: scoreSteps / scoreRuns, ExactOnly: true})
		spent += a.Steps
		const mostHalvings = 20
		if left := len(p.items) - a.Verdict.Rank; left == 0 || a.Refuted {
			successes++
		} else {
			successes += math.Exp2(-float64(min(left, mostHalvings))) / scoreRuns
		}
	}
	return float64(spent) / successes
}

// treeSize is Knuth's estimate of the nodes of the exact-cover tree.
func (k *packer) treeSize() float64 {
	rng := rand.New(rand.NewPCG(1, 1))
	nodes, made := k.probe(rng), 1
	for ; made < probes && !k.meter.Over(); made++ {
		nodes += k.probe(rng)
	}
	return nodes / float64(made)
}

// probe walks down one random branch, and sums the products of the choices on the way.
func (k *packer) probe(rng *rand.Rand) float64 {
	const widest = 1e200 // leaves room to add up within a float
	nodes, width := 1.0, 1.0
	var made []move
	for at := k.firstEmpty(0); at < k.end && width < widest && !k.meter.Over(); at = k.firstEmpty(at) {
		var choices []move
		for word := range k.words {
			for set := k.fitting(at, word); set != 0; set &= set - 1 {
				if m := (move{64*word + bits.TrailingZeros64(set), at}); k.fits(m) {
					choices = append(choices, m)
				}
			}
		}
		k.meter.Add(budget.Work(nodeWork*(1+len(choices)) + wordWork*k.words*len(k.tables)))
		if choices == nil {
			break
		}
		width *= float64(len(choices))
		nodes += width
		made = append(made, choices[rng.IntN(len(choices))])
		k.toggle(made[len(made)-1], -1)
	}
	for _, m := range made {
		k.toggle(m, 1)
	}
	return nodes
}
