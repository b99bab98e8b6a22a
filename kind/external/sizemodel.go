package external

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// sizeModel predicts how much a generator prints, from what it has printed. It is safe for concurrent use.
type sizeModel struct {
	mutex sync.Mutex
	seen  []sizedPoint
	// slopes has, for each coordinate, that of the least-squares line of the logarithm of the size.
	slopes []float64
}

type sizedPoint struct {
	at      point
	logSize float64
}

// add keeps the last few hundred sizes, and costs a pass over them.
func (m *sizeModel) add(at point, size int) {
	const most, ridge = 300, 0.05
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.seen = append(m.seen[max(len(m.seen)-most, 0):], sizedPoint{at, math.Log(float64(size + 1))})
	m.slopes = make([]float64, len(at))
	for i := range at {
		var x, y, xx, xy float64
		for _, s := range m.seen {
			x, y, xx, xy = x+s.at[i], y+s.logSize, xx+s.at[i]*s.at[i], xy+s.at[i]*s.logSize
		}
		n := float64(len(m.seen))
		m.slopes[i] = (xy - x*y/n) / (xx - x*x/n + ridge)
	}
}

// predict goes along the slopes from the nearest point that was seen. Without any, it returns zero.
func (m *sizeModel) predict(at point) float64 {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	nearest, size := math.Inf(1), 0.0
	for _, s := range slices.Backward(m.seen) {
		distance, rise := 0.0, 0.0
		for i, slope := range m.slopes {
			distance += (math.Abs(slope) + 0.3) * math.Abs(at[i]-s.at[i])
			rise += slope * (at[i] - s.at[i])
		}
		if distance < nearest {
			nearest, size = distance, math.Exp(s.logSize+rise)
		}
	}
	return size
}

// effects returns, for each coordinate, its slope as a share of the steepest. All are 1 while little is known.
func (m *sizeModel) effects(coordinates int) []float64 {
	const few = 6
	m.mutex.Lock()
	defer m.mutex.Unlock()
	effects, steepest := slices.Repeat([]float64{1}, coordinates), 1e-9
	for _, slope := range m.slopes {
		steepest = max(steepest, math.Abs(slope))
	}
	for i := 0; i < coordinates && len(m.seen) >= few; i++ {
		effects[i] = m.slopes[i] / steepest
	}
	return effects
}

// shrunk moves a coordinate towards the end at which problems are small, to a share of its distance from there.
func shrunk(coordinate, effect, share float64) float64 {
	if effect < 0 {
		return 1 - (1-coordinate)*share
	}
	return coordinate * share
}

// drawWithin returns a draw that is likely to have at most some size, and not far less. It favours the ends of ranges.
func (g *generator) drawWithin(size int, rng *rand.Rand) (chosen draw) {
	const tries, strong, decay = 24, 0.5, 0.85
	effects, wanted, largest := g.sizes.effects(len(g.parameters)), 1+rng.IntN(3), -1.0
	for try, misses := 0, 0.0; try < tries && wanted > 0; try++ {
		d := g.anyDraw(rng)
		for i, p := range g.parameters {
			if rng.IntN(8) == 0 {
				d.at[i] = float64(rng.IntN(2))
			}
			if p.words == nil && math.Abs(effects[i]) >= strong {
				d.at[i] = shrunk(d.at[i], effects[i], math.Pow(decay, misses))
			}
		}
		switch predicted := g.sizes.predict(d.at); {
		case predicted <= float64(size):
			if wanted--; predicted > largest {
				chosen, largest = d, predicted
			}
		case largest < 0:
			chosen = d
			fallthrough
		default:
			misses++
		}
	}
	return chosen
}

// smaller returns a draw that is likely to be smaller. The number of the attempt picks how bold it is.
func (d draw) smaller(attempt int, rng *rand.Rand) draw {
	next, effects := d.near(0, rng), d.sizes.effects(len(d.parameters))
	if len(effects) == 0 {
		return next
	}
	chosen := weightedIndex(len(effects), func(i int) float64 { return math.Pow(effects[i], 4) + 0.02 }, rng)
	if attempt%2 == 1 { // the other parameters may suit a smaller problem less
		next = d.near(0.1, rng)
	}
	at, effect := d.at[chosen], effects[chosen]
	next.at[chosen] = shrunk(at, effect, []float64{0.5, 0.75, 1, 1, 0.75, 1, 1}[attempt%7])
	if notch := d.parameters[chosen].notch(); math.Abs(next.at[chosen]-at) < notch {
		next.at[chosen] = min(max(at-math.Copysign(notch, effect), 0), 1)
	}
	return next
}

// weightedIndex picks one in proportion to its weight.
func weightedIndex(count int, weight func(int) float64, rng *rand.Rand) (chosen int) {
	total := 0.0
	for i := range count {
		w := weight(i)
		if total += w; rng.Float64()*total < w {
			chosen = i
		}
	}
	return chosen
}
