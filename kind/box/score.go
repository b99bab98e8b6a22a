package box

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/stumper/stumper/kind/internal/own"

	"github.com/stumper/stumper/internal/budget"
	"github.com/stumper/stumper/internal/stats"
	"github.com/stumper/stumper/kind"
)

const probes = 60

// Score rests on Knuth's estimate of the size of the exact-cover tree.
func (p *problem) Score(int) kind.Score {
	k, rng := newPacker(p, nil), rand.New(rand.NewPCG(1, 1))
	nodes := 0.0
	for range probes {
		nodes += k.probe(rng) / probes
	}
	greedy := own.Verdict(p, write(p.firstFit(budget.New(context.Background(), budget.Second))))
	return kind.Score{Hardness: own.TreeHardness(nodes, 6), Features: kind.Numbers{
		"items": float64(len(p.items)), "distinct_items": float64(len(k.groups)), "box_cells": float64(p.Area()),
		"item_cells":         float64(p.itemCells()),
		"first_fit_coverage": stats.Round(greedy.Quality, 4), "log10_search_nodes": stats.Round(math.Log10(nodes), 4),
	}}
}

// probe walks down one random branch, and sums the products of the choices on the way.
func (k *packer) probe(rng *rand.Rand) float64 {
	nodes, width := 1.0, 1.0
	var made []move
	for at := k.firstEmpty(0); at < k.end && width < 1e200; at = k.firstEmpty(at) {
		var choices []move
		for word := range k.words {
			for set := k.fitting(at, word); set != 0; set &= set - 1 {
				if m := (move{64*word + bits.TrailingZeros64(set), at}); k.fits(m) {
					choices = append(choices, m)
				}
			}
		}
		if choices == nil {
			break
		}
		width *= float64(len(choices))
		nodes, made = nodes+width, append(made, choices[rng.IntN(len(choices))])
		k.toggle(made[len(made)-1], -1)
	}
	for _, m := range made {
		k.toggle(m, 1)
	}
	return nodes
}
