package score

import (
	"math/rand/v2"
	"slices"
)

// booster fits one small tree after another to what the model still gets wrong.
//
// This is gradient boosting on squared error. The rows are sorted once for each input, so a split is
// linear in the rows times the inputs.
type booster struct {
	x                  [][]float64
	residuals, weights []float64
	orders             [][]int // for each input, the rows from its least value
	node               []int   // where each row is in the tree being grown; -1 if it sits out
	rng                *rand.Rand
}

// tally sums some rows.
type tally struct {
	rows        int
	sum, weight float64
}

func (b *booster) count(t *tally, row int) {
	t.rows++
	t.sum += b.weights[row] * b.residuals[row]
	t.weight += b.weights[row]
}

// mean shrinks towards zero when it rests on little.
func (t tally) mean() float64 { return t.sum / (t.weight + 1) }

func (b *booster) next() tree {
	size := 2<<treeDepth - 1
	t := tree{slices.Repeat([]int{-1}, size), make([]float64, size), make([]float64, size)}
	for row := range b.node {
		b.node[row] = 0
		if b.rng.Float64() > rowShare {
			b.node[row] = -1
		}
	}
	for node := range size {
		var all tally
		for row, at := range b.node {
			if at == node {
				b.count(&all, row)
			}
		}
		t.Values[node] = short(learningRate * all.mean())
		if 2*node+2 < size {
			t.Inputs[node], t.Cuts[node] = b.split(node, all)
		}
	}
	effects := make([]float64, len(b.orders))
	for row, x := range b.x {
		b.residuals[row] -= t.predict(x, effects)
	}
	return t
}

// split finds the best cut of a node's rows, and sends them to its children.
func (b *booster) split(node int, all tally) (input int, cut float64) {
	input, bestGain := -1, all.sum*all.mean()
	for j, order := range b.orders {
		if b.rng.Float64() > columnShare {
			continue
		}
		var left tally
		var last float64
		for _, row := range order {
			if b.node[row] != node {
				continue
			}
			right := tally{all.rows - left.rows, all.sum - left.sum, all.weight - left.weight}
			gain := left.sum*left.mean() + right.sum*right.mean()
			if value := b.x[row][j]; value > last+0.01 && min(left.rows, right.rows) >= leafRows && gain > bestGain {
				input, cut, bestGain = j, short((last+value)/2), gain
			}
			b.count(&left, row)
			last = b.x[row][j]
		}
	}
	for row, at := range b.node {
		if at == node && input >= 0 {
			b.node[row] = 2*node + 1
			if b.x[row][input] > cut {
				b.node[row]++
			}
		}
	}
	return input, cut
}
